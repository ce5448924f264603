package bind

import (
	"context"
	"math/big"
	"reflect"

	"github.com/dop251/goja"
)

// reflect.Value.Call costs more than all the rest of a call with numbers or strings, so the commonest signatures do without it.

// A typedCall takes arguments that plainly fit.
type typedCall func(b *bridge, x, y goja.Value) (goja.Value, error)

type (
	plainArgument interface {
		int | int64 | float64 | string
	}
	plainResult interface{ plainArgument | bool }
)

// typedCallOf returns nil unless fn has up to two plain parameters, and up to one plain result.
// It may also have an error, or both that and a context.
func typedCallOf(fn any) typedCall {
	switch fn := fn.(type) {
	case func():
		return func(*bridge, goja.Value, goja.Value) (goja.Value, error) { fn(); return goja.Undefined(), nil }
	case func() error:
		return func(*bridge, goja.Value, goja.Value) (goja.Value, error) { return goja.Undefined(), fn() }
	case func(context.Context) error:
		return func(b *bridge, _, _ goja.Value) (goja.Value, error) { return goja.Undefined(), fn(b.loader.Context()) }
	}
	return firstOf(fn, nullary[int], nullary[int64], nullary[float64], nullary[string], nullary[bool],
		withFirst[int], withFirst[int64], withFirst[float64], withFirst[string])
}

func withFirst[A plainArgument](fn any) typedCall {
	switch fn := fn.(type) {
	case func(A):
		return func(_ *bridge, x, _ goja.Value) (goja.Value, error) { fn(take[A](x)); return goja.Undefined(), nil }
	case func(A) error:
		return func(_ *bridge, x, _ goja.Value) (goja.Value, error) { return goja.Undefined(), fn(take[A](x)) }
	case func(context.Context, A) error:
		return func(b *bridge, x, _ goja.Value) (goja.Value, error) {
			return goja.Undefined(), fn(b.loader.Context(), take[A](x))
		}
	}
	return firstOf(fn, unary[A, int], unary[A, int64], unary[A, float64], unary[A, string], unary[A, bool],
		withSecond[A, int], withSecond[A, int64], withSecond[A, float64], withSecond[A, string])
}

func withSecond[A, B plainArgument](fn any) typedCall {
	switch fn := fn.(type) {
	case func(A, B):
		return func(_ *bridge, x, y goja.Value) (goja.Value, error) {
			fn(take[A](x), take[B](y))
			return goja.Undefined(), nil
		}
	case func(A, B) error:
		return func(_ *bridge, x, y goja.Value) (goja.Value, error) {
			return goja.Undefined(), fn(take[A](x), take[B](y))
		}
	case func(context.Context, A, B) error:
		return func(b *bridge, x, y goja.Value) (goja.Value, error) {
			return goja.Undefined(), fn(b.loader.Context(), take[A](x), take[B](y))
		}
	}
	return firstOf(fn, binary[A, B, int], binary[A, B, int64], binary[A, B, float64], binary[A, B, string], binary[A, B, bool])
}

func firstOf(fn any, candidates ...func(any) typedCall) typedCall {
	for _, candidate := range candidates {
		if typed := candidate(fn); typed != nil {
			return typed
		}
	}
	return nil
}

func nullary[R plainResult](fn any) typedCall {
	switch fn := fn.(type) {
	case func() R:
		return func(b *bridge, _, _ goja.Value) (goja.Value, error) { return b.give(fn(), nil) }
	case func() (R, error):
		return func(b *bridge, _, _ goja.Value) (goja.Value, error) { return b.give(fn()) }
	case func(context.Context) (R, error):
		return func(b *bridge, _, _ goja.Value) (goja.Value, error) { return b.give(fn(b.loader.Context())) }
	}
	return nil
}

func unary[A plainArgument, R plainResult](fn any) typedCall {
	switch fn := fn.(type) {
	case func(A) R:
		return func(b *bridge, x, _ goja.Value) (goja.Value, error) { return b.give(fn(take[A](x)), nil) }
	case func(A) (R, error):
		return func(b *bridge, x, _ goja.Value) (goja.Value, error) { return b.give(fn(take[A](x))) }
	case func(context.Context, A) (R, error):
		return func(b *bridge, x, _ goja.Value) (goja.Value, error) {
			return b.give(fn(b.loader.Context(), take[A](x)))
		}
	}
	return nil
}

func binary[A, B plainArgument, R plainResult](fn any) typedCall {
	switch fn := fn.(type) {
	case func(A, B) R:
		return func(b *bridge, x, y goja.Value) (goja.Value, error) { return b.give(fn(take[A](x), take[B](y)), nil) }
	case func(A, B) (R, error):
		return func(b *bridge, x, y goja.Value) (goja.Value, error) { return b.give(fn(take[A](x), take[B](y))) }
	case func(context.Context, A, B) (R, error):
		return func(b *bridge, x, y goja.Value) (goja.Value, error) {
			return b.give(fn(b.loader.Context(), take[A](x), take[B](y)))
		}
	}
	return nil
}

// fitsPlainly reports whether take can read every argument. If not, the general way decides.
func (s *signature) fitsPlainly(call goja.FunctionCall) bool {
	for i, parameter := range s.parameters {
		var fits bool
		switch from := call.Argument(i); parameter.Kind() {
		case reflect.String:
			fits = goja.IsString(from)
		case reflect.Float64:
			fits = goja.IsNumber(from)
		default:
			fits = goja.IsNumber(from) && isSafeInteger(from.ToFloat()) && !parameter.OverflowInt(from.ToInteger())
		}
		if !fits {
			return false
		}
	}
	return true
}

// take is not inlined, or each of several hundred callers would have a copy.
//
//go:noinline
func take[A plainArgument](from goja.Value) (argument A) {
	switch into := any(&argument).(type) {
	case *int:
		*into = int(from.ToInteger())
	case *int64:
		*into = from.ToInteger()
	case *float64:
		*into = from.ToFloat()
	case *string:
		*into = from.String()
	}
	return argument
}

// give takes a plainResult.
func (b *bridge) give(result any, err error) (goja.Value, error) {
	if from := reflect.ValueOf(result); from.CanInt() && !isSafeInteger(float64(from.Int())) {
		result = big.NewInt(from.Int())
	}
	return b.vm.ToValue(result), err
}
