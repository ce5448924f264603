package json

import (
	"slices"
	"strconv"

	"github.com/dop251/goja"
	"github.com/dop251/goja/unistring"

	"github.com/cjs/cjs/internal/ecma"
)

// A record is a value as it was parsed. A reviver gets its source text unless it has been changed since.
type record struct {
	value    goja.Value
	from, to int
	elements []*record
	members  map[unistring.String]*record
}

func newRecord(object *goja.Object, names []unistring.String, children []*record) *record {
	if len(names) == 0 {
		return &record{value: object, elements: slices.Clone(children)}
	}
	members := make(map[unistring.String]*record, len(names))
	for i, name := range names {
		members[name] = children[i]
	}
	return &record{value: object, members: members}
}

type revival struct {
	*ecma.Realm
	*operations
	nesting *ecma.Nesting
	source  goja.String
	reviver ecma.Call
}

func revive(r *ecma.Realm, source goja.String, reviver ecma.Call, root *record) goja.Value {
	v := revival{r, operationsOf(r), ecma.State[ecma.Nesting](r), source, reviver}
	defer v.nesting.Restore(v.nesting.Depth)
	return v.visit(newObject(r, []unistring.String{""}, []goja.Value{root.value}), r.ASCII(""), root)
}

// visit is InternalizeJSONProperty.
func (v *revival) visit(holder *goja.Object, key goja.String, parsed *record) goja.Value {
	value, context := ecma.Invoke(v.get, goja.Undefined(), holder, key), v.VM.NewObject()
	if parsed == nil || !parsed.value.SameAs(value) {
		parsed = &record{}
	}
	if object, ok := value.(*goja.Object); ok {
		v.nesting.Enter(v.Realm)
		v.visitMembers(object, parsed)
		v.nesting.Depth--
	} else if parsed.value != nil {
		ecma.DefineData(context, "source", v.source.Substring(parsed.from, parsed.to))
	}
	return ecma.Invoke(v.reviver, holder, key, value, context)
}

func (v *revival) visitMembers(object *goja.Object, parsed *record) {
	if !v.IsArray(object) {
		for _, name := range v.appendKeys(nil, object) {
			v.replace(object, stringOf(v.Realm, name), parsed.members[name])
		}
		return
	}
	for i := range lengthOf(object) {
		var element *record
		if i < int64(len(parsed.elements)) {
			element = parsed.elements[i]
		}
		v.replace(object, v.ASCII(strconv.FormatInt(i, 10)), element)
	}
}

func (v *revival) replace(object *goja.Object, key goja.String, parsed *record) {
	if value := v.visit(object, key, parsed); goja.IsUndefined(value) {
		ecma.Invoke(v.remove, goja.Undefined(), object, key)
	} else {
		ecma.Invoke(v.define, goja.Undefined(), object, key, value)
	}
}
