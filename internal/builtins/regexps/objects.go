package regexps

import (
	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/internal/gojafields"
	"github.com/cjs/cjs/internal/regexp"
	"github.com/cjs/cjs/internal/regexp/parse"
)

// pattern is a valid source with its flags. Any number of one runtime's objects share it.
type pattern = gojafields.Pattern[patternState]

type patternState struct {
	patternKey
	text     goja.String
	compiled *regexp.Regexp // nil until the first match
}

type patternKey struct {
	key
	// private is for the literals of our own scripts, whose matches must not show in RegExp.$1.
	private bool
}

// recentPatterns spares a literal in a loop the shared cache. It starts afresh when it is full.
type recentPatterns struct {
	byKey map[patternKey]*pattern
	size  int64
}

// charge counts bytes that the patterns hold, which the shared cache may have let go.
func (recent *recentPatterns) charge(bytes int64) {
	const most = 8 << 20
	if recent.size += bytes; recent.byKey == nil || recent.size > most {
		*recent = recentPatterns{byKey: map[patternKey]*pattern{}}
	}
}

func (r *regExps) addPattern(k patternKey, source goja.String) *pattern {
	const overhead = 1 << 10
	if k.key = k.owned(); k.source.AsUtf16() == nil {
		source = r.realm.ASCII(string(k.source))
	}
	r.patterns.charge(overhead + 2*int64(len(k.source)))
	added := &pattern{Value: patternState{patternKey: k, text: source}}
	r.patterns.byKey[k] = added
	return added
}

// literal needs no check: that was done with the file's.
func (r *regExps) literal(call goja.FunctionCall) goja.Value {
	source := call.Arguments[0].(goja.String)
	k := patternKey{keyOf(source, parse.Flags(call.Arguments[1].ToInteger())), len(call.Arguments) > 2}
	found := r.patterns.byKey[k]
	if found == nil {
		found = r.addPattern(k, source)
	}
	return r.newObject(found, r.prototype)
}

func (r *regExps) checkedPattern(source goja.String, flags parse.Flags) *pattern {
	k := patternKey{key: keyOf(source, flags)}
	if found := r.patterns.byKey[k]; found != nil {
		return found
	}
	if err := r.cache.check(k.key); err != nil {
		panic(r.invalid(source, flags, err))
	}
	return r.addPattern(k, source)
}

func (r *regExps) invalid(source goja.String, flags parse.Flags, reason error) *goja.Object {
	return r.realm.SyntaxError(r.realm.ASCII("Invalid regular expression: /").Concat(source).Concat(r.realm.String("/" + flags.String() + ": " + reason.Error())))
}

// objects makes RegExp objects and keeps their patterns: inside them if goja's layout is known, and otherwise in a slot.
type objects struct {
	stockConstruct ecma.Construct
	blank          []goja.Value // a RegExp that is quick to copy
	stockFlags     [len(flagProperties)]ecma.Call
	stockSource    ecma.Call
	slot           *ecma.Slot[*pattern]
}

func (r *regExps) newObject(p *pattern, prototype *goja.Object) *goja.Object {
	object := gojafields.NewRegExp(r.realm.VM, prototype)
	if object == nil {
		object = r.copyBlank()
		ecma.Must(object.SetPrototype(prototype))
	}
	r.setPattern(object, p)
	return object
}

func (r *regExps) copyBlank() *goja.Object {
	o := &r.objects
	if o.blank == nil {
		blank := r.realm.Evaluate(emptyRegExp()).(*goja.Object)
		ecma.Must(blank.SetPrototype(nil))
		ecma.Must(blank.SetSymbol(goja.SymMatch, true))
		o.blank = []goja.Value{blank}
	}
	return o.stockConstruct(o.blank, nil)
}

var emptyRegExp = ecma.Program("/(?:)/")

func (r *regExps) setPattern(object *goja.Object, p *pattern) {
	if inside := gojafields.RegExpOf(object); inside != nil {
		gojafields.SetPattern(inside, p)
	} else {
		r.objects.slot.Set(object, p)
	}
}

// patternOf returns nil if v is not a RegExp.
func (r *regExps) patternOf(v goja.Value) *pattern {
	object, ok := v.(*goja.Object)
	if !ok {
		return nil
	}
	if inside := gojafields.RegExpOf(object); inside != nil {
		if found := gojafields.PatternOf[patternState](inside); found != nil {
			return found
		}
		return r.adopt(object, inside.Source())
	}
	if gojafields.RegExpsKnown() || object.ClassName() != "RegExp" {
		return nil
	}
	if found, ok := r.objects.slot.Get(object); ok {
		return found
	}
	return r.adopt(object, stockSource(r.realm.ToString(ecma.Invoke(r.objects.stockSource, object))))
}

// adopt takes over a literal that goja compiled, in a script that the host ran itself.
func (r *regExps) adopt(object *goja.Object, source goja.String) *pattern {
	var flags parse.Flags
	for i, get := range r.objects.stockFlags {
		if get != nil && ecma.Invoke(get, object).ToBoolean() {
			flags |= flagProperties[i].flag
		}
	}
	adopted := r.checkedPattern(source, flags)
	r.setPattern(object, adopted)
	return adopted
}

// stockSource undoes goja's spelling of a slash in a class as \u002f.
func stockSource(escaped goja.String) goja.String {
	const slash = `\u002f`
	var source goja.StringBuilder
	inClass := false
	for i := 0; i < escaped.Length(); i++ {
		switch c := escaped.CharAt(i); {
		case inClass && c == '\\' && escaped.Substring(i, min(i+len(slash), escaped.Length())).String() == slash:
			source.WriteRune('/')
			i += len(slash) - 1
		case c == '\\':
			source.WriteSubstring(escaped, i, min(i+2, escaped.Length()))
			i++
		default:
			inClass = c == '[' || inClass && c != ']'
			source.WriteSubstring(escaped, i, i+1)
		}
	}
	return source.String()
}

func (r *regExps) setLastIndex(object *goja.Object, value goja.Value) {
	if inside := gojafields.RegExpOf(object); inside == nil || !inside.SetLastIndex(value) {
		ecma.Must(object.Set("lastIndex", value))
	}
}

func lastIndex(object *goja.Object) int64 { return ecma.ToLength(ecma.Get(object, "lastIndex")) }
