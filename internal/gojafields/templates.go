package gojafields

import (
	"maps"
	"reflect"
	"slices"
	"sync"
	"unsafe"

	"github.com/dop251/goja"
	"github.com/dop251/goja/unistring"
)

type templatedObject struct {
	baseObject
	tmpl              unsafe.Pointer
	protoMaterialised bool
}

type templatedFuncObject struct {
	templatedObject
	f         Call
	construct Construct
}

//nolint:unused // a copy of a layout needs all its fields
type templatedArrayObject struct{ templatedObject }

type factory = func(*goja.Runtime) goja.Value

type objectTemplate struct {
	propNames    []unistring.String
	props        unsafe.Pointer // a map of factory, under a name that only goja can spell
	symProps     unsafe.Pointer
	symPropNames []*goja.Symbol
	protoFactory func(*goja.Runtime) *goja.Object
}

func (t *objectTemplate) factories() *map[unistring.String]factory {
	return (*map[unistring.String]factory)(unsafe.Pointer(&t.props))
}

type templateTables struct{ templated, templatedFunc, templatedArray unsafe.Pointer }

func probeTemplates(vm *goja.Runtime) (found templateTables) {
	plain, array := vm.GlobalObject(), vm.NewArray().Prototype()
	function, _ := vm.Get("Object").(*goja.Object)
	if function == nil || !sameLayout[templatedObject](typeAt(plain, "self")) || !sameLayout[objectTemplate](typeAt(plain, "self", "tmpl")) ||
		!sameLayout[templatedFuncObject](typeAt(function, "self")) || !sameLayout[templatedArrayObject](typeAt(array, "self")) {
		return found
	}
	if props := typeAt(plain, "self", "tmpl", "props"); props.Kind() != reflect.Map || props.Key() != reflect.TypeFor[unistring.String]() ||
		!props.Elem().ConvertibleTo(reflect.TypeFor[factory]()) {
		return found
	}
	return templateTables{selfOf(plain).table, selfOf(function).table, selfOf(array).table}
}

// Descriptor is a configurable property: a writable Value, or an accessor. The zero Descriptor leaves a property as it is.
type Descriptor struct {
	Value          goja.Value
	Getter, Setter *goja.Object
	Enumerable     bool
}

// A Template holds properties that are made only when a script first touches them, as goja's own built-ins are,
// so that they cost a new runtime nothing. Any number of runtimes can share it.
type Template struct {
	Names []string // ASCII
	// Make makes the property at an index of Names. stock is the value that it had, or nil.
	Make func(vm *goja.Runtime, index int, stock goja.Value) Descriptor

	derived sync.Map // from one of goja's templates, to that with ours laid over it
}

// Apply lays t over an object. It makes the properties at once unless that is the global object,
// a built-in function, or another that goja itself fills in lazily.
func (t *Template) Apply(vm *goja.Runtime, owner *goja.Object) {
	inside := templated(owner)
	for index, name := range t.Names {
		if inside == nil {
			define(owner, name, t.Make(vm, index, owner.Get(name)))
			continue
		}
		key := unistring.String(name)
		if existing, made := inside.values[key]; made {
			if existing != nil { // else the host has deleted it
				define(owner, name, t.Make(vm, index, valueOf(existing)))
			}
		} else if inside.propNames != nil && (*(*objectTemplate)(inside.tmpl).factories())[key] == nil {
			inside.propNames = append(inside.propNames, key)
		}
	}
	if inside != nil {
		derived, ok := t.derived.Load(inside.tmpl)
		if !ok {
			derived, _ = t.derived.LoadOrStore(inside.tmpl, t.over((*objectTemplate)(inside.tmpl)))
		}
		inside.tmpl = unsafe.Pointer(derived.(*objectTemplate))
	}
}

var emptyTemplate objectTemplate

// templated returns nil for an object that has no template and cannot be given one.
func templated(o *goja.Object) *templatedObject {
	if known.templated == nil {
		return nil
	}
	switch self := selfOf(o); self.table {
	case known.templated, known.templatedFunc, known.templatedArray:
		return (*templatedObject)(self.data)
	case known.native:
		native := (*nativeFuncObject)(self.data)
		function := &templatedFuncObject{templatedObject{native.baseObject, unsafe.Pointer(&emptyTemplate), true}, native.f, native.construct}
		(*object)(unsafe.Pointer(o)).self = iface{known.templatedFunc, unsafe.Pointer(function)}
		return &function.templatedObject
	}
	return nil
}

func (t *Template) over(stock *objectTemplate) *objectTemplate {
	derived, factories := *stock, map[unistring.String]factory{}
	maps.Copy(factories, *stock.factories())
	derived.propNames, *derived.factories() = slices.Clone(stock.propNames), factories
	for index, name := range t.Names {
		key := unistring.String(name)
		makeStock := factories[key]
		if makeStock == nil {
			derived.propNames = append(derived.propNames, key)
		}
		factories[key] = func(vm *goja.Runtime) goja.Value {
			var old goja.Value
			if makeStock != nil {
				old = makeStock(vm)
			}
			made := t.Make(vm, index, valueOf(old))
			if made == (Descriptor{}) {
				return old
			}
			return join[goja.Value](iface{known.property, unsafe.Pointer(&valueProperty{
				value: made.Value, writable: made.Value != nil, configurable: true, enumerable: made.Enumerable,
				accessor: made.Value == nil, getterFunc: made.Getter, setterFunc: made.Setter,
			})})
		}
	}
	return &derived
}

// valueOf returns a stored property's value, or its getter.
func valueOf(stored goja.Value) goja.Value {
	if split(stored).table != known.property {
		return stored
	}
	property := (*valueProperty)(split(stored).data)
	if property.getterFunc != nil {
		return property.getterFunc
	}
	return property.value
}

func define(owner *goja.Object, name string, d Descriptor) {
	var err error
	switch {
	case d.Value != nil:
		err = owner.DefineDataProperty(name, d.Value, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.ToFlag(d.Enumerable))
	case d.Setter != nil:
		err = owner.DefineAccessorProperty(name, d.Getter, d.Setter, goja.FLAG_TRUE, goja.ToFlag(d.Enumerable))
	case d.Getter != nil:
		err = owner.DefineAccessorProperty(name, d.Getter, nil, goja.FLAG_TRUE, goja.ToFlag(d.Enumerable))
	}
	if err != nil {
		panic(err)
	}
}
