package number

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cjs/cjs/intl/internal/cldr"
)

// Currencies lists the common currencies' codes in order.
func Currencies() []string { return slices.Clone(facts().Currencies) }

// CurrencyDigits is how many fraction digits a currency has.
func CurrencyDigits(code string) int {
	if digits, ok := facts().CurrencyDigits[code]; ok {
		return digits
	}
	return 2
}

// Currency returns what a locale calls a currency. Any field may be empty.
func Currency(records, code string) cldr.Currency { return (*cldr.Currencies.Get(records))[code] }

// Units lists the simple units in order.
func Units() []string { return slices.Clone(facts().Units) }

// IsUnit reports whether name is a simple unit, or two joined by "-per-".
func IsUnit(name string) bool {
	above, below, compound := strings.Cut(name, "-per-")
	return slices.Contains(facts().Units, above) && (!compound || slices.Contains(facts().Units, below))
}

func currencySymbol(currency cldr.Currency, code, display string) string {
	switch display {
	case "code":
		return code
	case "narrowSymbol":
		return cmp.Or(currency.Narrow, currency.Symbol, code)
	}
	return cmp.Or(currency.Symbol, code)
}

func currencyNamePatterns(currency cldr.Currency, code string, joiners cldr.ByCount) cldr.ByCount {
	patterns := cldr.ByCount{}
	for _, count := range []string{"zero", "one", "two", "few", "many", "other"} {
		name := cmp.Or(currency.Counted.For(count), currency.Name, code)
		patterns[count] = strings.Replace(cmp.Or(joiners.For(count), "{0} {1}"), "{1}", name, 1)
	}
	return patterns
}

func unitPatterns(records, name, display string) cldr.ByCount {
	width := (*cldr.Units.Get(records))[cmp.Or(display, "short")]
	if unit, ok := width.Units[name]; ok {
		return unit.Counted
	}
	above, below, _ := strings.Cut(name, "-per-")
	per := width.Units[below].Per
	if per == "" {
		divisor := strings.TrimSpace(strings.Replace(width.Units[below].Counted.For("one"), "{0}", "", 1))
		per = strings.Replace(width.Per, "{1}", divisor, 1)
	}
	patterns := cldr.ByCount{}
	for count, pattern := range width.Units[above].Counted {
		patterns[count] = strings.Replace(per, "{0}", pattern, 1)
	}
	return patterns
}
