package arrays

import (
	"slices"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/internal/gojafields"
)

func push(r *ecma.Realm, call goja.FunctionCall, stock ecma.Call) goja.Value {
	array, ok := movable(call.This)
	if !ok {
		return stock(call)
	}
	array.Append(items(call.Arguments))
	return r.Int(len(array.Elements()))
}

func pop(_ *ecma.Realm, call goja.FunctionCall, stock ecma.Call) goja.Value {
	if array, ok := gojafields.DenseOf(call.This); ok {
		if last := len(array.Elements()) - 1; last >= 0 && array.Elements()[last] != nil {
			return take(array, last)
		}
	}
	return orUndefined(stock(call)) // goja hands on a hole
}

func shift(_ *ecma.Realm, call goja.FunctionCall, stock ecma.Call) goja.Value {
	if array, ok := movable(call.This); ok && len(array.Elements()) > 0 {
		return take(array, 0)
	}
	return stock(call)
}

func take(array gojafields.Dense, index int) goja.Value {
	element := array.Elements()[index]
	array.Replace(index, index+1, nil)
	return orUndefined(element)
}

func unshift(r *ecma.Realm, call goja.FunctionCall, stock ecma.Call) goja.Value {
	array, ok := movable(call.This)
	if !ok {
		return stock(call)
	}
	array.Replace(0, 0, withoutHoles(call.Arguments))
	return r.Int(len(array.Elements()))
}

func splice(r *ecma.Realm, call goja.FunctionCall, stock ecma.Call) goja.Value {
	array, ok := copyable(r, call.This)
	if !ok || len(call.Arguments) == 0 || !hasPlainBounds(call) {
		gojafields.CheckCount(call.This)
		return stock(call)
	}
	elements := array.Elements()
	start, end := ecma.Position(call.Arguments[0], len(elements)), len(elements)
	var added []goja.Value
	if len(call.Arguments) > 1 {
		end = start + int(min(max(ecma.ToInteger(call.Arguments[1]), 0), int64(end-start)))
		added = withoutHoles(call.Arguments[2:])
	}
	removed := copyOf(r, elements[start:end])
	array.Replace(start, end, added)
	return removed
}

func slice(r *ecma.Realm, call goja.FunctionCall, stock ecma.Call) goja.Value {
	if !hasPlainBounds(call) {
		return stock(call)
	}
	array, ok := copyable(r, call.This)
	if !ok {
		return stock(call)
	}
	elements := array.Elements()
	start, end := ecma.Position(call.Argument(0), len(elements)), len(elements)
	if !goja.IsUndefined(call.Argument(1)) {
		end = max(start, ecma.Position(call.Argument(1), end))
	}
	return copyOf(r, elements[start:end])
}

func concat(r *ecma.Realm, call goja.FunctionCall, stock ecma.Call) goja.Value {
	if _, ok := copyable(r, call.This); !ok {
		return stock(call)
	}
	parts := append(append(make([]goja.Value, 0, 4), call.This), call.Arguments...)
	length := 0
	for _, part := range parts {
		count, ok := spreadLength(part)
		if !ok {
			return stock(call)
		}
		length += count
	}
	if length > maxElements {
		panic(r.RangeError("Invalid array length"))
	}
	elements := make([]goja.Value, 0, length)
	for _, part := range parts {
		if array, ok := gojafields.DenseOf(part); ok {
			elements = append(elements, array.Elements()...)
		} else {
			elements = append(elements, orUndefined(part))
		}
	}
	return gojafields.NewArrayWithHoles(r.VM, elements)
}

// spreadLength returns how many elements concat makes of a value. It reports false if a script has a say in that.
func spreadLength(value goja.Value) (int, bool) {
	object, ok := value.(*goja.Object)
	if !ok {
		return 1, true
	}
	if !gojafields.InheritsNoElements(object) || object.GetSymbol(goja.SymIsConcatSpreadable) != nil {
		return 0, false
	}
	if array, ok := gojafields.DenseOf(object); ok {
		return len(array.Elements()), true
	}
	return 1, object.ClassName() != "Array"
}

func copyOf(r *ecma.Realm, elements []goja.Value) *goja.Object {
	return gojafields.NewArrayWithHoles(r.VM, append([]goja.Value(nil), elements...))
}

// hasPlainBounds reports whether the first two arguments convert without running script code.
func hasPlainBounds(call goja.FunctionCall) bool {
	isPlain := func(bound goja.Value) bool { return goja.IsNumber(bound) || goja.IsUndefined(bound) }
	return isPlain(call.Argument(0)) && isPlain(call.Argument(1))
}

// items returns arguments without the holes that apply can leave in them.
func items(arguments []goja.Value) []goja.Value {
	if !slices.Contains(arguments, nil) {
		return arguments
	}
	return withoutHoles(arguments)
}

// withoutHoles makes a copy, which also matters because apply hands on an array's own elements.
func withoutHoles(elements []goja.Value) []goja.Value {
	filled := make([]goja.Value, len(elements))
	for i, element := range elements {
		filled[i] = orUndefined(element)
	}
	return filled
}

func orUndefined(element goja.Value) goja.Value {
	if element == nil {
		return goja.Undefined()
	}
	return element
}
