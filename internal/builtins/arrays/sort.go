package arrays

import (
	"slices"
	"strconv"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/internal/gojafields"
)

// sort works on a copy. goja's sorts in place, so it panics if the comparator shrinks the array.
// It also calls the comparator more often, and takes a result of -0 for a negative one.
func sort(r *ecma.Realm, call goja.FunctionCall, stock ecma.Call) goja.Value {
	object, _ := call.This.(*goja.Object)
	compare, ok := comparator(call)
	if !ok || object == nil || gojafields.PlainElements(object) == nil {
		return stock(call)
	}
	length := int(object.Get("length").ToInteger())
	if length > maxElements {
		return stock(call)
	}
	elements := make([]goja.Value, 0, len(gojafields.PlainElements(object)))
	for i := range int64(length) {
		if element := object.GetIdx(i); element != nil {
			elements = append(elements, element)
		}
	}
	sortValues(r, elements, compare)
	if array, ok := movable(object); ok && len(array.Elements()) == length {
		array.Replace(0, length, append(elements, make([]goja.Value, length-len(elements))...))
		return object
	}
	for i, element := range elements {
		ecma.Must(object.Set(strconv.Itoa(i), element))
	}
	for i := len(elements); i < length; i++ {
		ecma.Must(object.Delete(strconv.Itoa(i)))
	}
	return object
}

func toSorted(r *ecma.Realm, call goja.FunctionCall, stock ecma.Call) goja.Value {
	compare, valid := comparator(call)
	array, ok := movable(call.This)
	if !valid || !ok {
		return stock(call)
	}
	elements := withoutHoles(array.Elements())
	sortValues(r, elements, compare)
	return r.Array(elements)
}

// comparator returns nil if none is given, and reports false if it is not a function.
func comparator(call goja.FunctionCall) (ecma.Call, bool) {
	compare := ecma.Callable(call.Argument(0))
	return compare, compare != nil || goja.IsUndefined(call.Argument(0))
}

func sortValues(r *ecma.Realm, values []goja.Value, compare ecma.Call) {
	defined := slices.DeleteFunc(values, goja.IsUndefined)
	for i := len(defined); i < len(values); i++ {
		values[i] = goja.Undefined()
	}
	switch {
	case len(defined) < 2:
	case compare != nil:
		call := goja.FunctionCall{This: goja.Undefined(), Arguments: make([]goja.Value, 2)}
		timSort(defined, polling(r, func(a, b goja.Value) bool {
			call.Arguments[0], call.Arguments[1] = a, b
			return compare(call).ToNumber().ToFloat() < 0
		}))
	case !slices.ContainsFunc(defined, func(value goja.Value) bool { return !goja.IsNumber(value) }):
		sortNumbersAsText(r, defined)
	default:
		timSort(defined, polling(r, func(a, b goja.Value) bool { return r.ToString(a).CompareTo(r.ToString(b)) < 0 }))
	}
}

// sortNumbersAsText converts each number only once.
func sortNumbersAsText(r *ecma.Realm, numbers []goja.Value) {
	type keyed struct {
		text   string
		number goja.Value
	}
	entries := make([]keyed, len(numbers))
	for i, number := range numbers {
		entries[i] = keyed{number.String(), number}
	}
	timSort(entries, polling(r, func(a, b keyed) bool { return a.text < b.text }))
	for i, entry := range entries {
		numbers[i] = entry.number
	}
}

// polling makes less heed interrupts.
func polling[T any](r *ecma.Realm, less func(a, b T) bool) func(a, b T) bool {
	const interval = 1 << 12
	calls := 0
	return func(a, b T) bool {
		if calls++; calls%interval == 0 {
			r.Poll()
		}
		return less(a, b)
	}
}
