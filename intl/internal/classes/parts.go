package classes

import (
	"github.com/dop251/goja"
	"github.com/dop251/goja/unistring"

	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/internal/gojafields"
	"github.com/cjs/cjs/intl/internal/parts"
)

// lastParts has the strings of the latest result. The next mostly has the same types and literals, in the same places.
type lastParts [16]struct {
	parts.Part
	kind, value goja.String
}

// partsArray is the result of a formatToParts.
func partsArray(r *ecma.Realm, list []parts.Part) goja.Value {
	elements, all := make([]goja.Value, len(list)), ecma.State[lastParts](r)
	for i, part := range list {
		last := &all[i%len(all)]
		if last.Type != part.Type {
			last.kind = r.ASCII(part.Type)
		}
		if last.value == nil || last.Value != part.Value {
			last.value = r.String(part.Value)
		}
		last.Part = part
		elements[i] = newPart(r, last.kind, last.value).text("unit", part.Unit).text("source", part.Source).Object
	}
	return r.Array(elements)
}

func newPart(r *ecma.Realm, kind, value goja.String) record {
	if object := gojafields.NewPlain(r.VM, []unistring.String{"type", "value"}, []goja.Value{kind, value}); object != nil {
		return record{object, r}
	}
	return newRecord(r).value("type", kind).value("value", value)
}
