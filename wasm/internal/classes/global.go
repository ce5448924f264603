package classes

import (
	"github.com/dop251/goja"
	"github.com/tetratelabs/wazero/api"

	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/wasm/internal/binary"
	"github.com/cjs/cjs/wasm/internal/wazerofields"
)

// A globalVariable is what a WebAssembly.Global holds.
type globalVariable struct {
	export
	binary.GlobalType
}

var globalClass = definition[*globalVariable]{
	name: "Global",
	create: func(s *store, caller string, call goja.FunctionCall) *globalVariable {
		descriptor := s.toDescriptor(caller, "global", call.Argument(0))
		t := binary.GlobalType{Mutable: ecma.Get(descriptor, "mutable").ToBoolean()}
		t.Type = valueTypeNamed(s.ToString(ecma.Get(descriptor, "value")).String())
		value := argumentOrDefault(t.Type, call.Arguments, 1)
		switch {
		case t.Type == 0:
			panic(s.TypeError("%s: Descriptor property 'value' must be a WebAssembly type", caller))
		case t.Type == binary.V128:
			panic(s.TypeError("%s: A global of type 'v128' cannot be created in JavaScript", caller))
		case !s.fits(t.Type, value):
			panic(s.TypeError("%s: %s", caller, notFunction))
		case !t.Type.IsReference() && goja.IsUndefined(call.Argument(1)):
			value = s.Bool(false) // which is zero as a BigInt too
		}
		return s.newGlobal(t, value)
	},
	members: func(c *class[*globalVariable]) {
		c.method("valueOf", 0, func(g *globalVariable, _ goja.FunctionCall) goja.Value { return g.get() })
		c.accessor("value", "WebAssembly.Global.value)", (*globalVariable).get, (*globalVariable).set)
	},
}

// valueTypeNamed returns 0 for a name that descriptors do not have.
func valueTypeNamed(name string) binary.ValueType {
	return map[string]binary.ValueType{
		"i32": binary.I32, "i64": binary.I64, "f32": binary.F32, "f64": binary.F64, "v128": binary.V128,
		"anyfunc": binary.FuncRef, "externref": binary.ExternRef,
	}[name]
}

func (s *store) newGlobal(t binary.GlobalType, value goja.Value) *globalVariable {
	var builder binary.Builder
	builder.Export("global", binary.Global, builder.Global(t))
	in := s.generate("WebAssembly.Global()", &builder)
	bits := in.fromScript(t.Type, value)
	s.mustBeOpen()
	wazerofields.Initialize(in.running, bits)
	return &globalVariable{export{in, "global", true}, t}
}

func (g *globalVariable) variable() api.Global {
	g.instance.store.mustBeOpen()
	return g.instance.running.ExportedGlobal(g.name)
}

func (g *globalVariable) get() goja.Value { return g.instance.toScript(g.Type, g.variable().Get()) }

func (g *globalVariable) set(value goja.Value) {
	s := g.instance.store
	if !g.Mutable {
		panic(s.TypeError("set WebAssembly.Global.value): Can't set the value of an immutable global."))
	}
	if !s.fits(g.Type, value) {
		panic(s.TypeError("set WebAssembly.Global.value): %s", notFunction))
	}
	bits := g.instance.fromScript(g.Type, value)
	g.variable().(api.MutableGlobal).Set(bits)
}
