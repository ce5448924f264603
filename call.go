package cjs

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"sync"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/internal/fault"
	"github.com/cjs/cjs/internal/jsvalue"
)

// calls is the state of the calls from Go that are in progress.
type calls struct {
	contexts    []context.Context                     // outermost first
	route       func(context.Context) context.Context // see seam.PoolHost
	trampoline  goja.Value
	step        goja.Value         // Loader.step, which is made once because making a function costs as much as a call
	entering    *entry             // what step is about to run
	frame       [1]goja.StackFrame // for inScript
	jobsFirst   bool               // Node runs a main ES module from a promise job, so its jobs come before its ticks
	interrupted bool               // a call was cut short, so scripts may have been left halfway
}

// goja runs promise jobs whenever a call returns to an empty stack. Entering through
// a JavaScript function keeps a frame there, so jobs wait until the whole call is over.
const trampolineName = "cjs:trampoline"

var trampolineProgram = sync.OnceValue(func() *goja.Program { return goja.MustCompile(trampolineName, "f => f()", true) })

// An entry is one call from Go, on its way through the trampoline.
type entry struct {
	call, beforeJobs func() error
	failure          *Error
}

// Call calls the function target[method], or target itself if method is "", inside [Loader.Do].
// The arguments are converted by [goja.Runtime.ToValue].
func (l *Loader) Call(ctx context.Context, target goja.Value, method string, arguments ...any) (result goja.Value, err error) {
	err = l.Do(ctx, func() (err error) {
		if method == "" {
			result, err = jsvalue.Call(l.vm, target, "The target", goja.Undefined(), arguments...)
		} else {
			result, err = jsvalue.Call(l.vm, jsvalue.Property(target, method), method, target, arguments...)
		}
		return err
	})
	return unlessFailed(result, err)
}

// unlessFailed drops a result whose call went on to fail, as in a promise job.
func unlessFailed[T any](result T, err error) (T, error) {
	if err != nil {
		var none T
		return none, err
	}
	return result, nil
}

// Context returns the context of the call in progress, or [context.Background] if there is none.
func (l *Loader) Context() context.Context {
	if l.calls.route != nil && len(l.calls.contexts) == 1 {
		return l.calls.route(l.calls.contexts[0])
	}
	return l.innermostContext()
}

func (l *Loader) innermostContext() context.Context {
	if len(l.calls.contexts) == 0 {
		return context.Background()
	}
	return l.calls.contexts[len(l.calls.contexts)-1]
}

// Interrupted reports whether a call into scripts was ever cut short: by its context, a stack overflow, a Go panic, a storage
// fault or process.exit. The runtime still takes calls, but no finally block ran and the queued promise jobs
// are lost, so a module's lock may stay taken and its promises may never settle. Replace a runtime that keeps such state.
func (l *Loader) Interrupted() bool { return l.calls.interrupted }

// Do runs call, which may call into scripts, with the guards that Require has: when ctx ends
// the script is interrupted, a Go panic becomes an error, and promise jobs run at the end.
// Any error comes back as an [*Error]. Calls may nest.
func (l *Loader) Do(ctx context.Context, call func() error) error {
	if l.platform == nil || len(l.calls.contexts) > 0 || l.inScript() {
		return l.guard(ctx, call, nil)
	}
	defer l.platform.Leave()
	err := l.guard(ctx, call, l.drainUnlessJobsFirst)
	for err == nil && l.platform.Pending() {
		err = l.guard(ctx, l.platform.Drain, nil)
	}
	return err
}

func (l *Loader) inScript() bool { return len(l.vm.CaptureCallStack(1, l.calls.frame[:0])) > 0 }

func (l *Loader) drainUnlessJobsFirst() error {
	if l.calls.jobsFirst {
		return nil
	}
	return l.platform.Drain()
}

