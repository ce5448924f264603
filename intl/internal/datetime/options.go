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
func (f *Format) Components() (c Components) {
	targets := [fieldCount + 1]*string{
		eraField: &c.Era, yearField: &c.Year, monthField: &c.Month, weekdayField: &c.Weekday, dayField: &c.Day,
		dayPeriodField: &c.DayPeriod, hourField: &c.Hour, minuteField: &c.Minute, secondField: &c.Second,
	}
	for _, t := range f.tokens {
		switch target := targets[t.field()]; {
		case t.field() == fractionField:
			c.FractionalSecondDigits = t.width
		case t.field() == zoneField:
			c.TimeZoneName = zoneStyle(t)
		case target == nil || t.letter == 'a':
		case t.numeric():
			*target = forms[min(t.width, 2)]
		default:
			*target = forms[min(max(t.width, 3), 5)]
		}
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
		return withHourLetter(f.matcher.best(f.Options.skeleton(hour)), hour)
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
		pattern = glue(f.patterns.Glue[date], f.patterns.Date[date], pattern)
	}
	skeleton := parseSkeleton(pattern)
	if skeleton[hourField].letter == hour {
		return pattern
	}
	skeleton[hourField].letter, skeleton[dayPeriodField] = hour, token{}
	return withHourLetter(f.matcher.best(skeleton.String()), hour)
}
