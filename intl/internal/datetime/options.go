package datetime

import (
	"slices"
	"strings"

	"github.com/cjs/cjs/intl/internal/cldr"
	"github.com/cjs/cjs/intl/internal/zone"
)

// Styles are the values of dateStyle and timeStyle.
var Styles = []string{"full", "long", "medium", "short"}

// Options have the names and values of Intl.DateTimeFormat's, already checked.
type Options struct {
	Calendar, NumberingSystem string
	Zone                      *zone.Zone
	HourCycle                 string
	// TagHourCycle is the locale's hc key, if it has one. The time styles then come from skeletons.
	TagHourCycle string
	// Either the styles or the components are empty.
	DateStyle, TimeStyle string
	Components
}

// Components say which fields show, and how.
type Components struct {
	Weekday, Era, Year, Month, Day, DayPeriod, Hour, Minute, Second string
	FractionalSecondDigits                                          int
	TimeZoneName                                                    string
}

var (
	hourLetters = map[string]byte{"h11": 'K', "h12": 'h', "h23": 'H', "h24": 'k'}
	// forms has the value of a component's option for each width of its field.
	forms      = []string{"", "numeric", "2-digit", "short", "long", "narrow"}
	zoneFields = map[string]string{"short": "z", "long": "zzzz", "shortOffset": "O", "longOffset": "OOOO", "shortGeneric": "v", "longGeneric": "vvvv"}
)

// DefaultHourCycle is the one that a locale's region prefers.
func DefaultHourCycle(records string) string {
	return map[string]string{"K": "h11", "h": "h12", "H": "h23", "k": "h24"}[cldr.Dates.Get(records).Hour]
}

func (c Components) skeleton(hour byte) string {
	run := func(letter byte, form string) string {
		return token{letter: letter, width: slices.Index(forms, form)}.String()
	}
	period := run('B', c.DayPeriod)
	if c.DayPeriod == "short" {
		period = "B"
	}
	return run('E', c.Weekday) + run('G', c.Era) + run('y', c.Year) + run('M', c.Month) + run('d', c.Day) + period +
		run(hour, c.Hour) + run('m', c.Minute) + run('s', c.Second) + strings.Repeat("S", c.FractionalSecondDigits) + zoneFields[c.TimeZoneName]
}

// Components are those of the chosen pattern, which may differ from what was asked for.
// Like V8, it also takes letters in the pattern's text for fields.
func (f *Format) Components() Components {
	first := func(fields string) token {
		for field := range strings.FieldsSeq(fields) {
			if strings.Contains(f.pattern, field) {
				return token{letter: field[0], width: len(field)}
			}
		}
		return token{}
	}
	form := func(fields string) string {
		t := first(fields)
		if t.numeric() {
			return forms[t.width]
		}
		return forms[max(t.width, 3)]
	}
	c := Components{
		Weekday: form("EEEEE EEEE E ccccc cccc ccc"), Era: form("GGGGG GGGG GGG"), Year: form("yy y"),
		Month: form("MMMMM MMMM MMM MM M LLLLL LLLL LLL LL L"), Day: form("dd d"), DayPeriod: form("BBBBB bbbbb BBBB bbbb B b"),
		Hour: form("HH H hh h kk k KK K"), Minute: form("mm m"), Second: form("ss s"),
		FractionalSecondDigits: min(strings.Count(f.pattern, "S"), 3),
	}
	if t := first("zzzz z OOOO O vvvv v"); t.width > 0 {
		c.TimeZoneName = zoneStyle(t)
	}
	return c
}

// zoneStyle is the value of timeZoneName for a zone's field.
func zoneStyle(t token) string {
	styles := [2]string{"short", "long"}
	switch t.letter {
	case 'O':
		styles = [2]string{"shortOffset", "longOffset"}
	case 'v':
		styles = [2]string{"shortGeneric", "longGeneric"}
	}
	return styles[min(t.width/4, 1)]
}

func (f *Format) choosePattern() string {
	hour := hourLetters[f.HourCycle]
	if f.DateStyle == "" && f.TimeStyle == "" {
		return withHourLetter(f.matcher.best(f.skeleton(hour)), hour)
	}
	date, time := slices.Index(Styles, f.DateStyle), slices.Index(Styles, f.TimeStyle)
	if time < 0 {
		return f.patterns.Date[date]
	}
	pattern := f.patterns.Time[time]
	if letter := hourLetters[f.TagHourCycle]; letter != 0 {
		skeleton := parseSkeleton(string(rune(letter)) + [...]string{"mmsszzzz", "mmssz", "mmss", "mm"}[time])
		pattern = withHourLetter(f.matcher.match(&request{skeleton: skeleton, localHourWidth: true}), letter)
	}
	if date >= 0 {
		pattern = glue(f.matcher.glue[date], f.patterns.Date[date], pattern)
	}
	skeleton := parseSkeleton(pattern)
	if skeleton[hourField].letter == hour {
		return pattern
	}
	skeleton[hourField].letter, skeleton[dayPeriodField], f.rematched = hour, token{}, true
	return withHourLetter(f.matcher.best(skeleton.String()), hour)
}
