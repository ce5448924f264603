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

// A Unit writes distances in one unit, from "second" to "year". A distance is finite, and in the past if negative or -0.
type Unit struct {
	format *Format
	name   string
	names  cldr.RelativeUnit
}

// Unit reports false if there is none of that name.
func (f *Format) Unit(name string) (Unit, bool) {
	names, ok := f.units[name+"-"+f.options.Style]
	return Unit{f, name, names}, ok
}

// Parts writes a distance.
func (u Unit) Parts(distance float64) []parts.Part {
	amount := number.FromFloat(math.Abs(distance))
	before, after, hasNumber := strings.Cut(u.pattern(distance, amount), "{0}")
	list := literal(make([]parts.Part, 0, 4), before)
	if hasNumber {
		for _, part := range u.format.numbers.Parts(amount) {
			part.Unit = u.name
			list = append(list, part)
		}
	}
	return literal(list, after)
}

// Text is the joined Parts.
func (u Unit) Text(distance float64) string {
	amount := number.FromFloat(math.Abs(distance))
	before, after, hasNumber := strings.Cut(u.pattern(distance, amount), "{0}")
	if !hasNumber {
		return before
	}
	return before + u.format.numbers.Text(amount) + after
}

func (u Unit) pattern(distance float64, amount number.Decimal) string {
	if phrase := u.format.phrase(u.names, distance); phrase != "" {
		return phrase
	}
	patterns := u.names.Future
	if math.Signbit(distance) {
		patterns = u.names.Past
	}
	return patterns.For(u.format.rules.Select(u.format.numbers.Operands(amount)))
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
