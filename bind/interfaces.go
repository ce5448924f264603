package bind

import (
	"math/big"
	"reflect"
	"time"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
)

var (
	naturalListType   = reflect.TypeFor[[]any]()
	naturalObjectType = reflect.TypeFor[map[string]any]()
)

func interfacePlan(t reflect.Type) *plan {
	if t.NumMethod() == 0 {
		return &plan{encodeInterface, decodeNatural}
	}
	return &plan{encodeInterface, decodeNil}
}

func encodeInterface(c *conversion, from reflect.Value) (goja.Value, error) {
	if from.IsNil() {
		return goja.Null(), nil
	}
	return planOf(from.Elem().Type()).encode(c, from.Elem())
}

// decodeNil is for an interface with methods, as nothing says which type should implement it.
func decodeNil(c *conversion, from goja.Value, into reflect.Value) error {
	if ecma.IsNullish(from) {
		return nil
	}
	return c.errorf("cannot convert %s to Go interface %s", c.kindOf(from), into.Type())
}

func decodeNatural(c *conversion, from goja.Value, into reflect.Value) error {
	from, kind := c.data(from)
	var t reflect.Type
	switch kind {
	case kindUndefined, kindNull:
		return nil
	case kindBoolean:
		t = reflect.TypeFor[bool]()
	case kindNumber:
		t = reflect.TypeFor[float64]()
	case kindBigInt:
		t = reflect.TypeFor[*big.Int]()
	case kindString:
		t = reflect.TypeFor[string]()
	case kindDate:
		t = reflect.TypeFor[time.Time]()
	case kindBytes, kindArrayBuffer:
		t = reflect.TypeFor[[]byte]()
	case kindArray, kindTypedArray, kindSet:
		t = naturalListType
	case kindObject, kindMap:
		t = naturalObjectType
	default:
		return c.mismatch("data", from)
	}
	value := reflect.New(t).Elem()
	if err := planOf(t).decode(c, from, value); err != nil {
		return err
	}
	into.Set(value)
	return nil
}

// data returns what from stands for where no Go type says. An object such as a URL shows that only by its toJSON.
func (c *conversion) data(from goja.Value) (goja.Value, valueKind) {
	kind := c.kindOf(from)
	if kind == kindObject || kind == kindError {
		if toJSON := ecma.Callable(ecma.Get(from.(*goja.Object), "toJSON")); toJSON != nil {
			from = ecma.Invoke(toJSON, from, c.realm.ASCII(""))
			kind = c.kindOf(from)
		}
	}
	return from, kind
}
