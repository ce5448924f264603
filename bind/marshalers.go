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
