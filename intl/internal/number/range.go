package number

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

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
	bothZero := from.isZero() && to.isZero()
	if sameAffixes && (start.rounded == end.rounded || bothZero) {
		return attribute(r.approximate.Parts(from), span{}, span{})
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
	list := slices.Concat(first, appendField(nil, parts.Literal, between), second)
	// As in ICU, the offset leaves out a space that is put after a currency.
	offset := width(before)
	if shared {
		list = start.affixes.wrap(list)
		offset += width(parts.Join(start.affixes.prefix))
	}
	if f.names != nil {
		name := f.name(plural.Range(f.records, start.category, end.category))
		list = name.wrap(list)
		offset += width(parts.Join(name.prefix))
	}
	list = appendField(append(appendField(nil, parts.Literal, before), list...), parts.Literal, after)
	left := span{offset, offset + width(parts.Join(first))}
	offset = left.to + width(between)
	return attribute(joinLiterals(list), left, span{offset, offset + width(parts.Join(second))})
}

// A span is a stretch of the result, in characters.
type span struct{ from, to int }

func (s span) contains(inner span) bool { return s.from <= inner.from && inner.to <= s.to }

func width(text string) int { return utf8.RuneCountInString(text) }

// attribute says which end of the range each part lies in.
func attribute(list []parts.Part, start, end span) []parts.Part {
	var at span
	for i := range list {
		switch at = (span{at.to, at.to + width(list[i].Value)}); {
		case start.contains(at):
			list[i].Source = "startRange"
		case end.contains(at):
			list[i].Source = "endRange"
		default:
			list[i].Source = "shared"
		}
	}
	return list
}
