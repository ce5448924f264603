package guards

import (
	"math"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/internal/gojafields"
)

const (
	maxElements  = 1 << 27 // about V8's longest dense array
	maxArguments = 1 << 22 // far more than fit on V8's stack
	receiver     = -1      // in place of an argument's index
)

// listMethod is for a method that makes a dense list of an array-like.
func listMethod(name string, arity, index int, limit int64) ecma.Patch {
	return ecma.Method(name, arity, func(r *ecma.Realm, call goja.FunctionCall, stock ecma.Call) goja.Value {
		list := call.This
		if index != receiver {
			list = call.Argument(index)
		}
		if length := peekLength(r, list); length > maxElements {
			panic(r.RangeError("Invalid array length"))
		} else if length > limit {
			panic(r.StackExceeded())
		}
		gojafields.CheckCount(list)
		return stock(call)
	})
}

func from(r *ecma.Realm, call goja.FunctionCall, stock ecma.Call) goja.Value {
	if peekLength(r, call.Argument(0)) > maxElements {
		panic(r.RangeError("Invalid array length"))
	}
	return stock(mappingHoles(r, call))
}

func fill(r *ecma.Realm, call goja.FunctionCall, stock ecma.Call) goja.Value {
	if len(call.Arguments) <= 1 && peekLength(r, call.This) > maxElements {
		panic(r.RangeError("Invalid array length"))
	}
	return stock(call)
}

func join(r *ecma.Realm, call goja.FunctionCall, stock ecma.Call) goja.Value {
	count, separator := peekLength(r, call.This), 0
	if text, ok := call.Argument(0).(goja.String); ok {
		separator = text.Length()
	} else if goja.IsUndefined(call.Argument(0)) {
		separator = len(",")
	}
	if count > math.MaxUint32 {
		panic(r.TypeError("Invalid array length"))
	}
	if count > 1 {
		length := (count - 1) * int64(separator)
		for _, element := range peekElements(r, call.This.(*goja.Object)) {
			if text, ok := element.(goja.String); ok {
				length += int64(text.Length())
			}
		}
		checkStringLength(r, float64(length))
	}
	return callCounted(r, call, stock)
}

// flat looks first at how deep goja would go.
func flat(r *ecma.Realm, call goja.FunctionCall, stock ecma.Call) goja.Value {
	array, ok := call.This.(*goja.Object)
	if !ok || goja.IsUndefined(call.Argument(0)) {
		return stock(call)
	}
	levels := ecma.ToInteger(call.Argument(0))
	if levels <= ecma.MaxNesting {
		return ecma.Invoke(stock, array, r.VM.ToValue(levels))
	}
	nesting := ecma.State[ecma.Nesting](r)
	defer nesting.Restore(nesting.Depth)
	descend(r, nesting, array, levels)
	// The look misses proxies and getters, so goja is also stopped short. An array left over was too deep.
	result := ecma.Invoke(stock, array, r.Int(ecma.MaxNesting)).(*goja.Object)
	for i := range peekLength(r, result) {
		if inner, ok := result.GetIdx(i).(*goja.Object); ok && r.IsArray(inner) {
			panic(r.StackExceeded())
		}
	}
	return result
}

// descend visits the arrays within a dense array, and runs no script code.
func descend(r *ecma.Realm, nesting *ecma.Nesting, array *goja.Object, levels int64) {
	nesting.Enter(r)
	for _, element := range gojafields.PlainElements(array) {
		if inner, ok := element.(*goja.Object); ok && levels > 1 {
			descend(r, nesting, inner, levels-1)
		}
	}
	nesting.Depth--
}
