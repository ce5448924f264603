package classes

import (
	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
)

// A class is a constructor of Intl's, whose instances each hold a T.
type class[T any] struct {
	realm                  *ecma.Realm
	name                   string
	constructor, prototype *goja.Object
	slot                   *ecma.Slot[T]
	// A loop calls one instance again and again, and reading its slot is a call of its own.
	lastInstance *goja.Object
	lastSelf     T
}

// A definition describes a class.
type definition[T any] struct {
	name   string
	length int
	// callable says that it also works without new.
	callable bool
	// create reads the constructor's arguments.
	create func(r *ecma.Realm, call goja.FunctionCall) T
	// members adds the methods and getters.
	members func(c *class[T])
}

// patch returns the member of Intl.
func (d definition[T]) patch() ecma.Patch {
	return ecma.Patch{Name: d.name, Make: func(r *ecma.Realm, _ goja.Value) ecma.Descriptor {
		return ecma.Descriptor{Value: d.in(r).constructor}
	}}
}

// in returns a runtime's class, which is made on first use.
func (d definition[T]) in(r *ecma.Realm) *class[T] {
	c := ecma.State[class[T]](r)
	if c.realm != nil {
		return c
	}
	*c = class[T]{realm: r, name: d.name, prototype: r.VM.NewObject(), slot: ecma.NewSlot[T](r)}
	construct := func(arguments []goja.Value, newTarget *goja.Object) *goja.Object {
		instance := r.VM.CreateObject(ecma.PrototypeFor(newTarget, c.prototype))
		c.slot.Set(instance, d.create(r, goja.FunctionCall{Arguments: arguments}))
		return instance
	}
	c.constructor = r.NewConstructor(d.name, d.length, c.prototype, func(call goja.FunctionCall) goja.Value {
		if !d.callable {
			panic(r.TypeError("Constructor Intl.%s requires 'new'", d.name))
		}
		return c.chain(call.This, construct(call.Arguments, nil))
	}, construct)
	r.DefineTag(c.prototype, "Intl."+d.name)
	d.members(c)
	return c
}

// receiver returns what an instance holds, or throws.
func (c *class[T]) receiver(this goja.Value, member string) T {
	instance, _ := this.(*goja.Object)
	if instance != nil && instance == c.lastInstance {
		return c.lastSelf
	}
	self, ok := c.slot.Get(this)
	if !ok {
		panic(c.realm.TypeError("Method Intl.%s.prototype.%s called on incompatible receiver %s", c.name, member, ecma.Describe(this)))
	}
	c.lastInstance, c.lastSelf = instance, self
	return self
}

func (c *class[T]) method(name string, length int, body func(self T, call goja.FunctionCall) goja.Value) {
	ecma.Define(c.prototype, name, c.realm.NewFunction(name, length, func(call goja.FunctionCall) goja.Value {
		return body(c.receiver(c.unwrap(call.This, name), name), call)
	}))
}

func (c *class[T]) getter(name string, get func(self T) goja.Value) {
	c.realm.DefineGetter(c.prototype, name, func(call goja.FunctionCall) goja.Value { return get(c.receiver(call.This, name)) })
}

// boundMethod adds a getter, such as format, that gives each instance one function of its own.
func (c *class[T]) boundMethod(name string, length int, body func(self T, call goja.FunctionCall) goja.Value) {
	bound := ecma.NewSlot[*goja.Object](c.realm)
	var lastInstance, lastFunction *goja.Object
	c.realm.DefineGetter(c.prototype, name, func(call goja.FunctionCall) goja.Value {
		// Scripts run this getter for each call, so the usual cases take one look-up or none.
		instance, _ := call.This.(*goja.Object)
		if instance != nil && instance == lastInstance {
			return lastFunction
		}
		if function, ok := bound.Get(call.This); ok {
			lastInstance, lastFunction = instance, function
			return function
		}
		call.This = c.unwrap(call.This, name)
		self := c.receiver(call.This, name)
		function, ok := bound.Get(call.This)
		if !ok {
			function = c.realm.NewFunction("", length, func(call goja.FunctionCall) goja.Value { return body(self, call) })
			bound.Set(call.This.(*goja.Object), function)
		}
		return function
	})
}

func stringArray(r *ecma.Realm, list []string) goja.Value {
	elements := make([]goja.Value, len(list))
	for i, text := range list {
		elements[i] = r.String(text)
	}
	return r.Array(elements)
}

// A record is a plain object under construction, such as the result of resolvedOptions.
type record struct {
	*goja.Object
	realm *ecma.Realm
}

func newRecord(r *ecma.Realm) record { return record{r.VM.NewObject(), r} }

func (o record) value(name string, value goja.Value) record {
	ecma.DefineData(o.Object, name, value)
	return o
}

// text leaves out a property whose text is empty.
func (o record) text(name, text string) record {
	if text == "" {
		return o
	}
	return o.value(name, o.realm.String(text))
}

func (o record) number(name string, n int) record { return o.value(name, o.realm.Int(n)) }

func (o record) flag(name string, on bool) record { return o.value(name, o.realm.Bool(on)) }
