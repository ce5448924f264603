package exported

import (
	"encoding"
	"encoding/json"
	"reflect"
	"sync"

	"github.com/dop251/goja"
)

var liveParts sync.Map // of reflect.Type to what LivePart returns

// LivePart returns a type within t that decodes to something of the runtime's and not to a copy, or nil.
func LivePart(t reflect.Type) reflect.Type {
	known, ok := liveParts.Load(t)
	if !ok {
		known = findLivePart(t, map[reflect.Type]bool{})
		liveParts.Store(t, known)
	}
	part, _ := known.(reflect.Type)
	return part
}

func findLivePart(t reflect.Type, seen map[reflect.Type]bool) reflect.Type {
	if seen[t] {
		return nil
	}
	seen[t] = true
	switch pointer := reflect.PointerTo(t); {
	case t.Kind() == reflect.Func, t.PkgPath() == reflect.TypeFor[goja.Value]().PkgPath():
		return t
	case pointer.Implements(reflect.TypeFor[json.Unmarshaler]()), pointer.Implements(reflect.TypeFor[encoding.TextUnmarshaler]()):
		return nil
	}
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map:
		return findLivePart(t.Elem(), seen)
	case reflect.Struct:
		for field := range t.Fields() {
			if field.Tag.Get("json") == "-" || !field.IsExported() && !field.Anonymous {
				continue
			}
			if part := findLivePart(field.Type, seen); part != nil {
				return part
			}
		}
	default:
	}
	return nil
}
