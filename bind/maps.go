package bind

import (
	"encoding"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/dop251/goja"
	"github.com/dop251/goja/unistring"

	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/internal/gojafields"
	"github.com/cjs/cjs/internal/keyless"
)

func mapPlan(t reflect.Type) *plan {
	m := &mapCopier{typ: t, key: planOf(t.Key()), element: planOf(t.Elem())}
	p := &plan{encodeUnsupported, decodeUnsupported}
	key := reflect.Zero(t.Key())
	plain := key.Kind() == reflect.String || key.CanInt() || key.CanUint()
	// As in encoding/json, a string is its own key even if it has a MarshalText.
	if m.writesText = key.Kind() != reflect.String && t.Key().Implements(textMarshaler); plain || m.writesText {
		p.encode = m.encode
	}
	if m.readsText = reflect.PointerTo(t.Key()).Implements(textUnmarshaler); plain || m.readsText {
		p.decode = m.decode
	}
	return p
}

type mapCopier struct {
	typ                   reflect.Type
	key, element          *plan
	writesText, readsText bool
}

func (m *mapCopier) encode(c *conversion, from reflect.Value) (_ goja.Value, err error) {
	if err := c.enter(identityOf(from)); err != nil {
		return nil, err
	}
	defer c.leave()
	if err := c.spendElements(int64(from.Len()), 0); err != nil {
		return nil, err
	}
	type entry struct {
		key   string
		value reflect.Value
	}
	entries := make([]entry, 0, from.Len())
	for key, value := range from.Seq2() {
		text, err := m.writeKey(c, key)
		if err != nil {
			return nil, err
		}
		entries = append(entries, entry{strings.ToValidUTF8(text, "\uFFFD"), value})
	}
	slices.SortFunc(entries, func(a, b entry) int { return strings.Compare(a.key, b.key) })
	names, values := make([]unistring.String, len(entries)), make([]goja.Value, len(entries))
	for i, e := range entries {
		if c.moveToKey(e.key); i > 0 && e.key == entries[i-1].key {
			return nil, c.errorf("two keys become this one")
		}
		names[i] = unistring.NewFromString(e.key)
		if values[i], err = m.element.encode(c, e.value); err != nil {
			return nil, err
		}
	}
	return c.plainObject(names, values), nil
}

func (m *mapCopier) writeKey(c *conversion, key reflect.Value) (string, error) {
	switch {
	case m.writesText:
		if kind := key.Kind(); (kind == reflect.Pointer || kind == reflect.Interface) && key.IsNil() {
			return "", c.errorf("a key is nil")
		}
		return c.marshalText(key.Interface().(encoding.TextMarshaler))
	case key.CanInt():
		return strconv.FormatInt(key.Int(), 10), nil
	case key.CanUint():
		return strconv.FormatUint(key.Uint(), 10), nil
	default:
		return key.String(), nil
	}
}

func (m *mapCopier) decode(c *conversion, from goja.Value, into reflect.Value) error {
	kind := c.kindOf(from)
	if kind == kindNull {
		return nil
	}
	if kind != kindObject && kind != kindMap {
		return c.mismatch("object", from)
	}
	if err := c.enterObject(from.(*goja.Object), m.typ); err != nil {
		return err
	}
	defer c.leave()
	into.Set(reflect.MakeMap(m.typ))
	key, element := reflect.New(m.typ.Key()).Elem(), reflect.New(m.typ.Elem()).Elem()
	return c.eachEntry(from.(*goja.Object), func(name, value goja.Value) error {
		key.SetZero()
		element.SetZero()
		if err := m.readKey(c, name, key); err != nil {
			return err
		}
		if err := m.element.decode(c, value, element); err != nil {
			return err
		}
		before := into.Len()
		if into.SetMapIndex(key, element); into.Len() == before {
			return c.errorf("two keys become this one")
		}
		return c.spend(int64(m.typ.Elem().Size()))
	})
}

func (m *mapCopier) readKey(c *conversion, name goja.Value, key reflect.Value) error {
	switch {
	case !goja.IsString(name):
		return m.key.decode(c, name, key)
	case m.readsText:
		return decodeText(c, name, key)
	case key.Kind() == reflect.String:
		return decodeString(c, name, key)
	case key.CanInt():
		if n, err := strconv.ParseInt(name.String(), 10, key.Type().Bits()); err == nil {
			key.SetInt(n)
			return nil
		}
	default:
		if n, err := strconv.ParseUint(name.String(), 10, key.Type().Bits()); err == nil {
			key.SetUint(n)
			return nil
		}
	}
	return c.errorf("want a key that fits in %s", key.Kind())
}

// eachEntry moves through a Map's entries, or an object's own enumerable properties.
// As JSON does, it leaves out those that are undefined.
func (c *conversion) eachEntry(o *goja.Object, visit func(key, value goja.Value) error) (err error) {
	step := func(key, value goja.Value) bool {
		c.moveToKey(ecma.Describe(key))
		if err = c.spendElements(1, 0); err == nil && !goja.IsUndefined(value) {
			err = visit(key, value)
		}
		return err == nil
	}
	if c.kindOf(o) == kindMap {
		c.vm.ForOf(o, func(entry goja.Value) bool {
			pair := entry.ToObject(c.vm)
			return step(ecma.GetIndex(pair, 0), ecma.GetIndex(pair, 1))
		})
		return err
	}
	keys := o.Keys()
	if len(keys) == 0 {
		if class := keyless.Class(o); class != "" {
			return c.errorf("want data, got %s, which has no properties of its own", briefly(class))
		}
	}
	for _, key := range keys {
		value := o.Get(key)
		// A lone surrogate does not survive in a Go string, so the property cannot be found again.
		if value == nil && strings.ContainsRune(key, '\uFFFD') {
			c.moveToKey(key)
			return c.errorf("the key is not valid Unicode")
		}
		if value != nil && !step(c.vm.ToValue(key), value) {
			break
		}
	}
	return err
}

// plainObject defines each property, so that no setter runs and "__proto__" is a key like any other.
func (c *conversion) plainObject(names []unistring.String, values []goja.Value) *goja.Object {
	if o := gojafields.NewPlain(c.vm, names, values); o != nil {
		return o
	}
	o := c.vm.NewObject()
	for i, name := range names {
		ecma.DefineData(o, name.String(), values[i])
	}
	return o
}
