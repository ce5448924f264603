package bind

import (
	"context"
	"reflect"
	"strconv"
	"sync"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/internal/fault"
	"github.com/cjs/cjs/internal/jsvalue"
)

// A callback is a script's function as a Go func.
type callback struct {
	signature
	bridge *bridge
	body   ecma.Call
	work   *work // the Async call that it was given to, or nil
}

// callbackFailure is the panic of a callback that has no error result, on its way to the Async function's promise.
type callbackFailure struct{ error }

func (f callbackFailure) Unwrap() error { return f.error }

func (b *bridge) newCallback(t reflect.Type, body ecma.Call) reflect.Value {
	return reflect.MakeFunc(t, (&callback{signature: signatureOf(t), bridge: b, body: body, work: b.converting}).call)
}

func (c *callback) call(in []reflect.Value) []reflect.Value {
	var ctx context.Context
	if c.takesContext {
		ctx, _ = in[0].Interface().(context.Context)
		in = in[1:]
	}
	run := c.runHere
	if c.work != nil {
		run = c.runOnLoop
	}
	out := c.newResults()
	err := run(ctx, in, out)
	switch {
	case err == nil:
		if c.fails {
			out = append(out, reflect.Zero(reflect.TypeFor[error]()))
		}
		return out
	case c.fails:
		return append(c.newResults(), reflect.ValueOf(&err).Elem())
	case c.work != nil:
		panic(callbackFailure{err})
	case c.bridge.inScript():
		c.bridge.check(err)
	}
	panic(err)
}

func (c *callback) newResults() []reflect.Value {
	out := make([]reflect.Value, len(c.results), len(c.results)+1)
	for i, t := range c.results {
		out[i] = reflect.New(t).Elem()
	}
	return out
}

// runHere is for the runtime's goroutine. ctx may be nil.
func (c *callback) runHere(ctx context.Context, in, out []reflect.Value) error {
	b := c.bridge
	if ctx == nil {
		ctx = b.loader.Context()
	}
	// As with forEach, a caller that asks for nothing does not wait.
	detached := len(out) == 0 && !c.fails && b.inScript()
	return b.callAndWait(ctx, func() (goja.Value, error) {
		arguments, err := c.write(in)
		if err != nil {
			return nil, err
		}
		result := ecma.Invoke(c.body, goja.Undefined(), arguments...)
		if detached {
			return goja.Undefined(), nil
		}
		return result, nil
	}, func(result goja.Value) error { return c.read(result, out) })
}

// runOnLoop is for any other goroutine. ctx may be nil.
func (c *callback) runOnLoop(ctx context.Context, in, out []reflect.Value) error {
	b, w := c.bridge, c.work
	if ctx == nil {
		ctx = w.ctx
	}
	if w.returned.Load() {
		return fault.New(fault.Error, "ERR_INVALID_STATE", "A script's function was called after the Async function that was given it had returned")
	}
	done := make(chan error, 1)
	// The caller has its arguments back once it has stopped waiting.
	var lent sync.Mutex
	defer lent.Lock()
	write := func() ([]goja.Value, error) {
		if !lent.TryLock() {
			return nil, context.Canceled
		}
		defer lent.Unlock()
		return c.write(in)
	}
	step := func(run func() error, last bool) {
		err := error(fault.New(fault.Error, "ERR_SCRIPT_EXECUTION_INTERRUPTED", "The script's function was interrupted"))
		defer func() {
			if err != nil || last {
				done <- err
			}
		}()
		if _, err = b.try(w, func() (goja.Value, error) { return nil, run() }); err != nil {
			err = b.host.Error(err)
		}
	}
	start := func() error {
		arguments, err := write()
		if err == nil {
			b.convertFor(nil)
			b.observe(ecma.Invoke(c.body, goja.Undefined(), arguments...),
				func(result goja.Value) { step(func() error { return c.read(result, out) }, true) },
				func(reason goja.Value) { step(func() error { return b.host.Failure(reason) }, true) })
		}
		return err
	}
	if !w.post(func() error { step(start, false); return nil }) {
		return fault.New(fault.Error, "ERR_INVALID_STATE", "A script's function was called after its event loop had ended")
	}
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	case <-w.ctx.Done():
		return w.ctx.Err()
	}
}

func (c *callback) write(in []reflect.Value) ([]goja.Value, error) {
	if fixed := c.fixed(); c.variadic {
		rest := in[fixed]
		in = in[:fixed:fixed]
		for i := range rest.Len() {
			in = append(in, rest.Index(i))
		}
	}
	arguments := make([]goja.Value, len(in))
	for i, argument := range in {
		var err error
		if arguments[i], err = c.bridge.encode(argument); err != nil {
			return nil, wrongArgument("the script's function", i, err)
		}
	}
	return arguments, nil
}

// read takes several results from an array.
func (c *callback) read(result goja.Value, out []reflect.Value) error {
	const code, subject = "ERR_INVALID_RETURN_VALUE", "The result of the script's function"
	if len(out) > 1 && (!jsvalue.IsArray(result) || jsvalue.Property(result, "length").ToInteger() != int64(len(out))) {
		return fault.New(fault.TypeError, code, "%s: want an array of %d, got %s", subject, len(out), jsvalue.Describe(result))
	}
	for i, into := range out {
		value := result
		if len(out) > 1 {
			value = jsvalue.Property(result, strconv.Itoa(i))
		}
		if err := c.bridge.decode(value, into); err != nil {
			return wrongValue(err, code, subject)
		}
	}
	return nil
}
