package regexps

import (
	"strings"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
)

// stringPatches are the methods that make a RegExp of their argument, for which goja would use its own compiler.
var stringPatches = ecma.NewPatches(
	stringMethod("match", goja.SymMatch, ""),
	stringMethod("matchAll", goja.SymMatchAll, "g"),
	stringMethod("search", goja.SymSearch, ""),
)

// Inlining would copy the closure for each method.
//
//go:noinline
func stringMethod(name string, symbol *goja.Symbol, flags string) ecma.Patch {
	return ecma.Method(name, 1, func(realm *ecma.Realm, call goja.FunctionCall, _ ecma.Call) goja.Value {
		this, argument := call.This, call.Argument(0)
		if this == nil || ecma.IsNullish(this) {
			panic(realm.TypeError("String.prototype.%s called on null or undefined", name))
		}
		if object, ok := argument.(*goja.Object); ok {
			if flags == "g" && isRegExp(object) {
				requireGlobal(realm, object)
			}
			if method := ecma.GetSymbol(object, symbol); !ecma.IsNullish(method) {
				return ecma.Invoke(realm.Function(method), object, this)
			}
		}
		r, text := ecma.State[regExps](realm), realm.ToString(this)
		object := r.newObject(r.newPattern(argument, r.realm.ASCII(flags)), r.prototype)
		return ecma.Invoke(r.realm.Function(ecma.GetSymbol(object, symbol)), object, text)
	})
}

func requireGlobal(r *ecma.Realm, object *goja.Object) {
	flags := ecma.Get(object, "flags")
	if ecma.IsNullish(flags) {
		panic(r.TypeError("The .flags property of the argument to String.prototype.matchAll cannot be null or undefined"))
	}
	if !strings.Contains(r.ToString(flags).String(), "g") {
		panic(r.TypeError("String.prototype.matchAll called with a non-global RegExp argument"))
	}
}
