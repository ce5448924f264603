// Package calendar turns days into the eras, years, months and days of each calendar, as ICU does.
package calendar

import (
	"slices"
	"time"

	"golang.org/x/text/language"
)

// A Calendar is a way of counting days.
type Calendar struct {
	// ID is as in language tags, such as "gregory".
	ID string

	fromDay func(day int) (era, year, month, dayOfMonth int) // day counts from 1970
}

var calendars = []*Calendar{
	{"buddhist", buddhist},
	{"gregory", gregorian},
	{"hebrew", hebrew},
	{"islamic-civil", tabularIslamic(hijra)},
	{"islamic-tbla", tabularIslamic(hijra - 1)},
	{"iso8601", gregorian},
	{"persian", persian},
}

// Find returns the calendar that has an ID.
func Find(id string) (*Calendar, bool) {
	at := slices.IndexFunc(calendars, func(c *Calendar) bool { return c.ID == id })
	if at < 0 {
		return nil, false
	}
	return calendars[at], true
}

// IDs lists the calendars in order.
func IDs() (ids []string) {
	for _, c := range calendars {
		ids = append(ids, c.ID)
	}
	return ids
}

// Default returns the ID of the calendar that is usual in a locale's region.
func Default(tag string) string {
	switch region, _ := language.Make(tag).Region(); region.String() {
	case "TH":
		return "buddhist"
	case "AF", "IR":
		return "persian"
	}
	return "gregory"
}

// Fields returns the date in at's own location. Eras have CLDR's numbers, so BC is 0. Months count from 1.
func (c *Calendar) Fields(at time.Time) (era, year, month, day int) {
	_, offset := at.Zone()
	return c.fromDay(int(floorDiv(at.Unix()+int64(offset), secondsPerDay)))
}

const secondsPerDay = 24 * 60 * 60

func floorDiv[T int | int64](a, b T) T {
	if a%b < 0 {
		return a/b - 1
	}
	return a / b
}
