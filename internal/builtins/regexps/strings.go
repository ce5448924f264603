package regexps

import (
	"strings"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
)

// installStringMethods replaces those that make a RegExp of their argument, for which goja would use its own compiler.
func (r *regExps) installStringMethods() {
	prototype := r.ASCII("").ToObject(r.VM).Prototype()
	r.Replace(prototype, "match", 1, r.stringMethod("match", goja.SymMatch, ""))
	r.Replace(prototype, "matchAll", 1, r.stringMethod("matchAll", goja.SymMatchAll, "g"))
	r.Replace(prototype, "search", 1, r.stringMethod("search", goja.SymSearch, ""))
}

func (r *regExps) stringMethod(name string, symbol *goja.Symbol, flags string) ecma.Call {
	return func(call goja.FunctionCall) goja.Value {
		this, argument := call.This, call.Argument(0)
		if this == nil || ecma.IsNullish(this) {
			panic(r.TypeError("String.prototype.%s called on null or undefined", name))
		}
		if object, ok := argument.(*goja.Object); ok {
			if flags == "g" && isRegExp(object) {
				r.requireGlobal(object)
			}
			if method := ecma.GetSymbol(object, symbol); !ecma.IsNullish(method) {
				return ecma.Invoke(r.Function(method), object, this)
			}
		}
		text := r.ToString(this)
		object := r.newObject(r.newPattern(argument, r.ASCII(flags)), r.prototype)
		return ecma.Invoke(r.Function(ecma.GetSymbol(object, symbol)), object, text)
	}
}

func (r *regExps) requireGlobal(object *goja.Object) {
	flags := ecma.Get(object, "flags")
	if ecma.IsNullish(flags) {
		panic(r.TypeError("The .flags property of the argument to String.prototype.matchAll cannot be null or undefined"))
	}
	if !strings.Contains(r.ToString(flags).String(), "g") {
		panic(r.TypeError("String.prototype.matchAll called with a non-global RegExp argument"))
	}
}
