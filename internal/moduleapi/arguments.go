package moduleapi

import (
	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/jsvalue"
)

func (a *API) mustBeString(v goja.Value, name string) string {
	text, err := jsvalue.StringArgument(v, name)
	a.check(err)
	return text
}

func (a *API) mustBeBoolean(v goja.Value, name string) bool {
	if !v.StrictEquals(a.vm.ToValue(v.ToBoolean())) {
		a.check(jsvalue.InvalidType(name, "boolean", v))
	}
	return v.ToBoolean()
}

// optionsArgument accepts an object, or nothing.
func (a *API) optionsArgument(v goja.Value) goja.Value {
	if !goja.IsUndefined(v) {
		a.check(checkObject(v, "options"))
	}
	return v
}

func checkObject(v goja.Value, name string) error {
	_, isObject := v.(*goja.Object)
	if _, isFunction := goja.AssertFunction(v); !isObject || isFunction || jsvalue.IsArray(v) {
		return jsvalue.InvalidType(name, "object", v)
	}
	return nil
}
