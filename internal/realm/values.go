package realm

import (
	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/internal/fault"
)

// Check throws err into the running script if it is not nil.
func (r *Realm) Check(err error) {
	if err != nil {
		r.Loader.Throw(err)
	}
}

// Throw throws a new error with one of Node's codes, which may be "".
func (r *Realm) Throw(class fault.Class, code, format string, args ...any) {
	r.Loader.Throw(fault.New(class, code, format, args...))
}

// NewFunction names a native function, which would otherwise go by its Go name.
func (r *Realm) NewFunction(name string, body func(goja.FunctionCall) goja.Value) *goja.Object {
	function := r.VM.ToValue(body).(*goja.Object)
	r.Check(function.DefineDataProperty("name", r.VM.ToValue(name), goja.FLAG_FALSE, goja.FLAG_TRUE, goja.FLAG_FALSE))
	return function
}

// Function returns v as a function, or throws.
func (r *Realm) Function(v goja.Value) goja.Callable {
	function, ok := goja.AssertFunction(v)
	if !ok {
		r.Throw(fault.TypeError, "ERR_INVALID_ARG_TYPE", `The "callback" argument must be of type function`)
	}
	return function
}

// Bytes returns the memory of an ArrayBuffer, a typed array or a DataView, without copying it.
func (r *Realm) Bytes(v goja.Value) []byte {
	var memory []byte
	if _, ok := v.(*goja.Object); !ok || r.VM.ExportTo(v, &memory) != nil {
		r.Throw(fault.TypeError, "ERR_INVALID_ARG_TYPE", "The argument must be an instance of Buffer, TypedArray, DataView or ArrayBuffer")
	}
	return memory
}

// ArrayBuffer hands memory over to scripts without copying it. Buffer.from makes it a Buffer.
func (r *Realm) ArrayBuffer(memory []byte) goja.Value {
	if memory == nil {
		memory = []byte{}
	}
	return r.VM.ToValue(r.VM.NewArrayBuffer(memory))
}

// DefineLazily gives object a property that turns into an ordinary one when it is first read or written.
// From then on it is enumerable, whatever it was before.
func (r *Realm) DefineLazily(object *goja.Object, name string, enumerable bool, load func() goja.Value) {
	accessor := r.lazyAccessor(object, name, true, load)
	r.Check(object.DefineAccessorProperty(name, accessor, accessor, goja.FLAG_TRUE, goja.ToFlag(enumerable)))
}

// lazyAccessor serves as both getter and setter.
func (r *Realm) lazyAccessor(object *goja.Object, name string, enumerable bool, load func() goja.Value) *goja.Object {
	return r.NewFunction(name, func(call goja.FunctionCall) goja.Value {
		owner, value := object, call.Argument(0)
		if len(call.Arguments) == 0 {
			value = load()
		} else if receiver, ok := call.This.(*goja.Object); ok {
			owner = receiver
		}
		// A frozen owner keeps the accessor, which still works.
		_ = owner.DefineDataProperty(name, value, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.ToFlag(enumerable || owner != object))
		return value
	})
}

// Global is a Patch for a global that load makes on first use. It leaves alone one that the host has set. Listing the globals loads none.
func Global(name string, enumerable bool, load func(*Realm) goja.Value) ecma.Patch {
	return ecma.Patch{Name: name, Make: func(engine *ecma.Realm, stock goja.Value) ecma.Descriptor {
		if stock != nil {
			return ecma.Descriptor{}
		}
		r := *ecma.State[*Realm](engine)
		accessor := r.lazyAccessor(r.VM.GlobalObject(), name, enumerable, func() goja.Value { return load(r) })
		return ecma.Descriptor{Getter: accessor, Setter: accessor, Enumerable: enumerable}
	}}
}

// Patch applies patches that Global made.
func (r *Realm) Patch(globals *ecma.Patches) {
	engine := ecma.RealmOf(r.VM)
	*ecma.State[*Realm](engine) = r
	globals.Apply(engine, r.VM.GlobalObject())
}
