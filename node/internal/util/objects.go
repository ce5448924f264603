package util

import (
	"math"
	"math/big"
	"reflect"
	"slices"
	"strconv"

	"github.com/dop251/goja"
)

// goja's API neither tells most built-in objects apart nor shows what an iterator has left,
// so this file reads both by reflection. It never writes. The util cases fail if goja's layout changes.

// implementation returns a pointer to the struct behind an object.
func implementation(object *goja.Object) reflect.Value {
	return reflect.ValueOf(object).Elem().FieldByName("self").Elem()
}

// kindOf names the built-in that made a value, whatever its prototype and tag claim, and runs no script.
// It is "" for a primitive and "Object" for an ordinary object.
func kindOf(value goja.Value) string {
	object, ok := value.(*goja.Object)
	if !ok {
		return ""
	}
	switch reflect.Indirect(implementation(object)).Type().Name() {
	case "proxyObject":
		return "Proxy"
	case "mapObject":
		return "Map"
	case "setObject":
		return "Set"
	case "weakMapObject":
		return "WeakMap"
	case "weakSetObject":
		return "WeakSet"
	case "mapIterObject":
		return "MapIterator"
	case "setIterObject":
		return "SetIterator"
	case "Promise":
		return "Promise"
	case "typedArrayObject":
		return "TypedArray"
	case "arrayBufferObject":
		return "ArrayBuffer"
	case "dataViewObject":
		return "DataView"
	case "generatorObject":
		return "Generator"
	case "classFuncObject":
		return "Class"
	case "asyncFuncObject", "asyncArrowFuncObject", "asyncMethodFuncObject":
		return "AsyncFunction"
	case "generatorFuncObject", "generatorMethodFuncObject":
		return "GeneratorFunction"
	case "primitiveValueObject":
		if object.ExportType() == reflect.TypeFor[*big.Int]() {
			return "BigInt"
		}
		if object.ClassName() == "Object" {
			return "Symbol"
		}
	case "templatedObject": // built-in prototypes, some of which claim their instances' class
		return "Object"
	}
	return object.ClassName()
}

// namedKeys returns the own string keys of a list that are not indices.
func namedKeys(list *goja.Object, hidden bool) []any {
	keys := list.Keys
	if hidden {
		keys = list.GetOwnPropertyNames
	}
	var named []any
	for _, key := range slices.Backward(keys()) {
		if index, err := strconv.ParseUint(key, 10, 32); err == nil && index < math.MaxUint32 && (key == "0" || key[0] != '0') {
			break
		}
		named = append(named, key)
	}
	slices.Reverse(named)
	return named
}

// What a Map or Set iterator yields, as goja numbers it.
const (
	yieldsKeys = iota
	yieldsValues
	yieldsPairs
)

// preview returns whether a Map or Set iterator yields pairs, and what it has yet to yield.
func preview(vm *goja.Runtime, iterator *goja.Object) goja.Value {
	state := implementation(iterator).Elem()
	yields := state.FieldByName("kind").Int()
	valueField := "value"
	if kindOf(iterator) == "SetIterator" {
		valueField = "key"
	}
	var items []any
	for entry := nextEntry(state.FieldByName("iter")); entry.IsValid(); entry = entry.FieldByName("iterNext").Elem() {
		key, value := valueIn(entry, "key"), valueIn(entry, valueField)
		switch yields {
		case yieldsKeys:
			items = append(items, key)
		case yieldsValues:
			items = append(items, value)
		default:
			items = append(items, vm.NewArray(key, value))
		}
	}
	return vm.NewArray(yields == yieldsPairs, vm.NewArray(items...))
}

// nextEntry returns the entry after a cursor's, or the zero Value at the end.
func nextEntry(cursor reflect.Value) reflect.Value {
	if cursor.IsNil() || cursor.Elem().FieldByName("m").IsNil() {
		return reflect.Value{}
	}
	for entry := cursor.Elem().FieldByName("cur").Elem(); entry.IsValid(); entry = entry.FieldByName("iterPrev").Elem() {
		if deleted := entry.FieldByName("key").IsNil(); !deleted {
			return entry.FieldByName("iterNext").Elem()
		}
	}
	return cursor.Elem().FieldByName("m").Elem().FieldByName("iterFirst").Elem()
}

func valueIn(entry reflect.Value, name string) goja.Value {
	field := entry.FieldByName(name)
	value, _ := reflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Elem().Interface().(goja.Value)
	return value
}
