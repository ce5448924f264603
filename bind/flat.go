package bind

import (
	"errors"
	"reflect"
	"slices"
	"sync"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/gojafields"
)

// Loader.Do costs as much as copying half a dozen fields. A scalar, or a struct of them, needs none of its guards:
// the copy is short, calls no method, and runs no script while it meets only primitives in own data properties.

var errNeedsGuard = errors.New("script code might run")

var flatTypes sync.Map // of reflect.Type to bool

func isFlat(t reflect.Type) bool {
	if t == nil {
		return false
	}
	flat, ok := flatTypes.Load(t)
	if !ok {
		flat = isScalar(t) || t.Kind() == reflect.Struct && hasNoMethods(t) && knownOf(t).encode == nil &&
			!slices.ContainsFunc(fieldsOf(t), func(f field) bool { return !isScalar(f.typ) })
		flatTypes.Store(t, flat)
	}
	return flat.(bool)
}

func isScalar(t reflect.Type) bool { return quotable(t.Kind()) && hasNoMethods(t) }

func hasNoMethods(t reflect.Type) bool { return reflect.PointerTo(t).NumMethod() == 0 }

// unguarded reports whether t is flat and convert succeeded. If not, it is to be done within the guard, which also words the error.
func (b *bridge) unguarded(t reflect.Type, convert func(*conversion, *plan) error) bool {
	if !isFlat(t) || b.loader.Context().Err() != nil {
		return false
	}
	c := b.takeConversion()
	if c.unguarded = true; convert(c, planOf(t)) != nil {
		return false
	}
	c.unguarded, b.idle = false, c
	return true
}

// isOrdinary reports whether v is an object that is known to be no proxy, nor anything else exotic.
func isOrdinary(v goja.Value) bool {
	o, ok := v.(*goja.Object)
	return ok && gojafields.Kind(o) == "Object" && o.ExportType() == naturalObjectType
}
