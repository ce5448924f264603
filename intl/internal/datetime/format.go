// Package datetime writes dates and times as a locale does.
package datetime

import (
	"cmp"
	"strconv"
	"strings"
	"time"

	"github.com/cjs/cjs/intl/internal/calendar"
	"github.com/cjs/cjs/intl/internal/cldr"
	"github.com/cjs/cjs/intl/internal/number"
	"github.com/cjs/cjs/intl/internal/parts"
)

// A Format writes dates. It does not change once made.
type Format struct {
	Options
	records  string
	names    *cldr.DateNames
	patterns *cldr.DatePatterns
	matcher  *matcher
	calendar *calendar.Calendar
	digits   []string
	// pattern is the one chosen, of which parseSkeleton gives the resolved skeleton.
	pattern string
	tokens  []token
	// rematched says that the styles' pattern gave way to one of another hour cycle.
	rematched bool
}

// New makes a Format for the locale whose records have that name.
func New(records string, options Options) *Format {
	f := &Format{Options: options, records: records, names: cldr.Dates.Get(records), patterns: patternsOf(records, options.Calendar)}
	f.calendar, _ = calendar.Find(options.Calendar)
	f.digits = number.SystemDigits(options.NumberingSystem)
	f.matcher = &matcher{
		patterns:   f.patterns,
		glue:       cldr.GregorianDates.Get(records).Glue, // ICU's fallback, which most calendars take
		fieldNames: f.names.Fields,
		decimal:    number.Symbols(records, options.NumberingSystem).Decimal,
		candidates: candidatesOf(f.patterns),
	}
	f.pattern = f.choosePattern()
	f.tokens = tokenize(plainSpaces(f.pattern))
	f.useHebrewNumerals()
	return f
}

// plainSpaces undoes CLDR's narrow spaces, as V8 does for the sake of programs that parse dates.
func plainSpaces(text string) string { return strings.ReplaceAll(text, "\u202f", " ") }

// A moment is an instant as a Format's zone and calendar see it.
type moment struct {
	at                    time.Time // in the zone
	era, year, month, day int
	hour, minute, second  int
}

func (f *Format) moment(at time.Time) moment {
	m := moment{at: at.In(f.Zone.Location)}
	m.era, m.year, m.month, m.day = f.calendar.Fields(m.at)
	m.hour, m.minute, m.second = m.at.Clock()
	return m
}

// Text is the joined Parts.
func (f *Format) Text(at time.Time) string {
	m, text := f.moment(at), make([]byte, 0, 128)
	for _, t := range f.tokens {
		text = f.appendToken(text, t, f.tokens, &m)
	}
	return string(text)
}

// Parts writes an instant.
func (f *Format) Parts(at time.Time) []parts.Part { return f.partsWith(f.tokens, at) }

// partsWith writes an instant in any pattern.
func (f *Format) partsWith(pattern []token, at time.Time) []parts.Part {
	m, list, text := f.moment(at), make([]parts.Part, len(pattern)), make([]byte, 0, 64)
	for i, t := range pattern {
		if t.field() == fieldCount {
			list[i] = parts.Part{Type: parts.Literal, Value: t.text}
		} else {
			list[i] = parts.Part{Type: fieldInfo[t.field()].part, Value: string(f.appendToken(text, t, pattern, &m))}
		}
	}
	return list
}

func (f *Format) appendToken(text []byte, t token, pattern []token, m *moment) []byte {
	switch {
	case t.field() == fieldCount:
		return append(text, t.text...)
	case t.hebrew && m.number(t) > 0 && m.number(t) <= 9999:
		return append(text, hebrewNumeral(m.number(t))...)
	case t.numeric():
		return f.appendNumber(text, m.number(t), t.width)
	}
	return append(text, plainSpaces(f.name(t, pattern, m))...)
}

func (m *moment) number(t token) int {
	switch t.letter {
	case 'y', 'Y', 'u', 'r':
		if t.width == 2 {
			return m.year % 100
		}
		return m.year
	case 'M', 'L':
		return m.month
	case 'd':
		return m.day
	case 'h':
		return cmp.Or(m.hour%12, 12)
	case 'K':
		return m.hour % 12
	case 'H':
		return m.hour
	case 'k':
		return cmp.Or(m.hour, 24)
	case 'm':
		return m.minute
	case 's':
		return m.second
	case 'S':
		return m.at.Nanosecond() / [...]int{1e8, 1e7, 1e6}[t.width-1]
	}
	return int(m.at.Weekday()) + 1
}

func (f *Format) appendNumber(text []byte, n, width int) []byte {
	if n < 0 {
		text, n = append(text, number.Symbols(f.records, f.NumberingSystem).MinusSign...), -n
	}
	ascii := strconv.AppendInt(make([]byte, 0, 20), int64(n), 10)
	for range width - len(ascii) {
		text = append(text, f.digits[0]...)
	}
	for _, digit := range ascii {
		text = append(text, f.digits[digit-'0']...)
	}
	return text
}

func (f *Format) name(t token, pattern []token, m *moment) string {
	width := min(max(t.width-3, 0), 2)
	switch t.letter {
	case 'G':
		return f.patterns.Eras[width][m.era]
	case 'M':
		return f.patterns.Months[width][f.calendar.MonthName(m.year, m.month)]
	case 'L':
		return f.patterns.StandaloneMonths[width][f.calendar.MonthName(m.year, m.month)]
	case 'E', 'e':
		return f.names.Weekdays[width][m.at.Weekday()]
	case 'c':
		return f.names.StandaloneWeekdays[width][m.at.Weekday()]
	case 'a', 'b', 'B':
		return f.dayPeriod(t.letter, f.names.DayPeriods[width], pattern, m)
	}
	return f.Zone.Name(f.records, zoneStyle(t), m.at, f.digits...)
}

// dayPeriod never says midnight, which leaves open what day is meant.
func (f *Format) dayPeriod(letter byte, names map[string]string, pattern []token, m *moment) string {
	half := names[[...]string{"am", "pm"}[m.hour/12]]
	if letter == 'a' {
		return half
	}
	if f.names.HasNoon && m.looksLikeNoon(pattern) && names["noon"] != "" {
		return names["noon"]
	}
	if letter == 'b' {
		return half
	}
	return cmp.Or(names[f.names.PeriodOfHour[m.hour]], half)
}

func (m *moment) looksLikeNoon(pattern []token) bool {
	for _, t := range pattern {
		if t.letter == 'm' && m.minute != 0 || t.letter == 's' && m.second != 0 {
			return false
		}
	}
	return m.hour == 12
}
