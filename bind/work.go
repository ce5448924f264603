package bind

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/internal/fault"
)

// A work is something that Go does for a script on another goroutine.
type work struct {
	// ctx ends with the call that began the work, when the runtime is closed, or when its last user has left.
	ctx    context.Context
	cancel func()
	users  atomic.Int32
	// post runs a task on the runtime's goroutine, in the async context in which the work began.
	post func(task func() error) bool
	// returned is set when its function has returned, after which nothing keeps the loop running for it.
	returned atomic.Bool
}

// begin returns a work with one user.
func (b *bridge) begin(parent context.Context) *work {
	ctx, cancel := context.WithCancel(parent)
	w := &work{ctx: ctx, cancel: cancel, post: b.loop().BindPost()}
	w.users.Store(1)
	stop := context.AfterFunc(b.whileOpen(), cancel)
	context.AfterFunc(ctx, func() { stop() })
	return w
}

// whileOpen ends when the Process closes, or without one when a pool closes the runtime.
func (b *bridge) whileOpen() context.Context {
	if b.open == nil {
		var closeAll func()
		b.open, closeAll = context.WithCancel(context.Background())
		if node := b.node(); node != nil {
			node.OnClose(closeAll)
		} else {
			ecma.State[ecma.Closing](b.engine).Add(closeAll)
		}
	}
	return b.open
}

// lease returns the context for a value that outlives its conversion, and may rest on the context
// of the Async function that returned it, as a response's body does. Any goroutine may call release.
func (b *bridge) lease() (ctx context.Context, release func()) {
	w := b.converting
	if w == nil {
		w = b.begin(b.loader.Context())
	} else {
		w.users.Add(1)
	}
	ctx, cancel := context.WithCancel(w.ctx)
	return ctx, sync.OnceFunc(func() { cancel(); w.leave() })
}

func (w *work) leave() {
	if w.users.Add(-1) == 0 {
		w.cancel()
	}
}

// An outcome makes a work's result on the runtime's goroutine. It may throw.
type outcome func() (goja.Value, error)

// promise calls run on a new goroutine, and keeps the loop alive until its outcome has settled the promise.
// It takes over the caller's use of w. posted, unless it is nil, is closed once the outcome is in the loop's queue.
func (b *bridge) promise(w *work, posted chan<- struct{}, run func() (outcome, error)) goja.Value {
	promise, resolve, reject := b.vm.NewPromise()
	value := b.vm.ToValue(promise)
	release := b.loop().Hold()
	settle := func(finish outcome, err error) error {
		release() // before a pool can take the hold for leftover work
		defer w.leave()
		var result goja.Value
		if err == nil {
			if result, err = b.try(w, finish); err == nil {
				return resolve(result)
			}
		}
		if w.ctx.Err() != nil {
			// Its call is over, and a later one must not fail for it as an unhandled rejection.
			err = aborted(w.ctx)
			b.observe(value, func(goja.Value) {}, func(goja.Value) {})
		}
		if thrown := b.host.Thrown(catchable(err)); thrown != nil {
			return reject(thrown)
		}
		return err
	}
	go func() {
		var finish outcome
		var err error
		returned := false
		defer func() {
			if !returned {
				err = panicked(recover())
			}
			w.returned.Store(true)
			if !w.post(func() error { return settle(finish, err) }) {
				w.cancel()
			}
			if release(); posted != nil {
				close(posted)
			}
		}()
		finish, err = run()
		returned = true
	}()
	return value
}

// try returns what finish returns or throws.
func (b *bridge) try(w *work, finish outcome) (result goja.Value, err error) {
	defer b.convertFor(b.convertFor(w))
	if thrown := b.vm.Try(func() { result, err = finish() }); thrown != nil {
		return nil, thrown
	}
	return result, err
}

// panicked takes what recover gave, which is nil after runtime.Goexit.
func panicked(value any) error {
	switch value := value.(type) {
	case nil:
		return fault.New(fault.Error, "ERR_GO_PANIC", "The Go function's goroutine exited before it returned")
	case callbackFailure:
		return value.error
	}
	cause, _ := value.(error)
	return &fault.Fault{Class: fault.Error, Code: "ERR_GO_PANIC", Message: fmt.Sprintf("Go panic: %v", value), Cause: cause}
}
