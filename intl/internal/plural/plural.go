// Package plural chooses a number's plural category by CLDR's rules.
package plural

import (
	"cmp"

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

// Cardinal returns the rules for amounts. records names the locale in the tables of package cldr.
func Cardinal(records string) *Rules { return compile(cldr.Plurals.Get(records).Cardinal) }

// Ordinal returns the rules for ranks.
func Ordinal(records string) *Rules { return compile(cldr.Plurals.Get(records).Ordinal) }

func compile(conditions map[string]string) *Rules {
	compiled := &Rules{}
	for _, category := range [...]string{"zero", "one", "two", "few", "many"} {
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
	categories := make([]string, 0, len(r.rules)+1)
	for _, rule := range r.rules {
		categories = append(categories, rule.category)
	}
	return append(categories, Other)
}

// Range returns the category of a range, given those of its ends.
func Range(records, start, end string) string {
	return cmp.Or(cldr.Plurals.Get(records).Ranges[start][end], Other)
}
