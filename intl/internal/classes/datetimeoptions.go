package classes

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/intl/internal/calendar"
	"github.com/cjs/cjs/intl/internal/datetime"
	"github.com/cjs/cjs/intl/internal/locale"
	"github.com/cjs/cjs/intl/internal/zone"
)

type dateTimeFormat struct {
	*datetime.Format
	tag    string
	ranges *datetime.Range // made on first use
}

// dateHalves says whether the date, the time or both are meant.
type dateHalves int

const (
	dateOnly dateHalves = iota
	timeOnly
	dateAndTime
)

// A dateRequest is all that decides a dateTimeFormat. Its options are as given, not yet resolved.
type dateRequest struct {
	locales string // joined by spaces
	hour12  string // "true", "false" or ""
	datetime.Options
}

// dateTimeFormats are those that a runtime has made lately.
type dateTimeFormats map[dateRequest]*dateTimeFormat

const maxDateTimeFormats = 64

var dateHourCycles = []string{"h11", "h12", "h23", "h24"}

func isTwelveHour(cycle string) bool { return cycle == "h11" || cycle == "h12" }

// newDateTimeFormat is CreateDateTimeFormat.
func newDateTimeFormat(r *ecma.Realm, owner string, call goja.FunctionCall, required, defaults dateHalves) *dateTimeFormat {
	q := dateRequest{locales: strings.Join(localeList(r, call.Argument(0)), " ")}
	q.read(coercedOptions(r, owner, call.Argument(1)))
	q.addDefaults(r, required, defaults)
	made := ecma.State[dateTimeFormats](r)
	f := (*made)[q]
	if f == nil {
		if *made == nil || len(*made) == maxDateTimeFormats {
			*made = dateTimeFormats{}
		}
		f = q.resolve(r)
		(*made)[q] = f
	}
	return f
}

func (q *dateRequest) read(o options) {
	o.matcher()
	q.Calendar, q.NumberingSystem = o.keyValue("calendar"), o.keyValue("numberingSystem")
	if on, given := o.flag("hour12"); given {
		q.hour12 = strconv.FormatBool(on)
	}
	q.HourCycle = o.choice("hourCycle", "", dateHourCycles...)
	q.Zone = ecma.State[Defaults](o.realm).TimeZone
	if name, given := o.text("timeZone"); given {
		if q.Zone, _ = zone.Find(name); q.Zone == nil {
			panic(o.realm.RangeError("Invalid time zone specified: %s", name))
		}
	}
	named := func(name string) string { return o.choice(name, "", "narrow", "short", "long") }
	numeric := func(name string) string { return o.choice(name, "", "2-digit", "numeric") }
	q.Weekday, q.Era, q.Year = named("weekday"), named("era"), numeric("year")
	q.Month = o.choice("month", "", "2-digit", "numeric", "narrow", "short", "long")
	q.Day, q.DayPeriod = numeric("day"), named("dayPeriod")
	q.Hour, q.Minute, q.Second = numeric("hour"), numeric("minute"), numeric("second")
	q.FractionalSecondDigits = o.number("fractionalSecondDigits", 1, 3, 0)
	q.TimeZoneName = o.choice("timeZoneName", "", "short", "long", "shortOffset", "longOffset", "shortGeneric", "longGeneric")
	o.choice("formatMatcher", "", "basic", "best fit")
	q.DateStyle, q.TimeStyle = o.choice("dateStyle", "", datetime.Styles...), o.choice("timeStyle", "", datetime.Styles...)
}

func (q *dateRequest) addDefaults(r *ecma.Realm, required, defaults dateHalves) {
	if q.DateStyle != "" || q.TimeStyle != "" {
		switch {
		case q.Components != datetime.Components{}:
			panic(r.TypeError("Invalid option : option"))
		case required == dateOnly && q.TimeStyle != "":
			panic(r.TypeError("Invalid option : timeStyle"))
		case required == timeOnly && q.DateStyle != "":
			panic(r.TypeError("Invalid option : dateStyle"))
		}
		return
	}
	hasDate := cmp.Or(q.Weekday, q.Year, q.Month, q.Day) != ""
	hasTime := cmp.Or(q.DayPeriod, q.Hour, q.Minute, q.Second) != "" || q.FractionalSecondDigits > 0
	if hasDate && required != timeOnly || hasTime && required != dateOnly {
		return
	}
	if defaults != timeOnly {
		q.Year, q.Month, q.Day = "numeric", "numeric", "numeric"
	}
	if defaults != dateOnly {
		q.Hour, q.Minute, q.Second = "numeric", "numeric", "numeric"
	}
}

func (q *dateRequest) resolve(r *ecma.Realm) *dateTimeFormat {
	tags := strings.Fields(q.locales)
	keys := []locale.Key{
		{Name: "ca", Option: q.Calendar, Supports: func(_, id string) bool { _, ok := calendar.Find(id); return ok }},
		{Name: "hc", Supports: func(_, cycle string) bool { return slices.Contains(dateHourCycles, cycle) }},
		numberingKey(q.NumberingSystem),
	}
	resolved, o := resolveLocale(r, tags, keys...), q.Options
	o.Calendar, o.NumberingSystem = cmp.Or(resolved.Values["ca"], calendar.Default(resolved.Base)), numberingSystem(resolved)
	o.TagHourCycle = resolved.Values["hc"]
	o.HourCycle = q.hourCycle(resolved)
	// An option displaces the tag's key, unless an hour shows and they agree.
	agree := o.TagHourCycle == o.HourCycle && (o.Hour != "" || o.TimeStyle != "")
	if o.TagHourCycle != "" && (q.hour12 != "" || q.HourCycle != "") && !agree {
		resolved.Tag = resolveLocale(r, tags, keys[0], keys[2]).Tag
	}
	return &dateTimeFormat{Format: datetime.New(resolved.Records, o), tag: resolved.Tag}
}

func (q *dateRequest) hourCycle(resolved locale.Resolved) string {
	usual := cmp.Or(resolved.Values["hc"], datetime.DefaultHourCycle(resolved.Records))
	switch {
	case q.hour12 == "":
		return cmp.Or(q.HourCycle, usual)
	case isTwelveHour(usual) == (q.hour12 == "true"):
		return usual
	case q.hour12 == "false":
		return "h23"
	case strings.HasSuffix(resolved.Base, "-JP"):
		return "h11"
	}
	return "h12"
}
