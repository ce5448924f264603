package datetime

import (
	"slices"
	"strings"
	"time"

	"github.com/cjs/cjs/intl/internal/cldr"
	"github.com/cjs/cjs/intl/internal/parts"
)

// A Range writes two instants, and says once what they share. It does not change once made.
type Range struct {
	format      *Format
	latestFirst bool
	// layouts are by the largest field that differs. There is none for a difference that is too small to show.
	layouts [fieldCount][]stretch
}

// A stretch is a piece of a pattern, for the start or the end of a range.
type stretch struct {
	tokens []token
	isEnd  bool
}

// A rangeBuilder makes layouts from patterns.
type rangeBuilder struct {
	*Format
	*cldr.Intervals
	latestFirst bool
}

// NewRange makes a Range that shows the same fields as f.
func NewRange(f *Format) *Range {
	b := rangeBuilder{Format: f, Intervals: intervalsOf(f.records, f.Calendar)}
	b.latestFirst = strings.Index(b.Fallback, "{1}") < strings.Index(b.Fallback, "{0}")
	whole := parseSkeleton(f.pattern)
	date, clock, plainDate, plainClock := splitSkeleton(withUsualHours(whole))

	known := intervals(b.Patterns)
	var found map[field]string
	if clock == "" {
		found = known.forDates(plainDate)
	} else {
		found = known.forTimes(plainClock)
	}
	r, single := &Range{format: f, latestFirst: b.latestFirst}, b.best(whole.String())
	for _, differs := range []field{eraField, yearField, monthField, dayField, dayPeriodField, hourField, minuteField, secondField, fractionField} {
		sameDay, pattern := differs > dayField, found[differs]
		switch {
		case pattern != "" && sameDay && date != "":
			r.layouts[differs] = b.interval(glue(b.Glue, b.best(date), pattern))
		case pattern != "":
			r.layouts[differs] = b.interval(pattern)
		case !sameDay && clock != "" && date == "":
			r.layouts[differs] = b.twice(b.best(withDateUpTo(min(differs, yearField), parseSkeleton(clock))))
		case !sameDay && clock != "" && found != nil && whole[differs].letter != differenceLetters[differs][0]:
			r.layouts[differs] = b.twice(b.best(withDateUpTo(differs, whole)))
		case !shows(single, differs):
		case sameDay && date != "" && clock != "":
			r.layouts[differs] = fill(b.Glue, b.twice(b.best(plainClock)), []stretch{{tokens: tokenize(b.best(plainDate))}})
		default:
			r.layouts[differs] = b.twice(single)
		}
	}
	return r
}

func intervalsOf(records, calendar string) *cldr.Intervals {
	kind, _, _ := strings.Cut(calendar, "-")
	if calendar == "gregory" || calendar == "iso8601" {
		kind = "gregorian"
	}
	all := *cldr.DateIntervals.Get(records)
	found, ok := all[kind]
	if !ok {
		found = all["generic"]
	}
	// Those who use a calendar daily leave out its era.
	if calendar == "persian" && strings.HasPrefix(records, "fa") || calendar == "buddhist" && records == "th" {
		found.Patterns = intervals(found.Patterns).withoutImpliedEras()
	}
	return &found
}

// withUsualHours leaves the hour's padding and its day period to the locale.
func withUsualHours(s skeleton) skeleton {
	if s[hourField].width == 0 {
		return s
	}
	s[hourField].width = 1
	if period := &s[dayPeriodField]; period.width == 3 || period.width == 4 {
		period.width = 3
	}
	return s
}

// withDateUpTo adds the day, and larger fields up to the one given.
func withDateUpTo(largest field, s skeleton) string {
	for f := largest; f <= dayField; f++ {
		if f != weekdayField && s[f].width == 0 {
			s[f] = token{letter: fieldInfo[f].letters[0], width: 1}
		}
	}
	return s.String()
}

func (b rangeBuilder) best(fields string) string {
	pattern := b.matcher.match(&request{skeleton: parseSkeleton(fields), localHourWidth: true})
	return withHourLetter(pattern, hourLetters[b.HourCycle])
}

func (b rangeBuilder) interval(pattern string) []stretch {
	first, second := splitInterval(pattern)
	return []stretch{{first, b.latestFirst}, {second, !b.latestFirst}}
}

// twice writes both instants in full.
func (b rangeBuilder) twice(pattern string) []stretch {
	tokens := tokenize(pattern)
	return fill(b.Fallback, []stretch{{tokens, false}}, []stretch{{tokens, true}})
}

// fill puts layouts in the places of {0} and {1}.
func fill(template string, layouts ...[]stretch) (filled []stretch) {
	for {
		text, rest, more := strings.Cut(template, "{")
		if text != "" {
			filled = append(filled, stretch{tokens: []token{{text: text}}})
		}
		if !more {
			return filled
		}
		filled, template = append(filled, layouts[rest[0]-'0']...), rest[2:]
	}
}

// Parts writes a range, or only its start if the end looks the same.
func (r *Range) Parts(start, end time.Time) []parts.Part {
	var list []parts.Part
	var letters []byte
	for _, s := range r.layouts[largestDifference(r.format.moment(start), r.format.moment(end))] {
		at := start
		if s.isEnd {
			at = end
		}
		for i, part := range r.format.partsWith(s.tokens, at) {
			part.Value = plainSpaces(part.Value)
			if last := len(list) - 1; last >= 0 && part.Type == parts.Literal && list[last].Type == parts.Literal {
				list[last].Value += part.Value
			} else {
				list, letters = append(list, part), append(letters, s.tokens[i].letter)
			}
		}
	}
	spans := repeatedSpans(letters)
	if spans[0].end == 0 {
		list = r.format.Parts(start)
	}
	if r.latestFirst {
		slices.Reverse(spans[:])
	}
	for i := range list {
		switch {
		case spans[0].has(i):
			list[i].Source = "startRange"
		case spans[1].has(i):
			list[i].Source = "endRange"
		default:
			list[i].Source = "shared"
		}
	}
	return list
}

// largestDifference returns zoneField if there is none.
func largestDifference(a, b moment) field {
	values := func(m moment) [zoneField]int {
		return [...]int{m.era, m.year, m.month, 0, m.day, m.hour / 12, m.hour, m.minute, m.second, m.at.Nanosecond()}
	}
	first, second := values(a), values(b)
	for f := range zoneField {
		if first[f] != second[f] {
			return f
		}
	}
	return zoneField
}

type span struct{ start, end int }

func (s span) has(i int) bool { return s.start <= i && i < s.end }

// repeatedSpans returns what covers the first use of each repeated letter, and what covers the second.
func repeatedSpans(letters []byte) [2]span {
	spans := [2]span{{len(letters), 0}, {len(letters), 0}}
	for i, letter := range letters {
		if gap := slices.Index(letters[i+1:], letter); letter != 0 && gap >= 0 {
			for which, at := range [...]int{i, i + 1 + gap} {
				spans[which] = span{min(spans[which].start, at), max(spans[which].end, at+1)}
			}
		}
	}
	return spans
}
