package regexps

import (
	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/internal/regexp/parse"
)

func (r *regExps) match(call goja.FunctionCall) goja.Value {
	object, s := r.receiver(call, "@@match"), r.subjectOf(call.Argument(0))
	var matches []goja.Value
	if p := r.direct(object); p != nil {
		if !p.Value.flags.Has(parse.Global) {
			return r.builtinExec(object, &s)
		}
		r.setLastIndex(object, r.realm.Int(0))
		r.findEach(p, &s, func(offsets []int) { matches = append(matches, s.group(offsets, 0)) })
	} else {
		_, global, unicode := r.generalFlags(object)
		if !global {
			return orNull(r.generalExec(object, &s))
		}
		r.setLastIndex(object, r.realm.Int(0))
		for result, matched := r.generalNext(object, &s, unicode); result != nil; result, matched = r.generalNext(object, &s, unicode) {
			matches = append(matches, matched)
		}
	}
	if matches == nil {
		return goja.Null()
	}
	return r.realm.Array(matches)
}

func orNull(result *goja.Object) goja.Value {
	if result == nil {
		return goja.Null()
	}
	return result
}

func (r *regExps) search(call goja.FunctionCall) goja.Value {
	object, s := r.receiver(call, "@@search"), r.subjectOf(call.Argument(0))
	if p := r.direct(object); p != nil {
		if offsets := r.find(p, &s, 0, p.Value.flags.Has(parse.Sticky)); offsets != nil {
			return r.realm.Int(offsets[0])
		}
		return r.realm.Int(-1)
	}
	previous := ecma.Get(object, "lastIndex")
	if !previous.SameAs(r.realm.Int(0)) {
		r.setLastIndex(object, r.realm.Int(0))
	}
	result := r.generalExec(object, &s)
	if !ecma.Get(object, "lastIndex").SameAs(previous) {
		r.setLastIndex(object, previous)
	}
	if result == nil {
		return r.realm.Int(-1)
	}
	return ecma.Get(result, "index")
}

// iterators is what matchAll returns. It is made on first use.
type iterators struct {
	prototype *goja.Object
	slot      *ecma.Slot[*iteration]
}

type iteration struct {
	matcher               *goja.Object
	subject               subject
	global, unicode, done bool
}

func (r *regExps) matchAll(call goja.FunctionCall) goja.Value {
	object := r.receiver(call, "@@matchAll")
	state := &iteration{subject: r.subjectOf(call.Argument(0))}
	species := r.realm.Species(object, r.constructor)
	if p := r.direct(object); p != nil && species == r.constructor && isRegExp(object) {
		state.matcher, state.global, state.unicode = r.newObject(p, r.prototype), p.Value.flags.Has(parse.Global), p.Value.flags.Has(eitherUnicode)
	} else {
		var letters goja.String
		letters, state.global, state.unicode = r.generalFlags(object)
		state.matcher = r.realm.Construct(species, object, letters)
	}
	r.setLastIndex(state.matcher, r.realm.VM.ToValue(lastIndex(object)))

	if r.iterator.prototype == nil {
		r.iterator = iterators{r.realm.VM.CreateObject(r.realm.IteratorPrototype()), ecma.NewSlot[*iteration](r.realm)}
		ecma.Define(r.iterator.prototype, "next", r.realm.NewFunction("next", 0, r.next))
		r.realm.DefineTag(r.iterator.prototype, "RegExp String Iterator")
	}
	iterator := r.realm.VM.CreateObject(r.iterator.prototype)
	r.iterator.slot.Set(iterator, state)
	return iterator
}

func (r *regExps) next(call goja.FunctionCall) goja.Value {
	state, ok := r.iterator.slot.Get(call.This)
	if !ok {
		panic(r.realm.TypeError("Method %%RegExpStringIterator%%.prototype.next called on incompatible receiver %s", ecma.Describe(call.This)))
	}
	var result *goja.Object
	switch {
	case state.done:
	case state.global:
		result, _ = r.generalNext(state.matcher, &state.subject, state.unicode)
	default:
		result = r.generalExec(state.matcher, &state.subject)
	}
	if state.done = result == nil || !state.global; result == nil {
		return r.realm.IteratorResult(goja.Undefined(), true)
	}
	return r.realm.IteratorResult(result, false)
}
