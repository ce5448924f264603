package bind

import (
	"cmp"
	"fmt"
	"io"
	"reflect"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/internal/fault"
)

// livePlan is for a func or a channel, which is not copied.
func livePlan(t reflect.Type) *plan {
	switch {
	case isSequence(t):
		return &plan{live(func(b *bridge, from reflect.Value) (goja.Value, error) { return b.newIterable(from), nil }), decodeUnsupported}
	case t.Kind() == reflect.Func:
		return &plan{live(encodeFunction), decodeFunction}
	case t.ChanDir() == reflect.SendDir:
		return &plan{encodeUnsupported, decodeUnsupported}
	}
	return &plan{live(func(b *bridge, from reflect.Value) (goja.Value, error) { return b.newChannel(from), nil }), decodeUnsupported}
}

// live makes the encoder of a type that is not copied. Its nil is null.
func live(encode func(*bridge, reflect.Value) (goja.Value, error)) encoder {
	return func(c *conversion, from reflect.Value) (goja.Value, error) {
		if nullable(from.Type()) && from.IsNil() {
			return goja.Null(), nil
		}
		return encode(bridgeOf(c.loader), from)
	}
}

func encodeReader(b *bridge, from reflect.Value) (goja.Value, error) {
	return b.newStream(from.Interface().(io.Reader)), nil
}

func encodeFunction(b *bridge, from reflect.Value) (goja.Value, error) {
	return b.newFunction("", from.Interface())
}

func decodeFunction(c *conversion, from goja.Value, into reflect.Value) error {
	body := ecma.Callable(from)
	if body == nil {
		return c.mismatch("function", from)
	}
	into.Set(bridgeOf(c.loader).newCallback(into.Type(), body))
	return nil
}

func (b *bridge) encodeAny(value any) (goja.Value, error) {
	if value == nil {
		return goja.Null(), nil
	}
	return b.encode(reflect.ValueOf(value))
}

func (b *bridge) encode(from reflect.Value) (goja.Value, error) {
	return b.encodeBy(planOf(from.Type()), from)
}

func (b *bridge) decode(from goja.Value, into reflect.Value) error {
	return b.decodeBy(planOf(into.Type()), from, into)
}

func (b *bridge) encodeBy(p *plan, from reflect.Value) (goja.Value, error) {
	c := b.takeConversion()
	value, err := p.encode(c, from)
	if err == nil {
		b.idle = c
	}
	return value, err
}

func (b *bridge) decodeBy(p *plan, from goja.Value, into reflect.Value) error {
	c := b.takeConversion()
	err := p.decode(c, from, into)
	if err == nil {
		b.idle = c
	}
	return err
}

// takeConversion spares a call the making of one for each argument.
func (b *bridge) takeConversion() *conversion {
	c := b.idle
	if b.idle = nil; c == nil {
		c = &conversion{loader: b.loader, vm: b.vm, realm: b.engine}
	}
	c.spent = 0
	return c
}

// wrongValue says whose value a conversion failed on. What a script threw stays as it is.
func wrongValue(err error, code, format string, args ...any) error {
	inner, ok := err.(*fault.Fault) //nolint:errorlint // a wrapped one has its own message
	if !ok {
		return err
	}
	failure := *inner
	failure.Code, failure.Message = cmp.Or(inner.Code, code), fmt.Sprintf(format, args...)+": "+inner.Message
	return &failure
}
