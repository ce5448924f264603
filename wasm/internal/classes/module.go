package classes

import (
	"bytes"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/wasm/internal/binary"
	"github.com/cjs/cjs/wasm/internal/engine"
)

// moduleClass is a realm's WebAssembly.Module.
type moduleClass struct {
	realm                  *ecma.Realm
	constructor, prototype *goja.Object
	code                   *ecma.Slot[*engine.Module]
}

var moduleMember = ecma.Patch{Name: "Module", Make: func(r *ecma.Realm, _ goja.Value) ecma.Descriptor {
	return ecma.Descriptor{Value: modulesOf(r).constructor}
}}

func modulesOf(r *ecma.Realm) *moduleClass {
	c := ecma.State[moduleClass](r)
	if c.realm != nil {
		return c
	}
	*c = moduleClass{realm: r, prototype: r.VM.NewObject(), code: ecma.NewSlot[*engine.Module](r)}
	c.constructor = r.NewConstructor("Module", 1, c.prototype, func(goja.FunctionCall) goja.Value {
		panic(r.TypeError("WebAssembly.Module(): WebAssembly.Module must be invoked with 'new'"))
	}, c.construct)
	r.DefineTag(c.prototype, "WebAssembly.Module")
	defineFields(c.constructor,
		field{"imports", r.NewFunction("imports", 1, c.imports)},
		field{"exports", r.NewFunction("exports", 1, c.exports)},
		field{"customSections", r.NewFunction("customSections", 2, c.customSections)})
	return c
}

// moduleOf returns the code of a WebAssembly.Module, and false for any other value.
func moduleOf(r *ecma.Realm, v goja.Value) (*engine.Module, bool) { return modulesOf(r).code.Get(v) }

// newModule returns a WebAssembly.Module.
func newModule(r *ecma.Realm, code *engine.Module) *goja.Object {
	c := modulesOf(r)
	object := r.VM.CreateObject(c.prototype)
	c.code.Set(object, code)
	return object
}

func (c *moduleClass) construct(args []goja.Value, newTarget *goja.Object) *goja.Object {
	const caller = "WebAssembly.Module()"
	r := c.realm
	code := compileNow(r, caller, copyBufferSource(r, caller, goja.FunctionCall{Arguments: args}.Argument(0)))
	object := r.VM.CreateObject(ecma.PrototypeFor(newTarget, c.prototype))
	c.code.Set(object, code)
	return object
}

func (c *moduleClass) argument(method string, call goja.FunctionCall) *binary.Module {
	code, ok := c.code.Get(call.Argument(0))
	if !ok {
		panic(c.realm.TypeError("WebAssembly.Module.%s(): Argument 0 must be a WebAssembly.Module", method))
	}
	return code.Binary
}

func (c *moduleClass) imports(call goja.FunctionCall) goja.Value {
	r := c.realm
	var list []goja.Value
	for _, entry := range c.argument("imports", call).Imports {
		list = append(list, defineFields(r.VM.NewObject(),
			field{"module", r.String(entry.Module)}, field{"name", r.String(entry.Name)}, field{"kind", r.String(entry.Kind.String())}))
	}
	return r.Array(list)
}

func (c *moduleClass) exports(call goja.FunctionCall) goja.Value {
	r := c.realm
	var list []goja.Value
	for _, entry := range c.argument("exports", call).Exports {
		list = append(list, defineFields(r.VM.NewObject(), field{"name", r.String(entry.Name)}, field{"kind", r.String(entry.Kind.String())}))
	}
	return r.Array(list)
}

func (c *moduleClass) customSections(call goja.FunctionCall) goja.Value {
	r, module := c.realm, c.argument("customSections", call)
	if goja.IsUndefined(call.Argument(1)) {
		panic(r.TypeError("WebAssembly.Module.customSections(): Argument 1 is required"))
	}
	name := r.ToString(call.Argument(1))
	var list []goja.Value
	for _, section := range module.Customs {
		if name.StrictEquals(r.String(section.Name)) {
			list = append(list, r.VM.ToValue(r.VM.NewArrayBuffer(bytes.Clone(section.Data))))
		}
	}
	return r.Array(list)
}

type field struct {
	name  string
	value goja.Value
}

// defineFields adds ordinary properties, whatever setters the prototypes have.
func defineFields(owner *goja.Object, fields ...field) *goja.Object {
	for _, f := range fields {
		ecma.Must(owner.DefineDataProperty(f.name, f.value, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_TRUE))
	}
	return owner
}
