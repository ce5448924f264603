package classes

import (
	"slices"
	"strconv"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/intl/internal/locale"
)

var getCanonicalLocales = ecma.Method("getCanonicalLocales", 1, func(r *ecma.Realm, call goja.FunctionCall, _ ecma.Call) goja.Value {
	return stringArray(r, localeList(r, call.Argument(0)))
})

// hasProperty is the in operator, which goja does not offer to Go.
var hasProperty = ecma.Program(`(object, key) => key in object`)

// localeList is CanonicalizeLocaleList.
func localeList(r *ecma.Realm, value goja.Value) (tags []string) {
	if goja.IsUndefined(value) {
		return nil
	}
	if goja.IsString(value) {
		return []string{canonicalTag(r, value)}
	}
	if tag, ok := heldTag(r, value); ok {
		return []string{tag}
	}
	if goja.IsNull(value) {
		panic(r.TypeError("Cannot convert undefined or null to object"))
	}
	list, has, seen := value.ToObject(r.VM), ecma.Callable(r.Evaluate(hasProperty())), map[string]bool{}
	for i := range ecma.ToLength(ecma.Get(list, "length")) {
		r.Poll()
		if !ecma.Invoke(has, goja.Undefined(), list, r.ASCII(strconv.FormatInt(i, 10))).ToBoolean() {
			continue
		}
		if tag := canonicalTag(r, ecma.GetIndex(list, i)); !seen[tag] {
			tags, seen[tag] = append(tags, tag), true
		}
	}
	return tags
}

func canonicalTag(r *ecma.Realm, value goja.Value) string {
	if _, isObject := value.(*goja.Object); !isObject && !goja.IsString(value) {
		panic(r.TypeError("Language ID should be string or object."))
	}
	if tag, ok := heldTag(r, value); ok {
		return tag
	}
	text, last := r.ToString(value).String(), ecma.State[lastTag](r)
	if last.canonical == "" || text != last.text {
		tag, ok := locale.Canonicalize(text)
		if !ok {
			panic(r.RangeError("Invalid language tag: %s", text))
		}
		*last = lastTag{text, tag}
	}
	return last.canonical
}

// lastTag spares a loop of toLocaleString or localeCompare from parsing its tag each time.
type lastTag struct{ text, canonical string }

// lastMade is the formatter for the latest arguments that no script can see being read: one tag or none, and no options.
type lastMade[T any] struct {
	locales   goja.Value
	formatter T
}

func (l *lastMade[T]) serves(locales, options goja.Value) bool {
	return l.locales != nil && goja.IsUndefined(options) && l.locales.StrictEquals(locales)
}

func (l *lastMade[T]) keep(locales, options goja.Value, formatter T) {
	if goja.IsUndefined(options) && (goja.IsUndefined(locales) || goja.IsString(locales)) {
		*l = lastMade[T]{locales, formatter}
	}
}

// heldTag returns the tag of an Intl.Locale.
func heldTag(r *ecma.Realm, value goja.Value) (string, bool) {
	if slot := ecma.State[class[locale.Tag]](r).slot; slot != nil {
		if tag, ok := slot.Get(value); ok {
			return tag.String(), true
		}
	}
	return "", false
}

// resolveLocale is ResolveLocale, with the runtime's default.
func resolveLocale(r *ecma.Realm, requested []string, keys ...locale.Key) locale.Resolved {
	return locale.Resolve(requested, ecma.State[Defaults](r).Locale, keys...)
}

// addSupportedLocalesOf gives a constructor that method.
func (c *class[T]) addSupportedLocalesOf() { c.addSupportedLocalesAmong(locale.Supported) }

// addSupportedLocalesAmong is addSupportedLocalesOf for a class that has fewer locales.
func (c *class[T]) addSupportedLocalesAmong(supported func(tag string) bool) {
	r := c.realm
	ecma.Define(c.constructor, "supportedLocalesOf", r.NewFunction("supportedLocalesOf", 1, func(call goja.FunctionCall) goja.Value {
		requested := localeList(r, call.Argument(0))
		coercedOptions(r, "Intl."+c.name+".supportedLocalesOf", call.Argument(1)).matcher()
		return stringArray(r, slices.DeleteFunc(requested, func(tag string) bool { return !supported(tag) }))
	}))
}
