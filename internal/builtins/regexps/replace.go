package regexps

import (
	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/internal/regexp/parse"
)

// replacement is a subject as it is being rewritten.
type replacement struct {
	ecma.Builder
	subject  *subject
	copied   int       // how much of the subject is dealt with
	function ecma.Call // nil for a template
	template template
}

// skip keeps the text up to from, and drops what lies between from and to.
func (x *replacement) skip(from, to int) {
	x.AddRange(x.subject.value, x.copied, from)
	x.copied = to
}

func (r *regExps) replace(call goja.FunctionCall) goja.Value {
	object, s := r.receiver(call, "@@replace"), r.subjectOf(call.Argument(0))
	x := replacement{Builder: ecma.Builder{Realm: r.realm}, subject: &s}
	with := call.Argument(1)
	if _, isObject := with.(*goja.Object); isObject {
		x.function = ecma.Callable(with)
	}
	if x.function == nil {
		x.template.text = r.realm.ToString(with)
	}
	if p := r.direct(object); p == nil {
		r.generalReplace(object, &x)
	} else if !r.directReplace(object, p, &x) {
		return s.value
	}
	x.skip(s.length, s.length)
	return x.String()
}

// directReplace reports whether there was a match.
func (r *regExps) directReplace(object *goja.Object, p *pattern, x *replacement) (found bool) {
	var pending []int // every match is found before the function sees the first
	visit := func(offsets []int) {
		if x.function != nil {
			pending = append(pending, offsets...)
		} else {
			if !found {
				x.template.parse(len(offsets)/2-1, len(p.Value.compiled.Names()) > 0)
			}
			x.skip(offsets[0], offsets[1])
			x.addDirect(p, offsets)
		}
		found = true
	}
	if p.Value.flags.Has(parse.Global) {
		r.setLastIndex(object, r.realm.Int(0))
		r.findEach(p, x.subject, visit)
	} else {
		var offsets []int
		if p, offsets = r.findNext(object, x.subject); offsets != nil {
			visit(offsets)
		}
	}
	for len(pending) > 0 {
		count := p.Value.compiled.Groups() + 1
		groups := make([]goja.Value, count, count+3)
		for number := range groups {
			groups[number] = x.subject.group(pending, number)
		}
		x.skip(pending[0], pending[1])
		x.Add(r.callReplacer(x, groups, pending[0], r.byName(p, groups)))
		pending = pending[2*count:]
	}
	return found
}

func (r *regExps) callReplacer(x *replacement, groups []goja.Value, position int, named goja.Value) goja.String {
	arguments := append(groups, r.realm.Int(position), x.subject.value)
	if !goja.IsUndefined(named) {
		arguments = append(arguments, named)
	}
	return r.realm.ToString(ecma.Invoke(x.function, goja.Undefined(), arguments...))
}

func (r *regExps) generalReplace(object *goja.Object, x *replacement) {
	var results []*goja.Object
	if _, global, unicode := r.generalFlags(object); global {
		r.setLastIndex(object, r.realm.Int(0))
		for result, _ := r.generalNext(object, x.subject, unicode); result != nil; result, _ = r.generalNext(object, x.subject, unicode) {
			results = append(results, result)
		}
	} else if result := r.generalExec(object, x.subject); result != nil {
		results = append(results, result)
	}
	for _, result := range results {
		const mostGroups = 1 << 16
		count := ecma.ToLength(ecma.Get(result, "length"))
		if count > mostGroups {
			panic(r.realm.RangeError("Too many arguments in function call (only 65535 allowed)"))
		}
		matched := r.realm.ToString(ecma.GetIndex(result, 0))
		position := int(min(max(ecma.ToInteger(ecma.Get(result, "index")), 0), int64(x.subject.length)))
		groups := []goja.Value{matched}
		for number := int64(1); number < count; number++ {
			group := ecma.GetIndex(result, number)
			if !goja.IsUndefined(group) {
				group = r.realm.ToString(group)
			}
			groups = append(groups, group)
		}
		var text goja.String
		if named := ecma.Get(result, "groups"); x.function != nil {
			text = r.callReplacer(x, groups, position, named)
		} else {
			text = x.expand(groups, position, named)
		}
		if position >= x.copied {
			x.skip(position, position+matched.Length())
			x.Add(text)
		}
	}
}
