package gojafields

import (
	"unsafe"

	"github.com/dop251/goja"
	"github.com/dop251/goja/unistring"
)

// plainTable is for the self of an ordinary object.
var plainTable = probePlain()

func probePlain() unsafe.Pointer {
	if known.property == nil {
		return nil
	}
	if plain := goja.New().NewObject(); sameLayout[baseObject](typeAt(plain, "self")) {
		return selfOf(plain).table
	}
	return nil
}

// PlainKnown reports whether the functions for ordinary objects work.
func PlainKnown() bool { return plainTable != nil }

// NewPlain returns an ordinary object with the properties as plain data, or nil if it cannot. Of a repeated name, the last value counts.
func NewPlain(vm *goja.Runtime, names []unistring.String, values []goja.Value) *goja.Object {
	if plainTable == nil {
		return nil
	}
	result := vm.NewObject()
	plain := as[baseObject](result, plainTable)
	if len(names) > 8 { // which a new map has room for
		plain.values = make(map[unistring.String]goja.Value, len(names))
	}
	plain.propNames = make([]unistring.String, 0, len(names))
	for i, name := range names {
		if plain.values[name] = values[i]; len(plain.values) > len(plain.propNames) {
			plain.propNames = append(plain.propNames, name)
		}
	}
	return result
}

// AppendPlainKeys appends what Object.keys gives. It reports false if o is not an ordinary object, or may have indexes to sort.
func AppendPlainKeys(keys []unistring.String, o *goja.Object) ([]unistring.String, bool) {
	plain, before := as[baseObject](o, plainTable), len(keys)
	if plain == nil {
		return keys, false
	}
	for i, name := range plain.propNames {
		if i >= plain.lastSortedPropLen && name != "" && name[0] >= '0' && name[0] <= '9' {
			return keys[:before], false
		}
		if property := plain.described(name); property == nil || property.enumerable {
			keys = append(keys, name)
		}
	}
	return keys, true
}

// PlainValue returns the own plain data property of an ordinary object, or nil if it cannot.
func PlainValue(o *goja.Object, name unistring.String) goja.Value {
	if plain := as[baseObject](o, plainTable); plain != nil {
		if value := plain.values[name]; split(value).table != known.property {
			return value
		}
	}
	return nil
}

// PlainElements returns a dense array's elements where they lie, with nil for a hole, or nil if it cannot. Do not change them.
func PlainElements(o *goja.Object) []goja.Value {
	if array := as[arrayObject](o, known.array); array != nil && array.propValueCount == 0 {
		return array.values
	}
	return nil
}
