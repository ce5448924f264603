package classes

import (
	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/intl/internal/locale"
)

// localeList is CanonicalizeLocaleList.
func localeList(r *ecma.Realm, value goja.Value) (tags []string) {
	if goja.IsUndefined(value) {
		return nil
	}
	if goja.IsString(value) {
		return []string{value.String()}
	}
	list := value.ToObject(r.VM)
	for i := range ecma.ToLength(ecma.Get(list, "length")) {
		tags = append(tags, r.ToString(ecma.GetIndex(list, i)).String())
	}
	return tags
}

// resolveLocale is ResolveLocale, with the runtime's default.
func resolveLocale(r *ecma.Realm, requested []string, keys ...locale.Key) locale.Resolved {
	return locale.Resolve(requested, ecma.State[Defaults](r).Locale, keys...)
}

// addSupportedLocalesOf gives a constructor that method.
func (c *class[T]) addSupportedLocalesOf() {
	r := c.realm
	ecma.Define(c.constructor, "supportedLocalesOf", r.NewFunction("supportedLocalesOf", 1, func(call goja.FunctionCall) goja.Value {
		return stringArray(r, localeList(r, call.Argument(0)))
	}))
}
