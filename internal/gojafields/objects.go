package gojafields

import (
	"reflect"
	"unsafe"

	"github.com/dop251/goja"
	"github.com/dop251/goja/unistring"
)

type object struct {
	self        iface
	runtime     *goja.Runtime
	weakMapRefs unsafe.Pointer
}

type baseObject struct {
	class                           string
	val, prototype                  *goja.Object
	extensible                      bool
	values                          map[unistring.String]goja.Value
	propNames                       []unistring.String
	lastSortedPropLen, idxPropCount int
	symValues, privateElements      unsafe.Pointer
}

type valueProperty struct {
	value                                        goja.Value
	writable, configurable, enumerable, accessor bool
	getterFunc, setterFunc                       *goja.Object
}

type arrayObject struct {
	baseObject
	values                   []goja.Value
	length                   uint32
	objCount, propValueCount int
	lengthProp               valueProperty
}

type baseFuncObject struct {
	baseObject
	lenProp valueProperty
}

type nativeFuncObject struct {
	baseFuncObject
	f         func(goja.FunctionCall) goja.Value
	construct func(args []goja.Value, newTarget *goja.Object) *goja.Object
}

// objectTables are for an Object's self, but for property, which is a goja.Value.
type objectTables struct{ property, array, native unsafe.Pointer }

func probeObjects(vm *goja.Runtime) (found objectTables) {
	array, native := vm.NewArray(), vm.ToValue(func(goja.FunctionCall) goja.Value { return nil }).(*goja.Object)
	if !sameLayout[object](reflect.TypeFor[goja.Object]()) || !sameLayout[arrayObject](typeAt(array, "self")) {
		return found
	}
	length := (*arrayObject)(selfOf(array).data).baseObject.values["length"]
	if !sameLayout[valueProperty](typeAt(length)) {
		return found
	}
	found.property, found.array = split(length).table, selfOf(array).table
	if sameLayout[nativeFuncObject](typeAt(native, "self")) {
		found.native = selfOf(native).table
	}
	return found
}

// selfOf needs object's layout to be known.
func selfOf(o *goja.Object) iface { return (*object)(unsafe.Pointer(o)).self }

// as returns o's inside if that has the type which table stands for, and otherwise nil.
func as[T any](o *goja.Object, table unsafe.Pointer) *T {
	if table == nil || selfOf(o).table != table {
		return nil
	}
	return (*T)(selfOf(o).data)
}

// described returns an own property that is not plain data, or nil.
func (o *baseObject) described(name unistring.String) *valueProperty {
	if inside := split(o.values[name]); inside.table == known.property {
		return (*valueProperty)(inside.data)
	}
	return nil
}

// Property is a name, which must be ASCII and not an index, and its value.
type Property struct {
	Name  string
	Value goja.Value
}

// NewArray returns an array that takes over elements, and has the properties as plain data.
func NewArray(vm *goja.Runtime, elements []goja.Value, properties ...Property) *goja.Object {
	if known.array == nil {
		return copyArray(vm, elements, properties)
	}
	result := vm.NewArray()
	array := as[arrayObject](result, known.array)
	array.values, array.length, array.objCount = elements, uint32(len(elements)), len(elements)
	if len(properties) > 0 {
		names := append(make([]unistring.String, 0, len(array.propNames)+len(properties)), array.propNames...)
		for _, property := range properties {
			names = append(names, unistring.String(property.Name))
			array.baseObject.values[unistring.String(property.Name)] = property.Value
		}
		array.propNames = names
	}
	return result
}

func copyArray(vm *goja.Runtime, elements []goja.Value, properties []Property) *goja.Object {
	items := make([]any, len(elements))
	for i, element := range elements {
		items[i] = element
	}
	array := vm.NewArray(items...)
	for _, property := range properties {
		if err := array.DefineDataProperty(property.Name, property.Value, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_TRUE); err != nil {
			panic(err)
		}
	}
	return array
}

// Call is how a function is called.
type Call = func(goja.FunctionCall) goja.Value

// Construct is how a constructor is. newTarget is nil if it is the constructor itself.
type Construct = func(args []goja.Value, newTarget *goja.Object) *goja.Object

// bodies returns where a built-in function keeps its two bodies, or nil for any other object.
func bodies(function *goja.Object) (*Call, *Construct) {
	if native := as[nativeFuncObject](function, known.native); native != nil {
		return &native.f, &native.construct
	}
	if native := as[templatedFuncObject](function, known.templatedFunc); native != nil {
		return &native.f, &native.construct
	}
	return nil, nil
}

// SwapCall gives one of goja's built-in functions another body, and returns the old one, or nil if it cannot.
// The function stays the same object, so goja's own uses of it change too.
func SwapCall(function *goja.Object, call Call) (old Call) {
	if body, _ := bodies(function); body != nil && *body != nil {
		old, *body = *body, call
	}
	return old
}

// SwapConstruct is SwapCall for what a built-in constructor does under new.
func SwapConstruct(function *goja.Object, construct Construct) (old Construct) {
	if _, body := bodies(function); body != nil && *body != nil {
		old, *body = *body, construct
	}
	return old
}

// Body returns what a built-in function does when called, or nil for any other object.
func Body(function *goja.Object) Call {
	if body, _ := bodies(function); body != nil {
		return *body
	}
	return nil
}
