package cjs

import (
	"strconv"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/fault"
)

// intrinsics are taken before any script runs, since scripts may replace the globals.
type intrinsics struct {
	parseJSON goja.Callable
	errors    map[fault.Class]goja.Value
	goError   *goja.Symbol // keys the Go side of an error that the loader threw
}

func (l *Loader) prepareRuntime() {
	l.registry.builtins.Install(l.vm, l.stockBuiltins, l.compileEval)
	l.tracer().Files = stackFiles{l}
	parse, ok := goja.AssertFunction(l.vm.GlobalObject().Get("JSON").ToObject(l.vm).Get("parse"))
	if !ok {
		panic(l.vm.NewTypeError("JSON.parse is not a function"))
	}
	l.intrinsics = intrinsics{parseJSON: parse, errors: map[fault.Class]goja.Value{}, goError: goja.NewSymbol("cjs.error")}
	for _, class := range [...]fault.Class{fault.Error, fault.TypeError, fault.RangeError, fault.SyntaxError, fault.URIError} {
		l.intrinsics.errors[class] = l.vm.GlobalObject().Get(string(class))
	}
	if !l.noGlobalRequire {
		must(l.vm.Set("require", l.newGlobalRequire()))
	}
}

// must throws what a script's setter, proxy or frozen object threw.
func must(err error) {
	if err != nil {
		panic(err)
	}
}

// newFunction names a native function, which would otherwise show its Go name in stack traces.
func newFunction(vm *goja.Runtime, name string, body func(goja.FunctionCall) goja.Value) *goja.Object {
	function := vm.ToValue(body).(*goja.Object)
	must(function.DefineDataProperty("name", vm.ToValue(name), goja.FLAG_FALSE, goja.FLAG_TRUE, goja.FLAG_FALSE))
	return function
}

func isNullish(v goja.Value) bool { return v == nil || goja.IsUndefined(v) || goja.IsNull(v) }

func isArray(object *goja.Object) bool { return object.ClassName() == "Array" }

func indexName(i int) string { return strconv.Itoa(i) }

func stringOr(v goja.Value, fallback string) string {
	if v == nil || !goja.IsString(v) {
		return fallback
	}
	return v.String()
}

func property(v goja.Value, name string) goja.Value {
	if object, ok := v.(*goja.Object); ok {
		if value := object.Get(name); value != nil {
			return value
		}
	}
	return goja.Undefined()
}

// elements reads an array, or anything with a length, as far as its first hole.
func elements(v goja.Value) []goja.Value {
	object, ok := v.(*goja.Object)
	if !ok {
		return nil
	}
	var list []goja.Value
	for i := range property(object, "length").ToInteger() {
		element := object.GetIdx(i)
		if element == nil {
			break
		}
		list = append(list, element)
	}
	return list
}

func stringElements(v goja.Value) []string {
	var list []string
	for _, element := range elements(v) {
		list = append(list, element.String())
	}
	return list
}

func newStringArray(vm *goja.Runtime, list []string) *goja.Object {
	items := make([]any, len(list))
	for i, item := range list {
		items[i] = item
	}
	return vm.NewArray(items...)
}

// stringArgument converts nothing, as Node does not.
func stringArgument(v goja.Value, name string) (string, error) {
	if !goja.IsString(v) {
		return "", invalidType(name, "string", v)
	}
	return v.String(), nil
}

func invalidType(name, want string, got goja.Value) error {
	return fault.New(fault.TypeError, "ERR_INVALID_ARG_TYPE", `The "%s" argument must be of type %s. Received %s`, name, want, describeType(got))
}

// describeType is how Node names a value of the wrong type. It may run a script's getters.
func describeType(v goja.Value) string {
	if _, ok := goja.AssertFunction(v); ok {
		return "function " + stringOr(property(v, "name"), "")
	}
	_, isObject := v.(*goja.Object)
	_, isSymbol := v.(*goja.Symbol)
	switch {
	case isNullish(v):
		return v.String()
	case isObject:
		return "an instance of " + stringOr(property(property(v, "constructor"), "name"), "Object")
	case isSymbol:
		return "type symbol (" + describe(v) + ")"
	case goja.IsString(v):
		return "type string (" + describe(v) + ")"
	case goja.IsBigInt(v):
		return "type bigint (" + v.String() + "n)"
	case goja.IsNumber(v):
		return "type number (" + v.String() + ")"
	}
	return "type boolean (" + v.String() + ")"
}

// describe shows a value without running any of a script's code.
func describe(v goja.Value) string {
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
