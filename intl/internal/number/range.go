package number

import (
	"slices"
	"strings"
	"unicode"

	"github.com/cjs/cjs/intl/internal/parts"
	"github.com/cjs/cjs/intl/internal/plural"
)

// A RangeFormat writes ranges of numbers.
type RangeFormat struct {
	exact, approximate *Format
	pattern            string
}

// Ranges makes a RangeFormat with f's locale and options.
func (f *Format) Ranges() *RangeFormat {
	return &RangeFormat{f, newFormat(f.records, f.options, true), stylesOf(f.records, f.options.NumberingSystem).Range}
}

// Parts writes a range, or one approximate number if both ends look alike.
func (r *RangeFormat) Parts(from, to Decimal) []parts.Part {
	f := r.exact
	start, end := f.layOut(f.scale(from)), f.layOut(f.scale(to))
	sameAffixes := start.affixes.equal(end.affixes)
	if sameAffixes && start.rounded == end.rounded {
		return joinLiterals(attribute(r.approximate.Parts(from), "shared"))
	}
	// Affixes of one character are short enough to repeat.
	shared := sameAffixes && start.affixes.length() > 1
	first, second := f.appendNumber(nil, start.rounded), f.appendNumber(nil, end.rounded)
	before, rest, _ := strings.Cut(r.pattern, "{0}")
	between, after, _ := strings.Cut(rest, "{1}")
	if !shared {
		first, second = start.affixes.wrap(first), end.affixes.wrap(second)
	}
	if f.showsExponent() && start.kind == finite || !shared && start.affixes.length() > 0 {
		if !unicode.Is(unicode.Pattern_White_Space, firstRune(between)) {
			between = " " + between
		}
		if !unicode.Is(unicode.Pattern_White_Space, lastRune(between)) {
			between += " "
		}
	}
	list := slices.Concat(attribute(first, "startRange"), appendField(nil, parts.Literal, between), attribute(second, "endRange"))
	if shared {
		list = start.affixes.wrap(list)
	}
	if f.names != nil {
		list = f.named(list, plural.Range(f.records, start.category, end.category))
	}
	list = appendField(append(appendField(nil, parts.Literal, before), list...), parts.Literal, after)
	return joinLiterals(attribute(list, "shared"))
}

// attribute gives source to the parts that have none.
func attribute(list []parts.Part, source string) []parts.Part {
	for i := range list {
		if list[i].Source == "" {
			list[i].Source = source
		}
	}
	return list
}
