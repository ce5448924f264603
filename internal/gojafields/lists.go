package gojafields

import (
	"reflect"
	"slices"
	"sync"
	"unsafe"

	"github.com/dop251/goja"
)

// listTables are for the selves that begin with a baseObject and keep their elements apart from it.
var listTables = sync.OnceValue(func() (tables []unsafe.Pointer) {
	vm := goja.New()
	var samples []*goja.Object
	value, err := vm.RunString(`[[], Object.assign([], { 1e9: 0 }), new Uint8Array(), Object('')]`)
	if known.property == nil || err != nil || vm.ExportTo(value, &samples) != nil {
		return nil
	}
	for _, sample := range samples {
		if self := typeAt(sample, "self"); self != nil && self.Kind() == reflect.Struct && self.NumField() > 0 &&
			sameLayout[baseObject](self.Field(0).Type) {
			tables = append(tables, selfOf(sample).table)
		}
	}
	return tables
})

// NamedKeys returns the own string keys of an array, a typed array or a boxed string, without visiting its elements.
// Those that are not enumerable count if hidden is set. It reports false if it cannot.
func NamedKeys(list *goja.Object, hidden bool) (keys []goja.Value, ok bool) {
	if tables := listTables(); tables == nil || !slices.Contains(tables, selfOf(list).table) {
		return nil, false
	}
	base := (*baseObject)(selfOf(list).data)
	for _, name := range base.propNames {
		if property := base.described(name); !hidden && property != nil && !property.enumerable {
			continue
		}
		if units := name.AsUtf16(); units != nil {
			keys = append(keys, goja.StringFromUTF16(units[1:])) // the first is a byte order mark
		} else {
			keys = append(keys, (*object)(unsafe.Pointer(list)).runtime.ToValue(string(name)))
		}
	}
	return keys, true
}
