// Package engine adds what goja lacks of V8.
package engine

import (
	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/builtins/stacks"
	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/internal/realm"
)

// Bindings returns the Go side of the module.
func Bindings(r *realm.Realm) realm.Bindings {
	return realm.Bindings{
		"normalize": func(call goja.FunctionCall) goja.Value {
			return r.VM.ToValue(stacks.Normalize(call.Argument(0).String()))
		},
		"callers": func(call goja.FunctionCall) goja.Value {
			return callers(r.VM, call.Argument(0).ToInteger(), call.Argument(1))
		},
		"showCode": func(call goja.FunctionCall) goja.Value {
			stacks.Of(ecma.RealmOf(r.VM)).ShowCode(call.Argument(0).ToObject(r.VM), call.Argument(1).String())
			return goja.Undefined()
		},
		"sourceMaps": func(call goja.FunctionCall) goja.Value { return sourceMaps(r.VM, call.Argument(0)) },
		"weaken":     func(call goja.FunctionCall) goja.Value { return weaken(r.VM, call.Argument(0)) },
		"whenCollected": func(call goja.FunctionCall) goja.Value {
			whenCollected(r, call.Argument(0), call.Argument(1).ToObject(r.VM), call.Argument(2).ToInteger())
			return goja.Undefined()
		},
	}
}

// Install runs for every new runtime, so it must allocate next to nothing.
func Install(r *realm.Realm) {
	stacks.InstallStatics(ecma.RealmOf(r.VM))
}
