package localtime

import (
	"math"
	"time"
)

func (c *clock) dateAndTime(at time.Time) string { return c.date(at) + " " + c.timeOfDay(at) }

func (*clock) date(at time.Time) string {
	return at.Format("Mon Jan 02 2006")
}

func (c *clock) timeOfDay(at time.Time) string {
	return at.Format("15:04:05 GMT-0700") + " (" + c.zone.PresentName(c.records(), c.zone.IsDaylight(equivalent(at.UTC()))) + ")"
}

// equivalent moves a time outside 1970 to 2038 into a year that has the same weekdays, as V8 does to choose a zone's name.
func equivalent(at time.Time) time.Time {
	if at.Unix() >= 0 && at.Unix() <= math.MaxInt32 {
		return at
	}
	newYear, recent := time.Date(at.Year(), 1, 1, 0, 0, 0, 0, time.UTC), 1967
	if newYear.AddDate(1, 0, -1).YearDay() == 366 {
		recent = 1956
	}
	recent += int(newYear.Weekday()) * 12 % 28
	return at.AddDate(2008+(recent+3*28-2008)%28-at.Year(), 0, 0)
}
