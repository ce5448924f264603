// Package plural chooses a number's plural category by CLDR's rules.
package plural

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cjs/cjs/intl/internal/cldr"
)

// Other is the category that every language has, for the numbers that no rule matches.
const Other = "other"

// Rules are a locale's cardinal or ordinal rules.
type Rules struct{ rules []rule }

type rule struct {
	category  string
	condition condition
}

// Owner returns the locale whose rules a canonical tag has, which is nearly always its language, or "" if it has none.
// That is also the name of its records.
func Owner(tag string) string {
	for ; tag != ""; tag = tag[:max(0, strings.LastIndexByte(tag, '-'))] {
		if rules := cldr.Plurals.Get(tag); rules != nil {
			return rules.Owner
		}
	}
	return ""
}

// Cardinal returns the rules for amounts. records names the locale in the tables of package cldr.
func Cardinal(records string) *Rules { return compile(cldr.Plurals.Get(records).Cardinal) }

// Ordinal returns the rules for ranks.
func Ordinal(records string) *Rules { return compile(cldr.Plurals.Get(records).Ordinal) }

func compile(conditions map[string]string) *Rules {
	compiled := &Rules{}
	// ICU tries them alphabetically, which matters where two match, as for 1E-3 in French.
	for _, category := range [...]string{"few", "many", "one", "two", "zero"} {
		if text, ok := conditions[category]; ok {
			compiled.rules = append(compiled.rules, rule{category, parseCondition(text)})
		}
	}
	return compiled
}

// Select returns a number's category.
func (r *Rules) Select(number Operands) string {
	for _, rule := range r.rules {
		if rule.condition.holds(number) {
			return rule.category
		}
	}
	return Other
}

// Categories lists what Select can return, from "zero" to "other".
func (r *Rules) Categories() []string {
	return slices.DeleteFunc([]string{"zero", "one", "two", "few", "many", Other}, func(category string) bool {
		return category != Other && !slices.ContainsFunc(r.rules, func(own rule) bool { return own.category == category })
	})
}

// Range returns the category of a range, given those of its ends.
func Range(records, start, end string) string {
	return cmp.Or(cldr.Plurals.Get(records).Ranges[start][end], Other)
}
