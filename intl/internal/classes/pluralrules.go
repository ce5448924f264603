package classes

import (
	"math"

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
	c.addSupportedLocalesAmong(func(tag string) bool { return plural.Owner(tag) != "" })
	c.method("resolvedOptions", 0, func(self *pluralRules, _ goja.FunctionCall) goja.Value {
		o, counts := self.options, self.options.Digits
		counts.Priority = "auto" // so that significant digits hide the fraction digits, as in Node
		return newRecord(r).text("locale", self.locale).text("type", self.kind).
			text("notation", o.Notation).text("compactDisplay", o.CompactDisplay).digitCounts(counts).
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
	p := &pluralRules{}
	p.locale, p.records = pluralLocale(r, requested)
	p.kind = o.choice("type", "cardinal", "cardinal", "ordinal")
	p.options.Notation = o.choice("notation", "standard", "standard", "scientific", "engineering", "compact")
	if display := o.choice("compactDisplay", "short", "short", "long"); p.options.Notation == "compact" {
		p.options.CompactDisplay = display
	}
	p.options.Digits = digitOptions(o, 0, 3, p.options.Notation)
	// A language that has only its rules here rounds as English does, which matters to compact notation alone.
	p.numbers = number.New(locale.Resolve([]string{p.locale}, "en").Records, p.options)
	if p.kind == "ordinal" {
		p.rules = plural.Ordinal(p.records)
	} else {
		p.rules = plural.Cardinal(p.records)
	}
	return p
}

// pluralLocale is ResolveLocale among the locales that have rules. The default locale's tag stays whole, as in Node.
func pluralLocale(r *ecma.Realm, requested []string) (tag, records string) {
	for _, candidate := range requested {
		if owner := plural.Owner(candidate); owner != "" {
			return owner, owner
		}
	}
	fallback := resolveLocale(r, nil)
	return fallback.Base, fallback.Records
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