// guard is the one way into JavaScript. beforeJobs runs if call succeeds, and may be nil.
func (l *Loader) guard(ctx context.Context, call, beforeJobs func() error) (err error) {
	if ctx.Err() != nil {
		return l.explainFatal(whyEnded(ctx))
	}
	defer l.watch(ctx)()
	outermost := len(l.calls.contexts) == 1
	if outermost {
		defer l.stopPrefetch(ctx)
		if host := &l.files.host; len(host.needs) == 0 {
			host.epoch = l.registry.history.Count()
		}
	}

	current := &entry{call: call, beforeJobs: beforeJobs}
	defer func() {
		l.calls.entering = nil
		failure := current.failure
		if value := recover(); value != nil {
			err = panicError(value)
		}
		// A module that is interrupted fails, and then the interrupt stops the trampoline as well.
		if err != nil && (failure == nil || !isFatal(failure)) {
			failure = l.explainFatal(err)
		}
		if err = nil; failure != nil {
			err = failure
		}
		if failure != nil && isFatal(failure) {
			if l.calls.interrupted = true; outermost && l.esm != nil {
				l.esm.linker.Abandon()
			}
		}
	}()
	l.calls.entering = current
	trampoline, _ := goja.AssertFunction(l.calls.trampoline)
	_, err = trampoline(goja.Undefined(), l.calls.step)
	return err
}

func (l *Loader) step(goja.FunctionCall) goja.Value {
	current := l.calls.entering
	err := l.contain(current.call)
	if err == nil && current.beforeJobs != nil {
		err = l.contain(current.beforeJobs)
	}
	if len(l.calls.contexts) == 1 {
		l.calls.jobsFirst = false
	}
	if err != nil {
		current.failure = l.explain(err)
	}
	return goja.Undefined()
}

// holdJobs is for a Go function that may itself be a promise's handler, and so have no script below it.
func (l *Loader) holdJobs(function func(goja.FunctionCall) goja.Value) func(goja.FunctionCall) goja.Value {
	return func(call goja.FunctionCall) goja.Value {
		if l.inScript() {
			return function(call)
		}
		return ecma.Invoke(ecma.Callable(l.calls.trampoline), goja.Undefined(), l.vm.ToValue(func(goja.FunctionCall) goja.Value { return function(call) }))
	}
}

// watch interrupts the runtime when ctx ends, until the returned function is called.
func (l *Loader) watch(ctx context.Context) (release func()) {
	watched := ctx.Done() == nil || ctx.Done() == l.innermostContext().Done()
	l.calls.contexts = append(l.calls.contexts, ctx)
	leave := func() {
		l.calls.contexts[len(l.calls.contexts)-1] = nil
		l.calls.contexts = l.calls.contexts[:len(l.calls.contexts)-1]
	}
	if watched {
		return leave
	}
	fired := make(chan struct{})
	stop := context.AfterFunc(ctx, func() {
		l.vm.Interrupt(whyEnded(ctx))
		close(fired)
	})
	return func() {
		leave()
		if stop() {
			return
		}
		// The interrupt must not outlive its call, nor must clearing it cancel a caller's deadline.
		<-fired
		l.vm.ClearInterrupt()
		for _, outer := range l.calls.contexts {
			if outer.Err() != nil {
				l.vm.Interrupt(whyEnded(outer))
			}
		}
	}
}

func whyEnded(ctx context.Context) error {
	if cause := context.Cause(ctx); !errors.Is(cause, ctx.Err()) {
		return fmt.Errorf("%w: %w", ctx.Err(), cause)
	}
	return context.Cause(ctx)
}

// contain returns whatever call throws or panics with, and leaves the engine's stack as it was.
func (l *Loader) contain(call func() error) (err error) {
	defer func() {
		if value := recover(); value != nil {
			err = panicError(value)
		}
	}()
	if thrown := l.vm.Try(func() { err = call() }); thrown != nil {
		return thrown
	}
	return err
}

// panicError takes what recover gave, and must be called from the deferred function, which still has the stack.
func panicError(value any) error {
	cause, _ := value.(error)
	if isUncatchable(cause) {
		return cause
	}
	return &goPanic{stack: string(debug.Stack()), Fault: &fault.Fault{
		Class: fault.Error, Code: "ERR_GO_PANIC", Message: fmt.Sprintf("Go panic: %v", value), Cause: cause, Fatal: true,
	}}
}

type goPanic struct {
	*fault.Fault
	stack string
}

func (p *goPanic) Unwrap() error { return p.Fault }
