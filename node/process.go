package node

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/fault"
	"github.com/cjs/cjs/internal/loop"
	"github.com/cjs/cjs/internal/realm"
	"github.com/cjs/cjs/internal/seam"
)

// A Process is one runtime's event loop and core modules. [Process.Hold], [Process.Post] and the function that
// [Process.BindPost] returns may be called from any goroutine; the other methods belong to the runtime's.
type Process struct {
	realm *realm.Realm
	loop  *loop.Loop
	entry string

	cores      map[string]*goja.Object
	extensions map[string][]extension // that have not run yet

	readFile goja.Value // fs.readFileSync, before any script could replace it

	exited   *ExitError
	uncaught error // why it exited, if a script did not ask to

	lostAtExit error
}

// ExitError is the cause of the error that a call returns when a script calls process.exit,
// whatever the status. That ends the Process's event loop, and never the Go program.
type ExitError struct{ Status int }

func (e *ExitError) Error() string { return fmt.Sprintf("the script exited with status %d", e.Status) }

// Wait runs the event loop until nothing keeps it alive, or ctx ends. It stops early with
// the first uncaught exception or unhandled rejection that no script listens for. It can be
// called again after either, and goes on with the work that is left.
func (p *Process) Wait(ctx context.Context) error {
	return p.runUntil(ctx, func() bool { return false })
}

// Await runs the event loop until value settles, if it is a promise or has a then method.
// A rejection comes back as an error, and so does a loop that runs out of work first.
// It fails early as Wait does.
func (p *Process) Await(ctx context.Context, value goja.Value) (goja.Value, error) {
	if _, isObject := value.(*goja.Object); !isObject {
		return value, nil
	}
	r := p.realm
	var result goja.Value
	var rejection error
	fulfilled := func(call goja.FunctionCall) goja.Value { result = call.Argument(0); return result }
	rejected := func(call goja.FunctionCall) goja.Value {
		rejection = r.Host.Failure(call.Argument(0))
		return goja.Undefined()
	}
	settled := func() bool { return result != nil || rejection != nil }

	err := r.Loader.Do(ctx, func() error {
		_, err := p.callScript("timers/tasks.js", "observe", value, r.VM.ToValue(fulfilled), r.VM.ToValue(rejected))
		return err
	})
	if err == nil {
		err = p.runUntil(ctx, settled)
	}
	switch {
	case err != nil:
		return nil, err
	case !settled():
		return nil, r.Host.Error(fault.New(fault.Error, "ERR_UNSETTLED_PROMISE", "The promise is still pending, and the event loop has no work left").
			Hinting("If Go is to settle it, call Process.Hold before that work starts."))
	}
	return result, rejection
}

// Call is [cjs.Loader.Call] followed by [Process.Await]: it runs the event loop until the result is there.
func (p *Process) Call(ctx context.Context, target goja.Value, method string, arguments ...any) (goja.Value, error) {
	result, err := p.realm.Loader.Call(ctx, target, method, arguments...)
	if err != nil {
		return nil, err
	}
	return p.Await(ctx, result)
}

func (p *Process) runUntil(ctx context.Context, done func() bool) error {
	if len(p.realm.VM.CaptureCallStack(1, nil)) > 0 {
		return p.realm.Host.Error(fault.New(fault.Error, "ERR_INVALID_STATE", "The event loop cannot run inside a script or Loader.Do").
			Hinting("Promise jobs wait for the outermost call. Return the promise, and await it outside."))
	}
	return p.loop.Run(ctx, done)
}

// Run does what `node FILE` does: it loads request as the main module, runs the event loop, and
// emits 'beforeExit' and 'exit'. It returns the exit status, and the error if one ended the
// program, which the caller should print. The event loop is over after that.
func (p *Process) Run(ctx context.Context, request string) (status int, err error) {
	p.loop.Fatal = func(err error) error { return p.finish(1, p.realm.Host.Error(err)) }
	loader := p.realm.Loader
	err = loader.RunMain(ctx, request)
	for again := true; err == nil && again; again = p.loop.Alive() {
		if err = p.Wait(ctx); err == nil && p.realm.Loaded("process/index.js") {
			err = loader.Do(ctx, func() error {
				_, err := p.callScript("process/lifecycle.js", "emitBeforeExit")
				return p.loop.Uncaught(err)
			})
		}
	}
	if err == nil {
		err = loader.Do(ctx, func() error {
			if p.realm.Host.MainUnsettled() {
				const unsettledAwait = 13
				return p.finish(unsettledAwait, p.realm.Host.Error(seam.UnsettledMain()))
			}
			return p.finish(0, nil)
		})
	}
	if exit, ok := errors.AsType[*ExitError](err); ok && exit == p.exited {
		if p.realm.Files != nil {
			p.realm.Files.CloseAll()
		}
		if lost := joined(p.lostAtExit, p.takeLost()); lost != nil {
			return cmp.Or(exit.Status, 1), joined(p.uncaught, lost)
		}
		return exit.Status, p.uncaught
	}
	return 1, err
}

// finish emits 'exit', whose listeners may change the status, and exits.
func (p *Process) finish(status int, uncaught error) error {
	if p.uncaught = uncaught; p.realm.Loaded("process/index.js") {
		final, err := p.callScript("process/lifecycle.js", "emitExit", p.realm.VM.ToValue(status))
		if err != nil {
			return err
		}
		status = int(final.ToInteger())
	}
	return p.exit(status)
}

// exit stops the loop, and interrupts the script so that no catch, finally or promise job runs.
func (p *Process) exit(status int) error {
	p.exited = &ExitError{Status: status}
	p.forceWrites(p.realm.Loader.Context())
	p.lostAtExit = p.takeLost()
	cause := joined(p.exited, p.lostAtExit)
	reason := p.realm.Host.Error(&fault.Fault{Class: fault.Error, Code: "ERR_PROCESS_EXIT", Message: cause.Error(), Cause: cause, Fatal: true})
	p.loop.Stop(reason)
	p.realm.VM.Interrupt(reason)
	return reason
}

func (p *Process) callScript(script, name string, arguments ...goja.Value) (goja.Value, error) {
	r := p.realm
	return r.Function(r.Require(script).ToObject(r.VM).Get(name))(goja.Undefined(), arguments...)
}

// Hold keeps the event loop alive until release is called, as an open socket does in Node.
// Call it before starting asynchronous work in Go, and release after the work's last Post.
func (p *Process) Hold() (release func()) { return p.loop.Hold() }

// Post has the event loop run task on the runtime's goroutine, where it may settle a promise or
// call a script. An error from it is an uncaught exception. Post reports false if the loop is over.
// task has no async context; [Process.BindPost] keeps one.
func (p *Process) Post(task func() error) bool { return p.loop.Post(task) }

// Close makes the writes that scripts have asked for, drops other pending work, closes the files that scripts left open,
// and calls what [Process.OnClose] was given. A write that fails is reported on [Config.Stderr]; [Process.Shutdown] returns it.
// Close calls no script back, and leaves no goroutine or timer behind. It may be called more than once.
func (p *Process) Close() {
	if lost := p.retire(); lost != nil {
		_, _ = fmt.Fprintln(p.realm.Config.Stderr, lost)
	}
}
