// Package relative writes a distance in time, such as "in 3 days" or "yesterday".
package relative

import (
	"math"
	"strings"

	"github.com/cjs/cjs/intl/internal/cldr"
	"github.com/cjs/cjs/intl/internal/number"
	"github.com/cjs/cjs/intl/internal/parts"
	"github.com/cjs/cjs/intl/internal/plural"
)

// Options have the names and values of Intl.RelativeTimeFormat's, already checked.
type Options struct{ Style, Numeric, NumberingSystem string }

// A Format does not change once made.
type Format struct {
	options Options
	units   map[string]cldr.RelativeUnit
	numbers *number.Format
	rules   *plural.Rules
}

// New makes a Format for the locale whose records have that name.
func New(records string, o Options) *Format {
	numbers := number.New(records, number.Options{NumberingSystem: o.NumberingSystem, Digits: number.Digits{MaximumFraction: 3, Mode: "halfEven"}})
	return &Format{o, *cldr.RelativeTimes.Get(records), numbers, plural.Cardinal(records)}
}

// Parts writes a finite distance, which is in the past if it is negative or -0.
// It reports false if unit is not one from "second" to "year".
func (f *Format) Parts(distance float64, unit string) ([]parts.Part, bool) {
	names, ok := f.units[unit+"-"+f.options.Style]
	if !ok {
		return nil, false
	}
	if phrase := f.phrase(names, distance); phrase != "" {
		return literal(nil, phrase), true
	}
	patterns, amount := names.Future, number.FromFloat(math.Abs(distance))
	if math.Signbit(distance) {
		patterns = names.Past
	}
	before, after, hasNumber := strings.Cut(patterns.For(f.rules.Select(f.numbers.Operands(amount))), "{0}")
	list := literal(make([]parts.Part, 0, 4), before)
	if hasNumber {
		for _, part := range f.numbers.Parts(amount) {
			part.Unit = unit
			list = append(list, part)
		}
	}
	return literal(list, after), true
}

// phrase returns a word such as "tomorrow", or "". As in ICU, the distance need only be right to two decimals.
func (f *Format) phrase(names cldr.RelativeUnit, distance float64) string {
	hundredths := math.Round(distance * 100)
	if f.options.Numeric != "auto" || math.Abs(hundredths) > 200 || int(hundredths)%100 != 0 {
		return ""
	}
	return names.Named[int(hundredths)/100]
}

func literal(list []parts.Part, text string) []parts.Part {
	if text == "" {
		return list
	}
	return append(list, parts.Part{Type: parts.Literal, Value: text})
}
