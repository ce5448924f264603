package cjs

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/fault"
)

const trampolineName = "cjs:trampoline"

// door is the state of the calls from Go that are in progress.
type door struct {
	contexts []context.Context // outermost first
	// goja runs promise jobs whenever a call returns to an empty stack. Entering through
	// a JavaScript function keeps a frame there, so jobs wait until the whole call is over.
	trampoline goja.Callable
	jobsFirst  bool // Node runs a main ES module from a promise job, so its jobs come before its ticks
	spoiled    bool // a call was cut short, so scripts may have been left halfway
}

// Context returns the context of the call in progress, or [context.Background] if there is none.
func (l *Loader) Context() context.Context {
	if len(l.contexts) == 0 {
		return context.Background()
	}
	return l.contexts[len(l.contexts)-1]
}

// Do runs call, which may call into scripts, with the guards that Require has: when ctx ends
// the script is interrupted, a Go panic becomes an error, and promise jobs run at the end.
// Any error comes back as an [*Error]. Calls may nest.
func (l *Loader) Do(ctx context.Context, call func() error) error {
	if l.platform == nil || len(l.contexts) > 0 || len(l.vm.CaptureCallStack(1, nil)) > 0 {
		return l.guard(ctx, call)
	}
	defer l.platform.Leave()
	err := l.guard(ctx, func() error {
		if err := call(); err != nil || l.jobsFirst {
			l.jobsFirst = false
			return err
		}
		return l.platform.Drain()
	})
	for err == nil && l.platform.Pending() {
		err = l.guard(ctx, l.platform.Drain)
	}
	return err
}

// guard is the one way into JavaScript.
func (l *Loader) guard(ctx context.Context, call func() error) error {
	if ctx.Err() != nil {
		return l.explainFatal(whyEnded(ctx))
	}
	defer l.watch(ctx)()
	if len(l.contexts) == 1 {
		defer l.stopPrefetch()
		if root := l.root.record; len(root.needs) == 0 {
			root.epoch = l.registry.history.count.Load()
		}
	}

	var failure *Error
	step := func(goja.FunctionCall) goja.Value {
		if err := l.contain(call); err != nil {
			failure = l.explain(err)
		}
		return goja.Undefined()
	}
	err := recovering(func() error { return l.bounce(step) })
	// A module that is interrupted fails, and then the interrupt stops the trampoline as well.
	if err != nil && (failure == nil || !isFatal(failure)) {
		failure = l.explainFatal(err)
	}
	if failure == nil {
		return nil
	}
	if isFatal(failure) {
		l.spoiled = true
		if l.linker != nil && len(l.contexts) == 1 {
			l.linker.Abandon()
		}
	}
	return failure
}

func (l *Loader) bounce(step func(goja.FunctionCall) goja.Value) error {
	if l.trampoline == nil {
		function, err := l.vm.RunProgram(l.registry.trampoline)
		if err != nil {
			return err
		}
		l.trampoline, _ = goja.AssertFunction(function)
	}
	_, err := l.trampoline(goja.Undefined(), l.vm.ToValue(step))
	return err
}

// watch interrupts the runtime when ctx ends, until the returned function is called.
func (l *Loader) watch(ctx context.Context) (release func()) {
	watched := ctx.Done() == nil || ctx.Done() == l.Context().Done()
	l.contexts = append(l.contexts, ctx)
	leave := func() {
		l.contexts[len(l.contexts)-1] = nil
		l.contexts = l.contexts[:len(l.contexts)-1]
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
		for _, outer := range l.contexts {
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
func (l *Loader) contain(call func() error) error {
	return recovering(func() (err error) {
		if thrown := l.vm.Try(func() { err = call() }); thrown != nil {
			return thrown
		}
		return err
	})
}

func recovering(call func() error) (err error) {
	defer func() {
		value := recover()
		if value == nil {
			return
		}
		cause, _ := value.(error)
		if err = cause; !isUncatchable(cause) {
			err = &goPanic{stack: string(debug.Stack()), Fault: &fault.Fault{
				Class: fault.Error, Code: "ERR_GO_PANIC", Message: fmt.Sprintf("Go panic: %v", value), Cause: cause, Fatal: true,
			}}
		}
	}()
	return call()
}

type goPanic struct {
	*fault.Fault
	stack string
}

func (p *goPanic) Unwrap() error { return p.Fault }

// callGo runs a module or a handler that the host wrote.
func (l *Loader) callGo(load func(*Module) error, m *Module) error {
	return l.contain(func() error { return load(m) })
}
