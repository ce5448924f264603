package regexps

import (
	"errors"
	"strings"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/internal/gojafields"
	"github.com/cjs/cjs/internal/regexp"
	"github.com/cjs/cjs/internal/regexp/parse"
)

// subject is a string that is being searched.
type subject struct {
	value  goja.String
	flat   gojafields.Flat
	text   regexp.Text
	length int
}

func (r *regExps) subjectOf(v goja.Value) subject {
	s := subject{value: r.realm.ToString(v)}
	s.flat = r.realm.Flatten(s.value)
	s.text.ASCII, s.text.Units = gojafields.Text(s.flat.Readable())
	s.length = len(s.text.ASCII) + len(s.text.Units)
	return s
}

// advance is AdvanceStringIndex.
func (s *subject) advance(index int64, unicode bool) int64 {
	units := s.text.Units
	if unicode && index+1 < int64(len(units)) && units[index]&0xFC00 == 0xD800 && units[index+1]&0xFC00 == 0xDC00 {
		return index + 2
	}
	return index + 1
}

// group returns a group's text, or undefined.
func (s *subject) group(offsets []int, number int) goja.Value {
	from, to := offsets[2*number], offsets[2*number+1]
	if from < 0 {
		return goja.Undefined()
	}
	return s.flat.Slice(from, to)
}

const eitherUnicode = parse.Unicode | parse.UnicodeSets

// find returns the offsets of a match, which hold until the next, or nil.
func (r *regExps) find(p *pattern, s *subject, start int, sticky bool) []int {
	offsets := r.run(p, s, start, sticky)
	r.remember(p, s, offsets)
	return offsets
}

func (r *regExps) remember(p *pattern, s *subject, offsets []int) {
	if offsets != nil && !p.Value.private {
		r.last.record(s.value, offsets)
	}
}

// run is find, unseen by RegExp.$1.
func (r *regExps) run(p *pattern, s *subject, start int, sticky bool) []int {
	state := &p.Value
	if state.compiled == nil {
		compiled, err := r.cache.compile(state.key)
		if err != nil {
			panic(r.invalid(state.text, state.flags, err))
		}
		state.compiled = compiled
		r.patterns.charge(compiled.Size())
	}
	offsets, err := r.matcher.Match(state.compiled, s.text, start, sticky)
	if errors.Is(err, regexp.ErrBacktrackLimit) {
		panic(r.realm.RangeError("Maximum call stack size exceeded: the regular expression has too many ways left to try"))
	}
	return offsets
}

// findEach calls visit with each match from the start, as the g flag has them found. visit must run no script.
func (r *regExps) findEach(p *pattern, s *subject, visit func(offsets []int)) {
	flags := p.Value.flags
	for at := 0; at <= s.length; {
		offsets := r.find(p, s, at, flags.Has(parse.Sticky))
		if offsets == nil {
			return
		}
		if at = offsets[1]; at == offsets[0] {
			at = int(s.advance(int64(at), flags.Has(eitherUnicode)))
		}
		visit(offsets)
	}
}

// findNext is RegExpBuiltinExec, short of building the result.
func (r *regExps) findNext(object *goja.Object, s *subject) (p *pattern, offsets []int) {
	start := lastIndex(object) // which may recompile the object
	p = r.patternOf(object)
	flags := p.Value.flags
	if !flags.Has(parse.Global | parse.Sticky) {
		return p, r.find(p, s, 0, false)
	}
	end := 0
	if start <= int64(s.length) {
		if offsets = r.find(p, s, int(start), flags.Has(parse.Sticky)); offsets != nil {
			end = offsets[1]
		}
	}
	r.setLastIndex(object, r.realm.Int(end))
	return p, offsets
}

func (r *regExps) exec(call goja.FunctionCall) goja.Value {
	object := r.receiver(call, "exec")
	if object.ClassName() != "RegExp" {
		panic(r.incompatible(object, "exec"))
	}
	s := r.subjectOf(call.Argument(0))
	return r.builtinExec(object, &s)
}

