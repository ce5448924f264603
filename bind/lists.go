package bind

import (
	"reflect"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
)

// isBytes reports whether t is a Buffer to scripts.
func isBytes(t reflect.Type) bool {
	return t.Kind() == reflect.Slice && t.Elem().Kind() == reflect.Uint8 && !marshals(t.Elem())
}

// listPlan is for a slice or an array.
func listPlan(t reflect.Type) *plan {
	list := &listCopier{t, planOf(t.Elem())}
	if isBytes(t) {
		return &plan{encodeBytes, list.decodeBytes}
	}
	return &plan{list.encode, list.decode}
}

type listCopier struct {
	typ     reflect.Type
	element *plan
}

func (l *listCopier) encode(c *conversion, from reflect.Value) (_ goja.Value, err error) {
	if err := c.enter(identityOf(from)); err != nil {
		return nil, err
	}
	defer c.leave()
	if err := c.spendElements(int64(from.Len()), 0); err != nil {
		return nil, err
	}
	elements := make([]goja.Value, from.Len())
	for i := range elements {
		c.moveToIndex(i)
		if elements[i], err = l.element.encode(c, from.Index(i)); err != nil {
			return nil, err
		}
	}
	return c.realm.Array(elements), nil
}

func (l *listCopier) decode(c *conversion, from goja.Value, into reflect.Value) error {
	if goja.IsNull(from) && l.typ.Kind() == reflect.Slice {
		return nil
	}
	list, length, err := c.list(from, l.typ.Elem().Size())
	if err != nil {
		return err
	}
	if l.typ.Kind() == reflect.Slice {
		into.Set(reflect.MakeSlice(l.typ, length, length))
	} else if length != l.typ.Len() {
		return c.errorf("want %d elements, got %d", l.typ.Len(), length)
	}
	if err := c.enterObject(from.(*goja.Object), l.typ); err != nil {
		return err
	}
	defer c.leave()
	for i := range length {
		c.moveToIndex(i)
		if err := l.element.decode(c, ecma.GetIndex(list, int64(i)), into.Index(i)); err != nil {
			return err
		}
	}
	return nil
}

func (l *listCopier) decodeBytes(c *conversion, from goja.Value, into reflect.Value) error {
	switch c.kindOf(from) {
	case kindBytes, kindArrayBuffer:
		data, err := c.bytes(from)
		into.SetBytes(data)
		return err
	case kindArray, kindNull:
		return l.decode(c, from, into)
	default:
		return c.mismatch("Uint8Array", from)
	}
}

// list returns what to read from's elements from by index, and spends their size.
func (c *conversion) list(from goja.Value, size uintptr) (list *goja.Object, length int, err error) {
	list, _ = from.(*goja.Object)
	switch c.kindOf(from) {
	case kindArray:
	case kindBytes, kindTypedArray:
		err = c.checkAttached(list)
	case kindSet:
		var elements []goja.Value
		c.vm.ForOf(from, func(element goja.Value) bool {
			elements, err = append(elements, element), c.spendElements(1, size)
			return err == nil
		})
		return c.realm.Array(elements), len(elements), err
	default:
		err = c.mismatch("array", from)
	}
	if err != nil {
		return nil, 0, err
	}
	claimed := ecma.ToLength(ecma.Get(list, "length"))
	return list, int(claimed), c.spendElements(claimed, size)
}
