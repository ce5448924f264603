package classes

import (
	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
)

// A class is a constructor of WebAssembly's, whose instances each hold a T.
type class[T any] struct {
	store                  *store
	name                   string
	constructor, prototype *goja.Object
	slot                   *ecma.Slot[T]
}

// A definition describes a class.
type definition[T any] struct {
	name string
	// create reads the constructor's arguments. caller starts its messages.
	create func(s *store, caller string, call goja.FunctionCall) T
	// members adds the methods and accessors.
	members func(c *class[T])
}

func (d definition[T]) member() ecma.Patch {
	return ecma.Patch{Name: d.name, Make: func(r *ecma.Realm, _ goja.Value) ecma.Descriptor {
		return ecma.Descriptor{Value: d.in(r).constructor}
	}}
}

// in returns a runtime's class, which is made on first use.
func (d definition[T]) in(r *ecma.Realm) *class[T] {
	c := ecma.State[class[T]](r)
	if c.store != nil {
		return c
	}
	*c = class[T]{store: storeOf(r), name: "WebAssembly." + d.name, prototype: r.VM.NewObject(), slot: ecma.NewSlot[T](r)}
	c.constructor = r.NewConstructor(d.name, 1, c.prototype, func(goja.FunctionCall) goja.Value {
		panic(r.TypeError("%s(): %s must be invoked with 'new'", c.name, c.name))
	}, func(arguments []goja.Value, newTarget *goja.Object) *goja.Object {
		self := d.create(c.store, c.name+"()", goja.FunctionCall{Arguments: arguments})
		object := r.VM.CreateObject(ecma.PrototypeFor(newTarget, c.prototype))
		c.slot.Set(object, self)
		return object
	})
	r.DefineTag(c.prototype, c.name)
	d.members(c)
	return c
}

func (c *class[T]) wrap(self T) *goja.Object {
	object := c.store.VM.CreateObject(c.prototype)
	c.slot.Set(object, self)
	return object
}

// receiver returns what an instance holds, or throws. caller starts the message.
func (c *class[T]) receiver(this goja.Value, caller string) T {
	self, ok := c.slot.Get(this)
	if !ok {
		panic(c.store.TypeError("%s: Receiver is not a %s", caller, c.name))
	}
	return self
}

func (c *class[T]) method(name string, length int, body func(self T, call goja.FunctionCall) goja.Value) {
	caller := c.name + "." + name + "()"
	ecma.DefineData(c.prototype, name, c.store.NewFunction(name, length, func(call goja.FunctionCall) goja.Value {
		return body(c.receiver(call.This, caller), call)
	}))
}

// accessor takes a nil set for a property that can only be read. caller starts its messages, and V8 spells each its own way.
func (c *class[T]) accessor(name, caller string, get func(self T) goja.Value, set func(self T, value goja.Value)) {
	getting := caller
	if set != nil {
		getting = "get " + caller
	}
	getter := c.store.NewFunction("get "+name, 0, func(call goja.FunctionCall) goja.Value { return get(c.receiver(call.This, getting)) })
	var setter goja.Value
	if set != nil {
		setter = c.store.NewFunction("set "+name, 1, func(call goja.FunctionCall) goja.Value {
			set(c.receiver(call.This, "set "+caller), call.Argument(0))
			return goja.Undefined()
		})
	}
	ecma.Must(c.prototype.DefineAccessorProperty(name, getter, setter, goja.FLAG_TRUE, goja.FLAG_TRUE))
}
