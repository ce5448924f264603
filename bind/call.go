package bind

import (
	"cmp"
	"context"
	"reflect"

	"github.com/dop251/goja"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/internal/fault"
	"github.com/cjs/cjs/internal/jsvalue"
)

// Call calls the function target[method], or target itself if method is "". It converts the arguments as [Value] does,
// waits if the result is a promise, and reads the result as [Decode] does. Every error is a [*cjs.Error].
//
// While it waits it runs the event loop, or without the node package the work of [Async] functions, streams and channels.
// It cannot wait inside a script or [cjs.Loader.Do], where a promise is an error.
func Call[T any](ctx context.Context, loader *cjs.Loader, target goja.Value, method string, args ...any) (T, error) {
	b := bridgeOf(loader)
	var result, none T
	err := b.callAndWait(ctx, func() (goja.Value, error) {
		function, this := target, goja.Undefined()
		if method != "" {
			function, this = jsvalue.Property(target, method), target
		}
		body := ecma.Callable(function)
		if body == nil {
			return nil, fault.New(fault.TypeError, "", "%s is not a function", cmp.Or(method, "The target"))
		}
		arguments := make([]goja.Value, len(args))
		for i := range args {
			var err error
			if arguments[i], err = b.encodeAny(args[i]); err != nil {
				return nil, wrongArgument(cmp.Or(method, "the function"), i, err)
			}
		}
		return ecma.Invoke(body, this, arguments...), nil
	}, func(value goja.Value) error { return b.decode(value, reflect.ValueOf(&result).Elem()) })
	if err != nil {
		return none, err
	}
	return result, nil
}

// callAndWait runs call, and then read with the result once that has settled. Both run within Loader.Do.
func (b *bridge) callAndWait(ctx context.Context, call outcome, read func(goja.Value) error) error {
	defer b.convertFor(b.convertFor(nil))
	nested, waiting := b.inScript(), false
	var result goja.Value
	var rejection error
	err := b.loader.Do(ctx, func() error {
		value, err := call()
		switch {
		case err != nil:
			return err
		case !isThenable(value):
			return read(value)
		case nested:
			return fault.New(fault.Error, "ERR_INVALID_STATE", "The function returned a promise, which cannot be awaited inside a script or Loader.Do").
				Hinting("Promise jobs wait for the outermost call. Mark the Go function that calls it with bind.Async.")
		}
		waiting = true
		b.observe(value, func(value goja.Value) { result = value }, func(reason goja.Value) { rejection = b.host.Failure(reason) })
		return nil
	})
	if err != nil || !waiting {
		return err
	}
	if err := b.loop().Run(ctx, func() bool { return result != nil || rejection != nil }); err != nil {
		return err
	}
	switch {
	case rejection != nil:
		return rejection
	case result == nil:
		return b.host.Error(fault.New(fault.Error, "ERR_UNSETTLED_PROMISE", "The promise is still pending, and no work is left that could settle it").
			Hinting("If Go is to settle it, use bind.Async."))
	}
	return b.loader.Do(ctx, func() error { return read(result) })
}

func isThenable(v goja.Value) bool {
	object, ok := v.(*goja.Object)
	return ok && ecma.Callable(object.Get("then")) != nil
}

// It uses await, as scripts may replace Promise and its then.
var observerProgram = ecma.Program(`async (value, fulfilled, rejected) => {
	try { value = await value } catch (reason) { return rejected(reason) }
	fulfilled(value);
}`)

// observe has a promise job call one of the two functions when value settles.
func (b *bridge) observe(value goja.Value, fulfilled, rejected func(goja.Value)) {
	if b.observer == nil {
		b.observer = ecma.Callable(b.engine.Evaluate(observerProgram()))
	}
	handler := func(handle func(goja.Value)) goja.Value {
		return b.vm.ToValue(func(call goja.FunctionCall) goja.Value {
			handle(call.Argument(0))
			return goja.Undefined()
		})
	}
	ecma.Invoke(b.observer, goja.Undefined(), value, handler(fulfilled), handler(rejected))
}
