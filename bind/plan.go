package bind

import (
	"reflect"
	"sync"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
)

type (
	encoder = func(c *conversion, from reflect.Value) (goja.Value, error)
	// A decoder's into is settable and zero, and its from is never nil.
	decoder = func(c *conversion, from goja.Value, into reflect.Value) error
)

// A plan converts one Go type, for any runtime. Its functions run within Loader.Do.
// They return what does not fit as an error, and let what a script's getter throws pass as a panic.
type plan struct {
	encode encoder
	decode decoder
}

// plans remembers what depends on a type alone.
var plans sync.Map // of reflect.Type to *plan

// planOf returns t's plan. While one plan is being built, it may ask for any other, but not run it.
func planOf(t reflect.Type) *plan {
	if known, ok := plans.Load(t); ok {
		return known.(*plan)
	}
	// A type that holds itself meets this stand-in.
	build := sync.OnceValue(func() *plan { return newPlan(t) })
	standIn := &plan{
		encode: func(c *conversion, from reflect.Value) (goja.Value, error) { return build().encode(c, from) },
		decode: func(c *conversion, from goja.Value, into reflect.Value) error { return build().decode(c, from, into) },
	}
	if known, ok := plans.LoadOrStore(t, standIn); ok {
		return known.(*plan)
	}
	plans.Store(t, build())
	return build()
}

func newPlan(t reflect.Type) *plan {
	known := knownOf(t)
	if known.encode == nil || known.decode == nil {
		byKind := kindPlan(t)
		if known.encode == nil {
			known.encode = byKind.encode
		}
		if known.decode == nil {
			known.decode = byKind.decode
		}
	}
	return &plan{known.encode, known.decode}
}

func kindPlan(t reflect.Type) *plan {
	switch t {
	case reflect.TypeFor[string]():
		return &plan{encodePredeclared, decodeString}
	case reflect.TypeFor[float64]():
		return &plan{encodePredeclared, decodeFloat}
	}
	switch t.Kind() {
	case reflect.Bool:
		return &plan{encodeBool, decodeBool}
	case reflect.String:
		return &plan{encodeString, decodeString}
	case reflect.Int, reflect.Int8, reflect.Int16, reflect.Int32, reflect.Int64:
		return &plan{encodeInt, decodeInteger}
	case reflect.Uint, reflect.Uint8, reflect.Uint16, reflect.Uint32, reflect.Uint64, reflect.Uintptr:
		return &plan{encodeUint, decodeInteger}
	case reflect.Float32, reflect.Float64:
		return &plan{encodeFloat, decodeFloat}
	case reflect.Slice, reflect.Array:
		return listPlan(t)
	case reflect.Map:
		return mapPlan(t)
	case reflect.Struct:
		return structPlan(t)
	case reflect.Pointer:
		return pointerPlan(t)
	case reflect.Interface:
		return interfacePlan(t)
	case reflect.Func, reflect.Chan:
		return livePlan(t)
	default:
		return &plan{encodeUnsupported, decodeUnsupported}
	}
}

func pointerPlan(t reflect.Type) *plan {
	target := planOf(t.Elem())
	return &plan{
		encode: func(c *conversion, from reflect.Value) (goja.Value, error) {
			if from.IsNil() {
				return goja.Null(), nil
			}
			if err := c.enter(identityOf(from)); err != nil {
				return nil, err
			}
			defer c.leave()
			return target.encode(c, from.Elem())
		},
		decode: func(c *conversion, from goja.Value, into reflect.Value) error {
			if ecma.IsNullish(from) {
				return nil
			}
			if err := c.allocate(into); err != nil {
				return err
			}
			return target.decode(c, from, into.Elem())
		},
	}
}

// allocate points a nil pointer at a zero value.
func (c *conversion) allocate(pointer reflect.Value) error {
	target := pointer.Type().Elem()
	if !pointer.CanSet() {
		return c.errorf("cannot set an embedded pointer to unexported Go type %s", target)
	}
	pointer.Set(reflect.New(target))
	return c.spend(int64(target.Size()))
}

func encodeUnsupported(c *conversion, from reflect.Value) (goja.Value, error) {
	return nil, c.errorf("cannot convert Go type %s", whyUnsupported(from.Type()))
}

func decodeUnsupported(c *conversion, _ goja.Value, into reflect.Value) error {
	return c.errorf("cannot convert to Go type %s", whyUnsupported(into.Type()))
}

func whyUnsupported(t reflect.Type) string {
	if isOpaque(t) {
		return t.String() + ", which has no exported fields"
	}
	return t.String()
}