func (r *regExps) builtinExec(object *goja.Object, s *subject) goja.Value {
	p, offsets := r.findNext(object, s)
	if offsets == nil {
		return goja.Null()
	}
	groups := make([]goja.Value, len(offsets)/2)
	for number := range groups {
		groups[number] = s.group(offsets, number)
	}
	if r.arrayPrototype == nil {
		r.arrayPrototype = r.realm.Array(nil).Prototype()
	}
	match := gojafields.NewMatch(r.realm.VM, r.arrayPrototype, groups, r.realm.Int(offsets[0]), s.value, r.byName(p, groups))
	if p.Value.flags.Has(parse.HasIndices) {
		ecma.Must(match.DefineDataProperty("indices", r.indices(p, offsets), goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_TRUE))
	}
	return match
}

func (r *regExps) indices(p *pattern, offsets []int) goja.Value {
	pairs := make([]goja.Value, len(offsets)/2)
	for number := range pairs {
		if pairs[number] = goja.Undefined(); offsets[2*number] >= 0 {
			pairs[number] = r.realm.Array([]goja.Value{r.realm.Int(offsets[2*number]), r.realm.Int(offsets[2*number+1])})
		}
	}
	return gojafields.NewArray(r.realm.VM, pairs, gojafields.Property{Name: "groups", Value: r.byName(p, pairs)})
}

// byName returns the groups object, or undefined for a pattern without names.
func (r *regExps) byName(p *pattern, byNumber []goja.Value) goja.Value {
	names := p.Value.compiled.Names()
	if len(names) == 0 {
		return goja.Undefined()
	}
	groups := r.realm.VM.CreateObject(nil)
	for _, name := range names {
		value := goja.Undefined()
		for _, number := range name.Groups {
			if !goja.IsUndefined(byNumber[number]) {
				value = byNumber[number]
			}
		}
		ecma.Must(groups.Set(name.Text, value))
	}
	return groups
}

// customExec returns an object's exec, or nil if that comes to the built-in one.
func (r *regExps) customExec(object *goja.Object) ecma.Call {
	exec, isRegExp := object.Get("exec"), object.ClassName() == "RegExp"
	if exec == r.execFunction && isRegExp {
		return nil
	}
	custom := ecma.Callable(exec)
	if custom == nil && !isRegExp {
		panic(r.incompatible(object, "exec"))
	}
	return custom
}

// generalExec is RegExpExec. It returns nil for null.
func (r *regExps) generalExec(object *goja.Object, s *subject) *goja.Object {
	if custom := r.customExec(object); custom != nil {
		return r.callExec(custom, object, s)
	}
	result, _ := r.builtinExec(object, s).(*goja.Object)
	return result
}

func (r *regExps) callExec(exec ecma.Call, object *goja.Object, s *subject) *goja.Object {
	value := ecma.Invoke(exec, object, s.value)
	result, ok := value.(*goja.Object)
	if !ok && !goja.IsNull(value) {
		panic(r.realm.TypeError("RegExp exec method returned something other than an Object or null"))
	}
	return result
}

// generalNext is one step of a search under the g flag, which steps over an empty match.
func (r *regExps) generalNext(object *goja.Object, s *subject, unicode bool) (result *goja.Object, matched goja.String) {
	if result = r.generalExec(object, s); result == nil {
		return nil, nil
	}
	if matched = r.realm.ToString(ecma.GetIndex(result, 0)); matched.Length() == 0 {
		r.setLastIndex(object, r.realm.VM.ToValue(s.advance(lastIndex(object), unicode)))
	}
	return result, matched
}

// generalFlags reads flags, as the general forms do.
func (r *regExps) generalFlags(object *goja.Object) (letters goja.String, global, unicode bool) {
	letters = r.realm.ToString(ecma.Get(object, "flags"))
	return letters, strings.Contains(letters.String(), "g"), strings.ContainsAny(letters.String(), "uv")
}

func (r *regExps) test(call goja.FunctionCall) goja.Value {
	object, s := r.receiver(call, "test"), r.subjectOf(call.Argument(0))
	if custom := r.customExec(object); custom != nil {
		return r.realm.Bool(r.callExec(custom, object, &s) != nil)
	}
	_, offsets := r.findNext(object, &s)
	return r.realm.Bool(offsets != nil)
}
