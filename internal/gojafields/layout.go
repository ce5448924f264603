// Package gojafields is the only code that touches goja's private fields. It does so where goja's API
// is too slow or has no way. Each layout is compared at start with the goja that was linked, and one
// that differs is never touched: its functions take goja's API instead, or report that they cannot help.
//
// The build tag cjs_public_goja treats every layout as unknown.
package gojafields

import (
	"reflect"
	"unsafe"
)

// iface is any interface with methods. Its table stands for the dynamic type.
type iface struct{ table, data unsafe.Pointer }

func split[I any](value I) iface { return *(*iface)(unsafe.Pointer(&value)) }

func join[I any](value iface) I { return *(*I)(unsafe.Pointer(&value)) }

// sameLayout reports whether actual has exactly the fields of the struct Copy.
func sameLayout[Copy any](actual reflect.Type) bool {
	return enabled && actual != nil && sameType(reflect.TypeFor[Copy](), actual)
}

func sameType(copied, actual reflect.Type) bool {
	switch {
	case copied == actual:
		return true
	case copied == reflect.TypeFor[iface]():
		return actual.Kind() == reflect.Interface && actual.NumMethod() > 0
	case copied.Kind() == reflect.UnsafePointer:
		return actual.Kind() == reflect.Pointer || actual.Kind() == reflect.Map
	case copied.Kind() != actual.Kind() || copied.Size() != actual.Size():
		return false
	case copied.Kind() == reflect.Int: // an enumeration, whose probe checks the numbers
		return true
	case copied.Kind() == reflect.Slice:
		return sameType(copied.Elem(), actual.Elem())
	case copied.Kind() != reflect.Struct || copied.NumField() != actual.NumField():
		return false
	}
	for i := range copied.NumField() {
		ours, theirs := copied.Field(i), actual.Field(i)
		if ours.Name != theirs.Name || ours.Offset != theirs.Offset || !sameType(ours.Type, theirs.Type) {
			return false
		}
	}
	return true
}

// follow goes from a value through the named fields, and every pointer and interface on the way.
// It returns the zero Value if one is missing.
func follow(v reflect.Value, fields ...string) reflect.Value {
	for v.Kind() == reflect.Pointer || v.Kind() == reflect.Interface {
		v = v.Elem()
	}
	if len(fields) == 0 {
		return v
	}
	if v.Kind() != reflect.Struct {
		return reflect.Value{}
	}
	return follow(v.FieldByName(fields[0]), fields[1:]...)
}

// typeAt is the type of what follow finds, or nil.
func typeAt[T any](root T, fields ...string) reflect.Type {
	if found := follow(reflect.ValueOf(root), fields...); found.IsValid() {
		return found.Type()
	}
	return nil
}
