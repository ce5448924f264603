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

// livePlan returns the plan for a type that is not copied, such as a function, and nil for any other.
func livePlan(t reflect.Type) *plan {
	switch {
	case t.Implements(reflect.TypeFor[io.Reader]()):
		return oneWayPlan(t, func(b *bridge, from reflect.Value) (goja.Value, error) {
			return b.newStream(from.Interface().(io.Reader)), nil
		})
	case t.Kind() == reflect.Chan && t.ChanDir()&reflect.RecvDir != 0:
		return oneWayPlan(t, func(b *bridge, from reflect.Value) (goja.Value, error) { return b.newChannel(from), nil })
	case isSequence(t):
		return oneWayPlan(t, func(b *bridge, from reflect.Value) (goja.Value, error) { return b.newIterable(from), nil })
	case t == reflect.TypeFor[asyncFunc]():
		return oneWayPlan(t, encodeFunction)
	case t.Kind() == reflect.Func:
		return &plan{encode: oneWayPlan(t, encodeFunction).encode, decode: decodeFunction}
	}
	return nil
}

// oneWayPlan is for a type that scripts can be given, and cannot give. Its nil is null.
func oneWayPlan(t reflect.Type, encode func(*bridge, reflect.Value) (goja.Value, error)) *plan {
	return &plan{decode: unsupportedPlan(t).decode, encode: func(c *conversion, from reflect.Value) (goja.Value, error) {
		switch from.Kind() {
		case reflect.Func, reflect.Chan, reflect.Pointer, reflect.Interface:
			if from.IsNil() {
				return goja.Null(), nil
			}
		default:
		}
		return encode(bridgeOf(c.loader), from)
	}}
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
		c = newConversion(b.loader, "")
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
