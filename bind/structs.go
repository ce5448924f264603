package bind

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"

	"github.com/dop251/goja"
	"github.com/dop251/goja/unistring"

	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/internal/gojafields"
)

func structPlan(t reflect.Type) *plan {
	s := &structCopier{typ: t}
	for _, f := range fieldsOf(t) {
		p := planOf(f.typ)
		if f.quoted && !marshals(f.typ) {
			p = &plan{encodeQuoted, decodeQuoted}
		}
		s.fields = append(s.fields, plannedField{f, p, unistring.NewFromString(f.name), zeroTest(f.typ)})
	}
	return &plan{s.encode, s.decode}
}

type structCopier struct {
	typ    reflect.Type
	fields []plannedField
}

type plannedField struct {
	field
	*plan
	key    unistring.String
	isZero func(reflect.Value) bool
}

func (s *structCopier) encode(c *conversion, from reflect.Value) (goja.Value, error) {
	if err := c.enter(identity{}); err != nil {
		return nil, err
	}
	defer c.leave()
	if err := c.spendElements(int64(len(s.fields)), 0); err != nil {
		return nil, err
	}
	const usual = 24 // so many fit on the stack
	names, values := make([]unistring.String, 0, usual), make([]goja.Value, 0, usual)
	for i := range s.fields {
		f := &s.fields[i]
		member, err := from.FieldByIndexErr(f.index)
		if err != nil || f.omitEmpty && isEmpty(member) || f.omitZero && f.isZero(member) {
			continue // the error is a nil embedded pointer
		}
		c.moveToKey(f.name)
		value, err := f.encode(c, member)
		if err != nil {
			return nil, err
		}
		names, values = append(names, f.key), append(values, value)
	}
	return c.plainObject(names, values), nil
}

func (s *structCopier) decode(c *conversion, from goja.Value, into reflect.Value) error {
	if kind := c.kindOf(from); kind != kindObject && kind != kindError {
		return c.mismatch("object", from)
	}
	o := from.(*goja.Object)
	if err := c.enterObject(o, s.typ); err != nil {
		return err
	}
	defer c.leave()
	if err := c.spendElements(int64(len(s.fields)), 0); err != nil {
		return err
	}
	for i := range s.fields {
		f := &s.fields[i]
		c.moveToKey(f.name)
		value := gojafields.PlainValue(o, f.key)
		if value == nil {
			if c.unguarded {
				return errNeedsGuard
			}
			value = c.property(o, f.name)
		}
		if goja.IsUndefined(value) && f.omitted() {
			continue
		}
		member, err := c.reach(into, f.index)
		if err != nil {
			return err
		}
		if err := f.decode(c, value, member); err != nil {
			return err
		}
	}
	return nil
}

// property reads a field's property. A class's getter counts, but not what every object inherits, such as constructor.
func (c *conversion) property(o *goja.Object, name string) goja.Value {
	value := ecma.Get(o, name)
	if !goja.IsUndefined(value) && c.vm.NewObject().Get(name) != nil && !slices.Contains(o.GetOwnPropertyNames(), name) {
		return goja.Undefined()
	}
	return value
}

// reach is FieldByIndex that makes the embedded structs on its way.
func (c *conversion) reach(v reflect.Value, index []int) (reflect.Value, error) {
	for _, i := range index {
		if v.Kind() == reflect.Pointer {
			if v.IsNil() {
				if err := c.allocate(v); err != nil {
					return v, err
				}
			}
			v = v.Elem()
		}
		v = v.Field(i)
	}
	return v, nil
}

// isEmpty is the test of omitempty.
func isEmpty(v reflect.Value) bool {
	switch v.Kind() {
	case reflect.Array, reflect.Map, reflect.Slice, reflect.String:
		return v.Len() == 0
	case reflect.Struct:
		return false
	default:
		return v.IsZero()
	}
}

// zeroTest returns the test of omitzero.
func zeroTest(t reflect.Type) func(reflect.Value) bool {
	type zeroer interface{ IsZero() bool }
	switch method := reflect.TypeFor[zeroer](); {
	case reflect.PointerTo(t).Implements(method):
		return func(v reflect.Value) bool { return pointerTo(v).Interface().(zeroer).IsZero() }
	case t.Implements(method): // a pointer or an interface
		return func(v reflect.Value) bool {
			if v.Kind() == reflect.Interface {
				v = v.Elem()
			}
			return !v.IsValid() || v.Kind() == reflect.Pointer && v.IsNil() || v.Interface().(zeroer).IsZero()
		}
	default:
		return reflect.Value.IsZero
	}
}

// encodeQuoted and decodeQuoted are for the option "string", which puts a field's JSON in a string.
func encodeQuoted(c *conversion, from reflect.Value) (goja.Value, error) {
	if from.Kind() == reflect.Pointer && from.IsNil() {
		return goja.Null(), nil
	}
	text, err := json.Marshal(from.Interface())
	if err != nil {
		return nil, c.errorf("%w", err)
	}
	return c.vm.ToValue(string(text)), nil
}

func decodeQuoted(c *conversion, from goja.Value, into reflect.Value) error {
	if into.Kind() == reflect.Pointer && ecma.IsNullish(from) {
		return nil
	}
	text, err := c.text(from)
	if err != nil {
		return err
	}
	if strings.TrimSpace(text) == "null" || json.Unmarshal([]byte(text), into.Addr().Interface()) != nil {
		return c.errorf("want %s in a string, got %s", into.Type(), quoteBriefly(text))
	}
	return nil
}
