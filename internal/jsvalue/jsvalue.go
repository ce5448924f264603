// Package jsvalue reads and makes the script values that the loader deals in, as Node's own checks do.
package jsvalue

import (
	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/fault"
)

// Must throws what a script's setter, proxy or frozen object threw.
func Must(err error) {
	if err != nil {
		panic(err)
	}
}

// NewFunction names a native function, which would otherwise show its Go name in stack traces.
func NewFunction(vm *goja.Runtime, name string, body func(goja.FunctionCall) goja.Value) *goja.Object {
	function := vm.ToValue(body).(*goja.Object)
	Must(function.DefineDataProperty("name", vm.ToValue(name), goja.FLAG_FALSE, goja.FLAG_TRUE, goja.FLAG_FALSE))
	return function
}

// IsNullish also counts a missing value.
func IsNullish(v goja.Value) bool { return v == nil || goja.IsUndefined(v) || goja.IsNull(v) }

// IsArray reports whether v is an array itself, and not a proxy of one.
func IsArray(v goja.Value) bool {
	object, ok := v.(*goja.Object)
	return ok && object.ClassName() == "Array"
}

// StringOr returns v if it is a string, and converts nothing.
func StringOr(v goja.Value, fallback string) string {
	if v == nil || !goja.IsString(v) {
		return fallback
	}
	return v.String()
}

// Property returns undefined where v has no such property, or is no object.
func Property(v goja.Value, name string) goja.Value {
	if object, ok := v.(*goja.Object); ok {
		if value := object.Get(name); value != nil {
			return value
		}
	}
	return goja.Undefined()
}

// Elements reads an array, or anything with a length, as far as its first hole.
func Elements(v goja.Value) []goja.Value {
	object, ok := v.(*goja.Object)
	if !ok {
		return nil
	}
	var list []goja.Value
	for i := range Property(object, "length").ToInteger() {
		element := object.GetIdx(i)
		if element == nil {
			break
		}
		list = append(list, element)
	}
	return list
}

// Strings converts each of Elements.
func Strings(v goja.Value) []string {
	var list []string
	for _, element := range Elements(v) {
		list = append(list, element.String())
	}
	return list
}

// NewStringArray returns a new array of list.
func NewStringArray(vm *goja.Runtime, list []string) *goja.Object {
	items := make([]any, len(list))
	for i, item := range list {
		items[i] = item
	}
	return vm.NewArray(items...)
}

// StringArgument converts nothing, as Node does not.
func StringArgument(v goja.Value, name string) (string, error) {
	if !goja.IsString(v) {
		return "", InvalidType(name, "string", v)
	}
	return v.String(), nil
}

// InvalidType is Node's error for an argument of the wrong type.
func InvalidType(name, want string, got goja.Value) error {
	return fault.New(fault.TypeError, "ERR_INVALID_ARG_TYPE", `The "%s" argument must be of type %s. Received %s`, name, want, DescribeType(got))
}

// DescribeType is how Node names a value of the wrong type. It may run a script's getters.
func DescribeType(v goja.Value) string {
	if _, ok := goja.AssertFunction(v); ok {
		return "function " + StringOr(Property(v, "name"), "")
	}
	_, isObject := v.(*goja.Object)
	_, isSymbol := v.(*goja.Symbol)
	switch {
	case IsNullish(v):
		return v.String()
	case isObject:
		return "an instance of " + StringOr(Property(Property(v, "constructor"), "name"), "Object")
	case isSymbol:
		return "type symbol (" + Describe(v) + ")"
	case goja.IsString(v):
		return "type string (" + Describe(v) + ")"
	case goja.IsBigInt(v):
		return "type bigint (" + v.String() + "n)"
	case goja.IsNumber(v):
		return "type number (" + v.String() + ")"
	}
	return "type boolean (" + v.String() + ")"
}

// Describe shows a value without running any of a script's code.
func Describe(v goja.Value) string {
	if object, ok := v.(*goja.Object); ok {
		return "an instance of " + object.ClassName()
	}
	if symbol, ok := v.(*goja.Symbol); ok {
		return "Symbol(" + symbol.String() + ")"
	}
	if goja.IsString(v) {
		return "'" + v.String() + "'"
	}
	return v.String()
}

// Call calls function, which name stands for in the error if it is none. The arguments go through ToValue.
func Call(vm *goja.Runtime, function goja.Value, name string, this goja.Value, arguments ...any) (goja.Value, error) {
	callable, ok := goja.AssertFunction(function)
	if !ok {
		return nil, fault.New(fault.TypeError, "", "%s is not a function", name)
	}
	values := make([]goja.Value, len(arguments))
	for i, argument := range arguments {
		values[i] = vm.ToValue(argument)
	}
	return callable(this, values...)
}
