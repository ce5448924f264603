package bind

import (
	"encoding"
	"encoding/json"
	"reflect"

	"github.com/dop251/goja"
)

var (
	jsonMarshaler   = reflect.TypeFor[json.Marshaler]()
	jsonUnmarshaler = reflect.TypeFor[json.Unmarshaler]()
	textMarshaler   = reflect.TypeFor[encoding.TextMarshaler]()
	textUnmarshaler = reflect.TypeFor[encoding.TextUnmarshaler]()
)

// marshals reports whether t, or what it points at, writes its own JSON or text.
func marshals(t reflect.Type) bool {
	if t.Kind() != reflect.Pointer {
		t = reflect.PointerTo(t)
	}
	return t.Implements(jsonMarshaler) || t.Implements(textMarshaler)
}

// withMarshalers has t's own methods take the place of p's functions.
// A pointer to a pointer or to an interface has no methods, so those leave it to what they hold.
func withMarshalers(t reflect.Type, p *plan) *plan {
	pointer := reflect.PointerTo(t)
	switch {
	case pointer.Implements(jsonMarshaler):
		p.encode = encodeJSON
	case pointer.Implements(textMarshaler):
		p.encode = encodeText
	case isOpaqueError(t):
		p.encode = encodeError
	}
	switch {
	case pointer.Implements(jsonUnmarshaler):
		p.decode = decodeJSON
	case pointer.Implements(textUnmarshaler):
		p.decode = decodeText
	}
	return p
}

// isOpaqueError reports whether t is an error like those of errors.New and fmt.Errorf, which as data would be {}.
func isOpaqueError(t reflect.Type) bool {
	return t.Kind() == reflect.Pointer && t.Implements(reflect.TypeFor[error]()) && !marshals(t) &&
		t.Elem().Kind() == reflect.Struct && len(fieldsOf(t.Elem())) == 0
}

func encodeJSON(c *conversion, from reflect.Value) (goja.Value, error) {
	text, err := pointerTo(from).Interface().(json.Marshaler).MarshalJSON()
	if err != nil {
		return nil, c.errorf("%w", err)
	}
	return c.parseJSON(text, from.Type())
}

func decodeJSON(c *conversion, from goja.Value, into reflect.Value) error {
	if goja.IsUndefined(from) {
		return c.mismatch("data", from)
	}
	var w jsonWriter
	if err := w.write(c, from); err != nil {
		return err
	}
	if err := into.Addr().Interface().(json.Unmarshaler).UnmarshalJSON(w.Bytes()); err != nil {
		return c.errorf("%w", err)
	}
	return nil
}

func encodeText(c *conversion, from reflect.Value) (goja.Value, error) {
	text, err := c.marshalText(pointerTo(from).Interface().(encoding.TextMarshaler))
	return c.vm.ToValue(text), err
}

func (c *conversion) marshalText(value encoding.TextMarshaler) (string, error) {
	text, err := value.MarshalText()
	if err != nil {
		return "", c.errorf("%w", err)
	}
	return string(text), nil
}

func decodeText(c *conversion, from goja.Value, into reflect.Value) error {
	text, err := c.text(from)
	if err != nil {
		return err
	}
	if err := into.Addr().Interface().(encoding.TextUnmarshaler).UnmarshalText([]byte(text)); err != nil {
		return c.errorf("%w", err)
	}
	return nil
}
