package classes

import (
	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/wasm/internal/engine"
)

// instantiated is what a WebAssembly.Instance holds.
type instantiated struct{ exports *goja.Object }

var instanceClass = definition[instantiated]{
	name: "Instance",
	create: func(s *store, caller string, call goja.FunctionCall) instantiated {
		module, ok := moduleOf(s.Realm, call.Argument(0))
		if !ok {
			panic(s.TypeError("%s: Argument 0 must be a WebAssembly.Module", caller))
		}
		return instantiated{s.instantiate(caller, module, call.Argument(1))}
	},
	members: func(c *class[instantiated]) {
		c.accessor("exports", "WebAssembly.Instance.exports()", func(self instantiated) goja.Value { return self.exports }, nil)
	},
}

var instantiateMember = ecma.Patch{Name: "instantiate", Make: func(r *ecma.Realm, _ goja.Value) ecma.Descriptor {
	return ecma.Descriptor{Enumerable: true, Value: r.NewFunction("instantiate", 1, func(call goja.FunctionCall) goja.Value {
		promise, resolve, reject := r.VM.NewPromise()
		var result goja.Value
		if thrown := r.VM.Try(func() { result = instantiate(r, call.Argument(0), call.Argument(1)) }); thrown != nil {
			ecma.Must(reject(thrown.Value()))
		} else {
			ecma.Must(resolve(result))
		}
		return r.VM.ToValue(promise)
	})}
}}

// instantiate returns an Instance for a Module, at once as V8 does, and for bytes a promise of both.
func instantiate(r *ecma.Realm, source, imports goja.Value) goja.Value {
	const caller = "WebAssembly.instantiate()"
	c := instanceClass.in(r)
	if _, ok := source.(*goja.Object); !ok {
		panic(r.TypeError("%s: Argument 0 must be a buffer source or a WebAssembly.Module object", caller))
	}
	if module, ok := moduleOf(r, source); ok {
		return c.wrap(instantiated{c.store.instantiate(caller, module, imports)})
	}
	c.store.toImportObject(caller, imports)
	return compileLater(r, caller, source, func(module *engine.Module) goja.Value {
		instance := c.wrap(instantiated{c.store.instantiate(caller, module, imports)})
		return defineFields(r.VM.NewObject(), field{"module", newModule(r, module)}, field{"instance", instance})
	})
}
