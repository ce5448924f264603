package bind

import (
	"bytes"
	"math/big"
	"reflect"
	"time"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/internal/seam"
)

func encodeAsIs(c *conversion, from reflect.Value) (goja.Value, error) {
	if from.Kind() == reflect.Pointer && from.IsNil() {
		return goja.Null(), nil
	}
	return c.vm.ToValue(from.Interface()), nil
}

func decodeAsIs(c *conversion, from goja.Value, into reflect.Value) error {
	if into.Type() == reflect.TypeFor[goja.Value]() { // which spares comparing the methods
		into.Set(reflect.ValueOf(&from).Elem())
		return nil
	}
	switch value := reflect.ValueOf(from); {
	case value.Type().AssignableTo(into.Type()):
		into.Set(value)
	case !ecma.IsNullish(from):
		return c.mismatch(into.Type().String(), from)
	}
	return nil
}

func decodeHandle(c *conversion, from goja.Value, into reflect.Value) error {
	switch {
	case from.ExportType() == into.Type():
		into.Set(reflect.ValueOf(from.Export()))
	case !ecma.IsNullish(from) || into.Kind() != reflect.Pointer:
		return c.mismatch(into.Type().String(), from)
	}
	return nil
}

// maxDateSeconds is how far a Date reaches on either side of 1970.
const maxDateSeconds = 864e10

func encodeTime(c *conversion, from reflect.Value) (goja.Value, error) {
	t, _ := reflect.TypeAssert[time.Time](from)
	if t.Before(time.Unix(-maxDateSeconds, 0)) || t.After(time.Unix(maxDateSeconds, 0)) {
		return nil, c.errorf("%s does not fit in a Date", t)
	}
	return c.construct("Date", c.vm.ToValue(t.UnixMilli()))
}

func decodeTime(c *conversion, from goja.Value, into reflect.Value) (err error) {
	t, _ := reflect.TypeAssert[*time.Time](into.Addr())
	switch c.kindOf(from) {
	case kindDate:
		*t, err = c.date(from)
		return err
	case kindString:
		if t.UnmarshalText([]byte(from.String())) != nil {
			return c.errorf("want Date or RFC 3339 text, got %s", quoteBriefly(from.String()))
		}
		return nil
	default:
		return c.mismatch("Date", from)
	}
}

func (c *conversion) date(from goja.Value) (time.Time, error) {
	t, valid := from.Export().(time.Time)
	if !valid {
		return t, c.errorf("want Date, got Invalid Date")
	}
	return t.UTC(), nil
}

func encodeBigInt(c *conversion, from reflect.Value) (goja.Value, error) {
	return c.vm.ToValue(pointerTo(from).Interface()), nil
}

func decodeBigInt(c *conversion, from goja.Value, into reflect.Value) error {
	n, _ := reflect.TypeAssert[*big.Int](into.Addr())
	switch c.kindOf(from) {
	case kindBigInt:
		return c.spend(int64(n.Set(from.Export().(*big.Int)).BitLen() / 8))
	case kindNumber:
		small, err := c.safeInteger(from)
		n.SetInt64(small)
		return err
	default:
		return c.mismatch("bigint", from)
	}
}

func encodeBytes(c *conversion, from reflect.Value) (goja.Value, error) {
	if err := c.spend(int64(from.Len())); err != nil {
		return nil, err
	}
	memory := c.vm.ToValue(c.vm.NewArrayBuffer(append([]byte{}, from.Bytes()...)))
	platform := seam.Of(c.loader).Node().Platform()
	if platform == nil {
		return c.construct("Uint8Array", memory)
	}
	buffer := ecma.Get(platform.Core("buffer").ToObject(c.vm), "Buffer").ToObject(c.vm)
	return ecma.Invoke(c.realm.Function(ecma.Get(buffer, "from")), buffer, memory), nil
}

// bytes copies a value of kindBytes or kindArrayBuffer.
func (c *conversion) bytes(from goja.Value) ([]byte, error) {
	if err := c.checkAttached(from.(*goja.Object)); err != nil {
		return nil, err
	}
	shared, isView := from.Export().([]byte)
	if !isView {
		shared = from.Export().(goja.ArrayBuffer).Bytes()
	}
	if err := c.spend(int64(len(shared))); err != nil {
		return nil, err
	}
	return bytes.Clone(shared), nil
}

// checkAttached fails for an ArrayBuffer whose memory has been transferred, and for a view of one.
func (c *conversion) checkAttached(o *goja.Object) error {
	var memory goja.Value = o
	if c.kindOf(o) != kindArrayBuffer {
		memory = ecma.Get(o, "buffer")
	}
	if c.kindOf(memory) == kindArrayBuffer && memory.Export().(goja.ArrayBuffer).Detached() {
		return c.errorf("the ArrayBuffer is detached")
	}
	return nil
}

func (c *conversion) construct(global string, argument goja.Value) (goja.Value, error) {
	class := c.realm.Global(global)
	if class == nil {
		return nil, c.errorf("the global %s is missing", global)
	}
	return c.realm.Construct(class, argument), nil
}

// encodeError gives what a script would catch.
func encodeError(c *conversion, from reflect.Value) (goja.Value, error) {
	if nullable(from.Type()) && from.IsNil() {
		return goja.Null(), nil
	}
	err := from.Interface().(error)
	if thrown := seam.Of(c.loader).Node().Thrown(err); thrown != nil {
		return thrown, nil
	}
	return c.construct("Error", c.vm.ToValue(err.Error()))
}

// pointerTo returns the address of v, or of a copy if it has none.
func pointerTo(v reflect.Value) reflect.Value {
	if v.CanAddr() {
		return v.Addr()
	}
	pointer := reflect.New(v.Type())
	pointer.Elem().Set(v)
	return pointer
}
