package number

import (
	"maps"
	"slices"
	"strings"

	"github.com/cjs/cjs/intl/internal/cldr"
)

func facts() *cldr.NumberFacts { return cldr.Numbering.Get(cldr.Global) }

// Systems lists the numbering systems in order.
func Systems() []string { return slices.Sorted(maps.Keys(facts().Digits)) }

// HasSystem reports whether there is a numbering system of that name.
func HasSystem(name string) bool { return facts().Digits[name] != "" }

// SystemDigits returns the digits 0 to 9 of a numbering system.
func SystemDigits(name string) []string { return strings.Split(facts().Digits[name], "") }

// DefaultSystem names a locale's numbering system.
func DefaultSystem(records string) string { return cldr.Numbers.Get(records).DefaultSystem }

// Symbols returns a locale's separators and signs for a numbering system.
func Symbols(records, system string) cldr.NumberSymbols { return stylesOf(records, system).Symbols }

func stylesOf(records, system string) cldr.NumberStyles {
	systems := cldr.Numbers.Get(records).Systems
	styles, ok := systems[system]
	if ok {
		return styles
	}
	// CLDR's root has entries for these two systems, which its JSON leaves out.
	styles = systems["latn"]
	switch system {
	case "arab":
		styles.Symbols = cldr.NumberSymbols{
			Decimal: "٫", Group: "٬", PercentSign: "٪\u061c", PlusSign: "\u061c+", MinusSign: "\u061c-",
			ApproximatelySign: "~", Exponential: "اس", Infinity: "∞", NaN: "NaN", TimeSeparator: ":",
		}
		styles.Percent, styles.Currency = "#,##0%", "#,##0.00\u00a0¤"
	case "arabext":
		styles.Symbols = cldr.NumberSymbols{
			Decimal: "٫", Group: "٬", PercentSign: "٪", PlusSign: "\u200e+\u200e", MinusSign: "\u200e-\u200e",
			ApproximatelySign: "~", Exponential: "×۱۰^", Infinity: "∞", NaN: "NaN", TimeSeparator: "٫",
		}
	}
	return styles
}
