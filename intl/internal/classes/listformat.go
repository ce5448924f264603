package classes

import (
	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/intl/internal/list"
	"github.com/cjs/cjs/intl/internal/parts"
)

type listFormat struct {
	locale, kind, style string
	format              *list.Format
}

const (
	usualListLength = 48 // in characters
	pollEvery       = 16 // elements
)

var listFormatClass = definition[*listFormat]{name: "ListFormat", create: newListFormat, members: func(c *class[*listFormat]) {
	r := c.realm
	c.addSupportedLocalesOf()
	c.method("resolvedOptions", 0, func(self *listFormat, _ goja.FunctionCall) goja.Value {
		return newRecord(r).text("locale", self.locale).text("type", self.kind).text("style", self.style).Object
	})
	c.method("format", 1, func(self *listFormat, call goja.FunctionCall) goja.Value {
		elements := listElements(r, call.Argument(0))
		var text goja.StringBuilder
		text.Grow(usualListLength)
		for i, joint := range self.joints(elements) {
			text.WriteUTF8String(joint)
			if i < len(elements) {
				if i%pollEvery == pollEvery-1 {
					r.Poll()
				}
				text.WriteString(elements[i])
			}
		}
		return text.String()
	})
	c.method("formatToParts", 1, func(self *listFormat, call goja.FunctionCall) goja.Value {
		return self.parts(r, listElements(r, call.Argument(0)))
	})
}}

func newListFormat(r *ecma.Realm, call goja.FunctionCall) *listFormat {
	requested := localeList(r, call.Argument(0))
	o := strictOptions(r, "Intl.ListFormat", call.Argument(1))
	o.matcher()
	resolved := resolveLocale(r, requested)
	kind := o.choice("type", "conjunction", "conjunction", "disjunction", "unit")
	style := o.choice("style", "long", "long", "short", "narrow")
	return &listFormat{resolved.Tag, kind, style, list.New(resolved.Records, kind, style)}
}

// listElements is StringListFromIterable. The strings stay the engine's, since Go's would lose a lone surrogate.
func listElements(r *ecma.Realm, iterable goja.Value) (elements []goja.String) {
	if goja.IsUndefined(iterable) {
		return nil
	}
	if goja.IsNull(iterable) {
		panic(r.TypeError("object null is not iterable (cannot read property Symbol(Symbol.iterator))"))
	}
	elements = make([]goja.String, 0, 8)
	r.VM.ForOf(iterable, func(value goja.Value) bool {
		if len(elements)%pollEvery == pollEvery-1 {
			r.Poll()
		}
		element, ok := value.(goja.String)
		if !ok {
			panic(r.TypeError("Iterable yielded %s which is not a string", describeValue(value)))
		}
		elements = append(elements, element)
		return true
	})
	return elements
}

func (f *listFormat) joints(elements []goja.String) []string {
	if len(elements) == 0 {
		return nil
	}
	return f.format.Joints(len(elements), elements[len(elements)-1].String())
}

// parts has none for an empty element, and makes one of the literals around it, as in Node.
func (f *listFormat) parts(r *ecma.Realm, elements []goja.String) goja.Value {
	var found []goja.Value
	var literal []byte
	add := func(kind string, value goja.String) {
		if value.Length() > 0 {
			found = append(found, newPart(r, r.ASCII(kind), value).Object)
		}
	}
	for i, joint := range f.joints(elements) {
		r.Poll()
		literal = append(literal, joint...)
		if i < len(elements) && elements[i].Length() > 0 {
			add(parts.Literal, r.String(string(literal)))
			add("element", elements[i])
			literal = literal[:0]
		}
	}
	add(parts.Literal, r.String(string(literal)))
	return r.Array(found)
}
