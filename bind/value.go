package bind

import (
	"cmp"
	"reflect"

	"github.com/dop251/goja"

	"github.com/cjs/cjs"
)

// Value returns a copy of value for scripts. Call it inside or outside [cjs.Loader.Do].
//
//	struct                  a plain object, by its json tags and in the order of its fields
//	map                     a plain object with sorted keys; an empty one if nil
//	slice, array            an array; an empty one if nil
//	nil pointer, nil        null
//	integer                 a number, or beyond ±(2^53-1) a BigInt, so that none is rounded
//	*big.Int                a BigInt
//	time.Time               a Date, which holds whole milliseconds
//	[]byte                  a Buffer, or a Uint8Array without the node package
//	error                   an Error
//	json.Marshaler          what its JSON stands for; json.RawMessage is one
//	encoding.TextMarshaler  a string
//	goja.Value              itself
//
// A struct that has only unexported fields is an error. So is a value that holds itself, one that is over 5,000 levels deep,
// or one whose copy would pass 1 GiB or 16 million elements.
func Value(loader *cjs.Loader, value any) (goja.Value, error) {
	b := bridgeOf(loader)
	var flat goja.Value
	if b.unguarded(reflect.TypeOf(value), func(c *conversion, p *plan) (err error) {
		flat, err = p.encode(c, reflect.ValueOf(value))
		return err
	}) {
		return flat, nil
	}
	var result goja.Value
	err := loader.Do(loader.Context(), func() (err error) {
		result, err = b.encodeAny(value)
		return err
	})
	return result, err
}

// Decode returns a copy of a script's value as a T. It undoes [Value], within the same limits,
// and on an error returns the zero T. Call it inside or outside [cjs.Loader.Do].
//
// Nothing is coerced: "1" is no number, and null fits only a pointer, an interface, a slice or a map.
// An integer takes a BigInt or a whole number that fits it, but no number beyond ±(2^53-1),
// which may have been rounded already. A slice also takes a Set or a typed array, a map takes a Map,
// and a time.Time, which is in UTC if it comes from a Date, takes RFC 3339 text.
//
// A struct ignores the keys that it does not know, and matches the rest exactly. A key that is missing or
// undefined is an error, unless its field is a pointer or an interface, or has omitempty or omitzero.
//
// An any becomes nil, bool, float64, *big.Int, string, time.Time, []byte, []any or map[string]any.
// A goja.Value takes whatever is there, uncopied.
func Decode[T any](loader *cjs.Loader, value goja.Value) (T, error) {
	var result, zero T
	b, from, into := bridgeOf(loader), cmp.Or(value, goja.Undefined()), reflect.ValueOf(&result).Elem()
	if b.unguarded(into.Type(), func(c *conversion, p *plan) error { return p.decode(c, from, into) }) {
		return result, nil
	}
	result = zero
	if err := loader.Do(loader.Context(), func() error { return b.decode(from, into) }); err != nil {
		return zero, err
	}
	return result, nil
}
