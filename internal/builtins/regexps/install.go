// Package regexps makes a runtime's RegExp use internal/regexp. goja's own matcher loses surrogates in
// classes, converts the whole subject for each match, sees no interrupt, and lacks the newer syntax.
//
// The objects stay goja's, and each is given our pattern. Every method has the specification's general
// form, and most have a direct one too, for as long as nothing that the general form reads is patched.
package regexps

import (
	"errors"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/internal/gojafields"
	"github.com/cjs/cjs/internal/regexp"
	"github.com/cjs/cjs/internal/regexp/parse"
	"github.com/cjs/cjs/internal/syntax"
)

// regExps is one runtime's RegExp.
type regExps struct {
	realm                  *ecma.Realm
	cache                  *Cache
	constructor, prototype *goja.Object
	arrayPrototype         *goja.Object // nil until the first match
	execFunction           goja.Value
	unpatched              gojafields.Snapshot

	objects  objects
	patterns recentPatterns
	matcher  regexp.Matcher
	last     lastMatch
	iterator iterators
}

// flagProperties is in the order that flags reads them.
var flagProperties = [...]struct {
	name string
	flag parse.Flags
}{
	{"hasIndices", parse.HasIndices}, {"global", parse.Global}, {"ignoreCase", parse.IgnoreCase}, {"multiline", parse.Multiline},
	{"dotAll", parse.DotAll}, {"unicode", parse.Unicode}, {"unicodeSets", parse.UnicodeSets}, {"sticky", parse.Sticky},
}

var literalHelper = ecma.NewHidden(syntax.RegExpHelper)

// Install replaces RegExp's methods, and supplies the helper that evaluates a literal.
func Install(realm *ecma.Realm, cache *Cache) {
	r := ecma.State[regExps](realm)
	r.realm, r.cache = realm, cache
	r.matcher.Poll = func() error { r.realm.Poll(); return nil }
	r.last.record(r.realm.ASCII(""), []int{0, 0})
	r.installConstructor()
	r.installPrototype()
	lastMatchPatches.Apply(realm, r.constructor)
	stringPatches.Apply(realm, r.realm.ASCII("").ToObject(r.realm.VM).Prototype())
	literalHelper.Set(r.realm.VM, r.realm.NewFunction("RegExp", 0, r.literal))
}

// KeepStock supplies only the helper, for a runtime that keeps goja's RegExp.
func KeepStock(realm *ecma.Realm, cache *Cache) {
	literalHelper.Set(realm.VM, realm.NewFunction("RegExp", 0, func(call goja.FunctionCall) goja.Value {
		program, err := cache.stockLiteral(keyOf(call.Arguments[0].(goja.String), parse.Flags(call.Arguments[1].ToInteger())))
		if refusal, ok := errors.AsType[*goja.CompilerSyntaxError](err); ok {
			panic(realm.SyntaxError(realm.String(refusal.Message + ", with goja's own RegExp (cjs.WithStockBuiltins)")))
		}
		ecma.Must(err)
		return realm.Evaluate(program)
	}))
}

func (r *regExps) installPrototype() {
	r.realm.Replace(r.prototype, "exec", 1, r.exec)
	r.realm.Replace(r.prototype, "test", 1, r.test)
	r.realm.Replace(r.prototype, "compile", 2, r.recompile)
	r.realm.Replace(r.prototype, "toString", 0, r.toString)
	r.realm.ReplaceSymbol(r.prototype, goja.SymMatch, 1, r.match)
	r.realm.ReplaceSymbol(r.prototype, goja.SymMatchAll, 1, r.matchAll)
	r.realm.ReplaceSymbol(r.prototype, goja.SymReplace, 2, r.replace)
	r.realm.ReplaceSymbol(r.prototype, goja.SymSearch, 1, r.search)
	r.realm.ReplaceSymbol(r.prototype, goja.SymSplit, 2, r.split)

	r.replaceGetter("source", r.source)
	r.replaceGetter("flags", r.flags)
	watched := append(make([]string, 0, len(flagProperties)+2), "exec", "flags")
	for _, property := range flagProperties {
		r.replaceGetter(property.name, r.flagGetter(property.name, property.flag))
		watched = append(watched, property.name)
	}
	r.execFunction = r.prototype.Get("exec")
	r.unpatched = gojafields.Remember(r.prototype, watched...)
}

func (r *regExps) replaceGetter(name string, get ecma.Call) {
	if stock := gojafields.Getter(r.prototype, name); stock == nil || gojafields.SwapCall(stock, get) == nil {
		r.realm.DefineGetter(r.prototype, name, get)
	}
}

// receiver returns a method's this, which must be an object.
func (r *regExps) receiver(call goja.FunctionCall, method string) *goja.Object {
	object, ok := call.This.(*goja.Object)
	if !ok {
		panic(r.incompatible(call.This, method))
	}
	return object
}

func (r *regExps) incompatible(this goja.Value, method string) *goja.Object {
	return r.realm.TypeError("Method RegExp.prototype.%s called on incompatible receiver %s", method, ecma.Describe(this))
}

// direct returns o's pattern if no script could tell a method's general form from its direct one, and otherwise nil.
func (r *regExps) direct(o *goja.Object) *pattern {
	if inside := gojafields.RegExpOf(o); inside != nil && inside.Plain(r.prototype) && r.unpatched.Holds() {
		return r.patternOf(o)
	}
	return nil
}
