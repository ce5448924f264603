package gojafields

import (
	"maps"
	"unsafe"

	"github.com/dop251/goja"
	"github.com/dop251/goja/unistring"
)

// DefineLazily gives an object a new, plain property, whose value is made when anything first reads, writes or deletes
// that. Scripts cannot tell. Where goja's layout is unknown, the value is made at once.
func DefineLazily(owner *goja.Object, name string, load func() goja.Value) {
	inside := templated(owner)
	if plain := as[baseObject](owner, plainTable); plain != nil && known.templated != nil {
		inside = &templatedObject{*plain, unsafe.Pointer(&emptyTemplate), true}
		(*object)(unsafe.Pointer(owner)).self = iface{known.templated, unsafe.Pointer(inside)}
	}
	key := unistring.String(name)
	if inside == nil || !inside.extensible || inside.propNames == nil || inside.has(key) {
		define(owner, name, Descriptor{Value: load(), Enumerable: true})
		return
	}
	template := *(*objectTemplate)(inside.tmpl)
	factories := map[unistring.String]factory{key: func(*goja.Runtime) goja.Value { return load() }}
	maps.Copy(factories, *template.factories())
	*template.factories() = factories
	inside.tmpl, inside.propNames = unsafe.Pointer(&template), append(inside.propNames[:len(inside.propNames):len(inside.propNames)], key)
}

func (o *templatedObject) has(key unistring.String) bool {
	_, made := o.values[key]
	return made || (*(*objectTemplate)(o.tmpl).factories())[key] != nil
}

// A Signature is the name and the length that many functions have in common.
type Signature struct {
	name     string
	length   int
	template objectTemplate
}

// NewSignature returns a Signature, which any number of runtimes can share.
func NewSignature(name string, length int) *Signature {
	s := &Signature{name: name, length: length}
	readOnly := func(value any) factory {
		return func(vm *goja.Runtime) goja.Value {
			return join[goja.Value](iface{known.property, unsafe.Pointer(&valueProperty{value: vm.ToValue(value), configurable: true})})
		}
	}
	s.template.propNames = []unistring.String{"length", "name"}
	*s.template.factories() = map[unistring.String]factory{"length": readOnly(length), "name": readOnly(name)}
	s.template.protoFactory = func(vm *goja.Runtime) *goja.Object { return s.Eager(vm, nil).Prototype() }
	return s
}

// Function returns a function that costs little until a script looks at its properties.
func (s *Signature) Function(vm *goja.Runtime, body Call) *goja.Object {
	if known.templatedFunc == nil {
		return s.Eager(vm, body)
	}
	both := new(struct {
		outside object
		inside  templatedFuncObject
	})
	function := (*goja.Object)(unsafe.Pointer(&both.outside))
	both.outside = object{self: iface{known.templatedFunc, unsafe.Pointer(&both.inside)}, runtime: vm}
	both.inside.baseObject = baseObject{class: "Function", val: function, extensible: true, values: map[unistring.String]goja.Value{}}
	both.inside.tmpl, both.inside.f = unsafe.Pointer(&s.template), body
	return function
}

// Eager returns the same function, made through goja's API.
func (s *Signature) Eager(vm *goja.Runtime, body Call) *goja.Object {
	function := vm.ToValue(body).(*goja.Object)
	_ = function.DefineDataProperty("name", vm.ToValue(s.name), goja.FLAG_FALSE, goja.FLAG_TRUE, goja.FLAG_FALSE) // a new function refuses nothing
	_ = function.DefineDataProperty("length", vm.ToValue(s.length), goja.FLAG_FALSE, goja.FLAG_TRUE, goja.FLAG_FALSE)
	return function
}
