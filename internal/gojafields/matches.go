package gojafields

import (
	"unsafe"

	"github.com/dop251/goja"
	"github.com/dop251/goja/unistring"
)

// NewMatch returns what exec does: an array that takes over groups. prototype is the runtime's Array.prototype.
func NewMatch(vm *goja.Runtime, prototype *goja.Object, groups []goja.Value, index, input, named goja.Value) *goja.Object {
	if known.array == nil {
		return copyArray(vm, groups, []Property{{"index", index}, {"input", input}, {"groups", named}})
	}
	all := new(struct {
		outside object
		inside  arrayObject
		names   [4]unistring.String
	})
	match, array := (*goja.Object)(unsafe.Pointer(&all.outside)), &all.inside
	all.outside.self, all.outside.runtime = iface{known.array, unsafe.Pointer(array)}, vm
	all.names = [...]unistring.String{"length", "index", "input", "groups"}
	array.class, array.val, array.prototype, array.extensible, array.propNames = "Array", match, prototype, true, all.names[:]
	array.values, array.length, array.objCount, array.lengthProp.writable = groups, uint32(len(groups)), len(groups), true
	array.baseObject.values = map[unistring.String]goja.Value{
		"length": join[goja.Value](iface{known.property, unsafe.Pointer(&array.lengthProp)}), "index": index, "input": input, "groups": named,
	}
	return match
}

// NewRegExp returns a RegExp that awaits SetPattern, or nil if it cannot. goja's constructor would copy a pattern of its own.
func NewRegExp(vm *goja.Runtime, prototype *goja.Object) *goja.Object {
	if known.regExp == nil || known.ascii == nil {
		return nil
	}
	all := new(struct {
		outside   object
		inside    regexpObject
		lastIndex valueProperty
		names     [1]unistring.String
	})
	result, inside := (*goja.Object)(unsafe.Pointer(&all.outside)), &all.inside
	all.outside.self, all.outside.runtime = iface{known.regExp, unsafe.Pointer(inside)}, vm
	all.names[0], all.lastIndex.value, all.lastIndex.writable = "lastIndex", vm.ToValue(0), true
	inside.class, inside.val, inside.prototype, inside.extensible, inside.propNames = "RegExp", result, prototype, true, all.names[:]
	inside.values = map[unistring.String]goja.Value{"lastIndex": join[goja.Value](iface{known.property, unsafe.Pointer(&all.lastIndex)})}
	inside.source = join[goja.String](iface{known.ascii, unsafe.Pointer(&emptySource)})
	return result
}

var emptySource = "(?:)"
