package cjs

import (
	"context"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/fault"
)

// Call calls the function target[method], or target itself if method is "", inside [Loader.Do].
// The arguments are converted by [goja.Runtime.ToValue].
func (l *Loader) Call(ctx context.Context, target goja.Value, method string, arguments ...any) (goja.Value, error) {
	return l.produce(ctx, func() (goja.Value, error) {
		if method == "" {
			return l.call(target, "The target", goja.Undefined(), arguments...)
		}
		return l.call(property(target, method), method, target, arguments...)
	})
}

// produce is Do for a call that has a result.
func (l *Loader) produce(ctx context.Context, call func() (goja.Value, error)) (goja.Value, error) {
	var result goja.Value
	if err := l.Do(ctx, func() (err error) {
		result, err = call()
		return err
	}); err != nil {
		return nil, err
	}
	return result, nil
}

func (l *Loader) call(function goja.Value, name string, this goja.Value, arguments ...any) (goja.Value, error) {
	callable, ok := goja.AssertFunction(function)
	if !ok {
		return nil, fault.New(fault.TypeError, "", "%s is not a function", name)
	}
	values := make([]goja.Value, len(arguments))
	for i, argument := range arguments {
		values[i] = l.vm.ToValue(argument)
	}
	return callable(this, values...)
}
