package classes

import (
	"math"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/intl/internal/locale"
	"github.com/cjs/cjs/intl/internal/number"
	"github.com/cjs/cjs/intl/internal/plural"
)

type pluralRules struct {
	locale, records, kind string
	options               number.Options
	numbers               *number.Format
	rules                 *plural.Rules
}

var pluralRulesClass = definition[*pluralRules]{name: "PluralRules", create: newPluralRules, members: func(c *class[*pluralRules]) {
	r := c.realm
	c.addSupportedLocalesOf()
	c.method("resolvedOptions", 0, func(self *pluralRules, _ goja.FunctionCall) goja.Value {
		o := self.options
		return newRecord(r).text("locale", self.locale).text("type", self.kind).
			text("notation", o.Notation).text("compactDisplay", o.CompactDisplay).digitCounts(o.Digits).
			value("pluralCategories", stringArray(r, self.rules.Categories())).rounding(o.Digits).Object
	})
	c.method("select", 1, func(self *pluralRules, call goja.FunctionCall) goja.Value {
		return r.ASCII(self.category(call.Argument(0).ToNumber().ToFloat()))
	})
	c.method("selectRange", 2, func(self *pluralRules, call goja.FunctionCall) goja.Value {
		return r.ASCII(self.rangeCategory(r, call))
	})
}}

func newPluralRules(r *ecma.Realm, call goja.FunctionCall) *pluralRules {
	requested := localeList(r, call.Argument(0))
	o := coercedOptions(r, "Intl.PluralRules", call.Argument(1))
	o.matcher()
	resolved := resolveLocale(r, requested)
	p := &pluralRules{locale: pluralLocale(resolved, requested), records: resolved.Records}
	p.kind = o.choice("type", "cardinal", "cardinal", "ordinal")
	p.options.Notation = o.choice("notation", "standard", "standard", "scientific", "engineering", "compact")
	if display := o.choice("compactDisplay", "short", "short", "long"); p.options.Notation == "compact" {
		p.options.CompactDisplay = display
	}
	p.options.Digits = digitOptions(o, 0, 3, p.options.Notation)
	p.numbers = number.New(p.records, p.options)
	if p.kind == "ordinal" {
		p.rules = plural.Ordinal(p.records)
	} else {
		p.rules = plural.Cardinal(p.records)
	}
	return p
}

// pluralLocale names the locale that the rules belong to, which is nearly always a bare language.
// The default locale stays whole, as in Node.
func pluralLocale(resolved locale.Resolved, requested []string) string {
	for _, owner := range []string{"pt-PT", "kok-Latn"} {
		if resolved.Base == owner {
			return owner
		}
	}
	language, _, _ := strings.Cut(resolved.Base, "-")
	if slices.ContainsFunc(requested, func(tag string) bool { return strings.HasPrefix(tag+"-", language+"-") }) {
		return language
	}
	return resolved.Base
}

func (p *pluralRules) category(n float64) string {
	amount := number.FromFloat(n)
	if !amount.IsFinite() {
		return plural.Other
	}
	return p.rules.Select(p.numbers.Operands(amount))
}

func (p *pluralRules) rangeCategory(r *ecma.Realm, call goja.FunctionCall) string {
	names := [2]string{"startRange", "endRange"}
	for i, name := range names {
		if goja.IsUndefined(call.Argument(i)) {
			panic(r.TypeError("Invalid %s : undefined", name))
		}
	}
	ends := [2]float64{call.Argument(0).ToNumber().ToFloat(), call.Argument(1).ToNumber().ToFloat()}
	for i, name := range names {
		if math.IsNaN(ends[i]) {
			panic(r.RangeError("Invalid %s : NaN", name))
		}
	}
	return plural.Range(p.records, p.category(ends[0]), p.category(ends[1]))
}
