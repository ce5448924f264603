package bind

import (
	"math/big"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
)

// reflect.Value.Call costs more than all the rest of a call with numbers or strings, so the commonest signatures do without it.

// A typedCall gives a nil result, and calls nothing, unless the arguments plainly fit. The general way then decides.
type typedCall func(vm *goja.Runtime, call goja.FunctionCall) (goja.Value, error)

type (
	plainArgument interface{ int | float64 | string }
	plainResult   interface{ plainArgument | bool }
)

// typedCallOf returns nil unless fn has one or two plain parameters, one plain result, and perhaps an error.
func typedCallOf(fn any) typedCall {
	return firstOf(fn, withFirst[int], withFirst[float64], withFirst[string])
}

func withFirst[A plainArgument](fn any) typedCall {
	return firstOf(fn, withSecond[A, int], withSecond[A, float64], withSecond[A, string])
}

func withSecond[A, B plainArgument](fn any) typedCall {
	return firstOf(fn, withResult[A, B, int], withResult[A, B, float64], withResult[A, B, string], withResult[A, B, bool])
}

func firstOf(fn any, candidates ...func(any) typedCall) typedCall {
	for _, candidate := range candidates {
		if typed := candidate(fn); typed != nil {
			return typed
		}
	}
	return nil
}

func withResult[A, B plainArgument, R plainResult](fn any) typedCall {
	var invoke func(A, B) (R, error)
	unary := false
	switch fn := fn.(type) {
	case func(A) R:
		invoke, unary = func(a A, _ B) (R, error) { return fn(a), nil }, true
	case func(A) (R, error):
		invoke, unary = func(a A, _ B) (R, error) { return fn(a) }, true
	case func(A, B) R:
		invoke = func(a A, b B) (R, error) { return fn(a, b), nil }
	case func(A, B) (R, error):
		invoke = fn
	default:
		return nil
	}
	return func(vm *goja.Runtime, call goja.FunctionCall) (goja.Value, error) {
		var a A
		var b B
		if !readPlain(call.Argument(0), &a) || !unary && !readPlain(call.Argument(1), &b) {
			return nil, nil
		}
		result, err := invoke(a, b)
		if n, ok := any(result).(int); ok && (int64(n) < -ecma.MaxSafeInteger || int64(n) > ecma.MaxSafeInteger) {
			return vm.ToValue(big.NewInt(int64(n))), err
		}
		return vm.ToValue(result), err
	}
}

// readPlain takes a pointer to a plainArgument.
func readPlain(from goja.Value, into any) (fits bool) {
	switch into := into.(type) {
	case *int:
		if goja.IsNumber(from) {
			f := from.ToFloat()
			*into = int(f)
			return isSafeInteger(f) && float64(*into) == f
		}
	case *float64:
		if goja.IsNumber(from) {
			*into = from.ToFloat()
			return true
		}
	case *string:
		if goja.IsString(from) {
			*into = from.String()
			return len(*into) <= maxCopy
		}
	}
	return false
}
