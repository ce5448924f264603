package numbers

import (
	"reflect"
	"slices"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
)

// goja holds a whole number as an integer, and compares keys by how they are held. But -x, ++ and -- leave a float
// if x was -0, so that a loop that counts up from there misses every key of a Map. These patches make it an integer again.
var keyPatches = ecma.NewPatches(
	ecma.Within("Map", ecma.NewPatches(ecma.Method("groupBy", 2, groupBy), ecma.Within("prototype", ecma.NewPatches(
		adder("set", 2), keyed("get", 1), keyed("has", 1), keyed("delete", 1), keyed("getOrInsert", 2), keyed("getOrInsertComputed", 2),
	).Apply)).Apply),
	ecma.Within("Set", ecma.NewPatches(ecma.Within("prototype", ecma.NewPatches(adder("add", 1), keyed("has", 1), keyed("delete", 1)).Apply)).Apply),
	ecma.Within("Object", ecma.NewPatches(ecma.Method("is", 2, func(r *ecma.Realm, call goja.FunctionCall, _ ecma.Call) goja.Value {
		return r.Bool(canonical(r, call.Argument(0)).SameAs(canonical(r, call.Argument(1))))
	})).Apply),
)

// canonical returns a whole number as an integer, and any other value as it is.
func canonical(r *ecma.Realm, value goja.Value) goja.Value {
	if isFloat(value) {
		return r.VM.ToValue(value.ToFloat())
	}
	return value
}

func isFloat(value goja.Value) bool { return reflect.TypeOf(value) == reflect.TypeOf(goja.NaN()) }

func keyed(name string, length int) ecma.Patch { return ecma.Method(name, length, callWithKey) }

func callWithKey(r *ecma.Realm, call goja.FunctionCall, stock ecma.Call) goja.Value {
	if isFloat(call.Argument(0)) {
		call.Arguments = slices.Clone(call.Arguments)
		call.Arguments[0] = canonical(r, call.Arguments[0])
	}
	return stock(call)
}

// adder makes another function, since a constructor does not call the one that it knows.
func adder(name string, length int) ecma.Patch {
	return ecma.Patch{Name: name, Make: func(r *ecma.Realm, old goja.Value) ecma.Descriptor {
		stock := ecma.Callable(old)
		return ecma.Descriptor{Value: r.NewFunction(name, length, func(call goja.FunctionCall) goja.Value { return callWithKey(r, call, stock) })}
	}}
}

func groupBy(r *ecma.Realm, call goja.FunctionCall, stock ecma.Call) goja.Value {
	keyOf := ecma.Callable(call.Argument(1))
	if keyOf == nil {
		return stock(call)
	}
	return ecma.Invoke(stock, call.This, call.Argument(0), r.VM.ToValue(func(item goja.FunctionCall) goja.Value { return canonical(r, keyOf(item)) }))
}
