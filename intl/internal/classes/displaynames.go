package classes

import (
	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/intl/internal/displayname"
)

type displayNames struct {
	*displayname.Names
	locale string
}

var displayNamesClass = definition[displayNames]{name: "DisplayNames", length: 2, create: newDisplayNames, members: func(c *class[displayNames]) {
	r := c.realm
	c.addSupportedLocalesOf()
	c.method("resolvedOptions", 0, func(self displayNames, _ goja.FunctionCall) goja.Value {
		return newRecord(r).text("locale", self.locale).text("style", self.Style).text("type", self.Type).
			text("fallback", self.Fallback).text("languageDisplay", self.LanguageDisplay).Object
	})
	c.method("of", 1, func(self displayNames, call goja.FunctionCall) goja.Value {
		code := r.ToString(call.Argument(0)).String()
		if !self.Accepts(code) {
			panic(r.RangeError("invalid_argument"))
		}
		if self.Type == "language" {
			code = canonicalTag(r, r.ASCII(code))
		}
		if name := self.Of(code); name != "" {
			return r.String(name)
		}
		return goja.Undefined()
	})
}}

func newDisplayNames(r *ecma.Realm, call goja.FunctionCall) displayNames {
	requested := localeList(r, call.Argument(0))
	o := strictOptions(r, "Intl.DisplayNames", call.Argument(1))
	o.matcher()
	chosen := displayname.Options{
		Style: o.choice("style", "long", "narrow", "short", "long"),
		Type:  o.choice("type", "", "language", "region", "script", "currency", "calendar", "dateTimeField"),
	}
	if chosen.Type == "" {
		panic(r.TypeError("invalid_argument"))
	}
	chosen.Fallback = o.choice("fallback", "code", "code", "none")
	if display := o.choice("languageDisplay", "dialect", "dialect", "standard"); chosen.Type == "language" {
		chosen.LanguageDisplay = display
	}
	resolved := resolveLocale(r, requested)
	return displayNames{displayname.New(resolved.Records, chosen), resolved.Tag}
}
