package ecma

import (
	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/gojafields"
)

// Descriptor is what a Patch makes. The zero Descriptor leaves the property as it is.
type Descriptor = gojafields.Descriptor

// A Patch adds or replaces one property of a built-in object. stock is the value that it had, or nil.
type Patch struct {
	Name string
	Make func(r *Realm, stock goja.Value) Descriptor
}

// Patches are for one built-in object in any number of runtimes. Where goja allows, each is made only when a script first touches it.
type Patches struct{ template gojafields.Template }

// NewPatches is for a package-level variable.
//
//go:noinline
func NewPatches(patches ...Patch) *Patches {
	p := &Patches{}
	for _, patch := range patches {
		p.template.Names = append(p.template.Names, patch.Name)
	}
	p.template.Make = func(vm *goja.Runtime, index int, stock goja.Value) Descriptor {
		return patches[index].Make(RealmOf(vm), stock)
	}
	return p
}

// Apply patches owner, unless that is nil.
func (p *Patches) Apply(r *Realm, owner *goja.Object) {
	if owner != nil {
		p.template.Apply(r.VM, owner)
	}
}

// Method is a Patch for a function. stock is the body that it had, or nil if it is new.
//
//go:noinline
func Method(name string, length int, body func(r *Realm, call goja.FunctionCall, stock Call) goja.Value) Patch {
	return Patch{name, func(r *Realm, old goja.Value) Descriptor {
		var stock Call
		call := func(call goja.FunctionCall) goja.Value { return body(r, call, stock) }
		if stock = swap(old, call); stock != nil {
			return Descriptor{}
		}
		stock = Callable(old)
		return Descriptor{Value: r.NewFunction(name, length, call)}
	}}
}

// Within is a Patch that patches the object in a property, such as the global Math, so that goja need not build that until it is used.
//
//go:noinline
func Within(name string, patch func(r *Realm, object *goja.Object)) Patch {
	return Patch{name, func(r *Realm, stock goja.Value) Descriptor {
		if object, ok := stock.(*goja.Object); ok {
			patch(r, object)
		}
		return Descriptor{}
	}}
}
