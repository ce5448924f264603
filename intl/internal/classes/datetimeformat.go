package classes

import (
	"math"
	"time"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
)

var dateTimeFormatClass = definition[*dateTimeFormat]{
	name:     "DateTimeFormat",
	callable: true,
	create: func(r *ecma.Realm, call goja.FunctionCall) *dateTimeFormat {
		return newDateTimeFormat(r, "Intl.DateTimeFormat", call, dateAndTime, dateOnly)
	},
	members: func(c *class[*dateTimeFormat]) {
		r := c.realm
		c.addSupportedLocalesOf()
		c.method("resolvedOptions", 0, func(f *dateTimeFormat, _ goja.FunctionCall) goja.Value { return f.resolvedOptions(r) })
		c.method("formatToParts", 1, func(f *dateTimeFormat, call goja.FunctionCall) goja.Value {
			return partsArray(r, f.Parts(instantOrNow(r, call.Argument(0))))
		})
		c.boundMethod("format", 1, func(f *dateTimeFormat, call goja.FunctionCall) goja.Value {
			return r.String(f.Text(instantOrNow(r, call.Argument(0))))
		})
		addDateRangeMethods(c)
	},
}

func instantOrNow(r *ecma.Realm, value goja.Value) time.Time {
	if goja.IsUndefined(value) {
		return time.Now()
	}
	return clippedInstant(r, value.ToNumber().ToFloat())
}

// clippedInstant is TimeClip, but throws where that gives NaN.
func clippedInstant(r *ecma.Realm, milliseconds float64) time.Time {
	if math.IsNaN(milliseconds) || math.Abs(milliseconds) > 8.64e15 {
		panic(r.RangeError("Invalid time value"))
	}
	return time.UnixMilli(int64(milliseconds))
}

func (f *dateTimeFormat) resolvedOptions(r *ecma.Realm) goja.Value {
	o := newRecord(r).text("locale", f.tag).text("calendar", f.Calendar).text("numberingSystem", f.NumberingSystem).text("timeZone", f.Zone.ID)
	if f.Hour != "" || f.TimeStyle != "" {
		o.text("hourCycle", f.HourCycle).flag("hour12", isTwelveHour(f.HourCycle))
	}
	if f.DateStyle != "" || f.TimeStyle != "" {
		return o.text("dateStyle", f.DateStyle).text("timeStyle", f.TimeStyle).Object
	}
	c := f.Components()
	o.text("weekday", c.Weekday).text("era", c.Era).text("year", c.Year).text("month", c.Month).text("day", c.Day)
	o.text("dayPeriod", c.DayPeriod).text("hour", c.Hour).text("minute", c.Minute).text("second", c.Second)
	if c.FractionalSecondDigits > 0 {
		o.number("fractionalSecondDigits", c.FractionalSecondDigits)
	}
	return o.text("timeZoneName", c.TimeZoneName).Object
}

var dateMethods = ecma.NewPatches(
	dateMethod("toLocaleString", dateAndTime, dateAndTime),
	dateMethod("toLocaleDateString", dateOnly, dateOnly),
	dateMethod("toLocaleTimeString", timeOnly, timeOnly),
)

func dateMethod(name string, required, defaults dateHalves) ecma.Patch {
	method := "Date.prototype." + name
	return ecma.Method(name, 0, func(r *ecma.Realm, call goja.FunctionCall, _ ecma.Call) goja.Value {
		date, ok := call.This.(*goja.Object)
		if !ok || date.ClassName() != "Date" {
			panic(r.TypeError("Method %s called on incompatible receiver %s", method, ecma.Describe(call.This)))
		}
		at, valid := date.Export().(time.Time)
		if !valid {
			return r.ASCII("Invalid Date")
		}
		return r.String(newDateTimeFormat(r, method, call, required, defaults).Text(at))
	})
}

func installDateMethods(r *ecma.Realm) {
	if date := r.Global("Date"); date != nil {
		dateMethods.Apply(r, ecma.Get(date, "prototype").ToObject(r.VM))
	}
}
