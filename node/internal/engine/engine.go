// Package engine adds what goja lacks of V8.
package engine

import (
	"github.com/dop251/goja"

	"github.com/cjs/cjs/node/internal/realm"
)

// Bindings returns the Go side of the module.
func Bindings(r *realm.Realm) realm.Bindings {
	return realm.Bindings{
		"normalize": func(call goja.FunctionCall) goja.Value { return r.VM.ToValue(normalize(call.Argument(0).String())) },
		"frames": func(call goja.FunctionCall) goja.Value {
			return frames(r, call.Argument(0).ToFloat(), call.Argument(1))
		},
		"weaken": func(call goja.FunctionCall) goja.Value { return weaken(r.VM, call.Argument(0)) },
		"whenCollected": func(call goja.FunctionCall) goja.Value {
			whenCollected(r, call.Argument(0), call.Argument(1).ToObject(r.VM), call.Argument(2).ToInteger())
			return goja.Undefined()
		},
	}
}

// Install runs for every new runtime, so it must allocate next to nothing.
func Install(r *realm.Realm) {
	defineTraces(r)
	supply(r, r.VM.ToValue(0).ToObject(r.VM).Prototype(), "toLocaleString", "engine/locale.js")
}

// supply gives owner the script's export of the same name, on first use.
func supply(r *realm.Realm, owner *goja.Object, name, script string) {
	r.DefineLazily(owner, name, false, func() goja.Value { return r.Require(script).ToObject(r.VM).Get(name) })
}

func defineTraces(r *realm.Realm) {
	const script = "engine/trace.js"
	class := r.VM.GlobalObject().Get("Error").ToObject(r.VM)
	supply(r, class, "captureStackTrace", script)
	r.Check(class.DefineDataProperty("stackTraceLimit", r.VM.ToValue(10), goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_TRUE))
	accessor := r.VM.ToValue(func(call goja.FunctionCall) goja.Value {
		value, err := r.Function(r.Require(script).ToObject(r.VM).Get("accessFormatter"))(call.This, call.Arguments...)
		r.Check(err)
		return value
	})
	r.Check(class.DefineAccessorProperty("prepareStackTrace", accessor, accessor, goja.FLAG_TRUE, goja.FLAG_FALSE))
}
