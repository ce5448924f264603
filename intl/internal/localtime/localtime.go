// Package localtime gives a runtime's Date a time zone of its own. goja's follows time.Local, which all runtimes share.
package localtime

import (
	"math"
	"time"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/builtins/numbers"
	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/internal/gojafields"
	"github.com/cjs/cjs/intl/internal/zone"
)

// A clock is a runtime's local time.
type clock struct {
	zone             *zone.Zone
	records          func() string
	getTime, setTime ecma.Call
}

// Install has Date's local methods follow z. records names the locale of the zone's name in toString.
func Install(r *ecma.Realm, z *zone.Zone, records func() string) {
	class := r.Global("Date")
	if class == nil {
		return
	}
	c, prototype := ecma.State[clock](r), ecma.Get(class, "prototype").ToObject(r.VM)
	*c = clock{z, records, ecma.Callable(prototype.Get("getTime")), ecma.Callable(prototype.Get("setTime"))}
	patches.Apply(r, prototype)
	numbers.SetLocation(r, z.Location)
	r.ConvertArguments("Date", class, func(args []goja.Value) []goja.Value {
		if len(args) < 2 {
			return args
		}
		wall := fields{day: 1}
		wall.read(args, year, millisecond)
		wall[year] = fullYear(wall[year])
		return []goja.Value{r.VM.ToValue(c.instant(wall))}
	})
	gojafields.SwapCall(class, func(goja.FunctionCall) goja.Value {
		now, _ := c.read(r.Construct(class))
		return r.String(c.dateAndTime(now))
	})
}

var patches = ecma.NewPatches(
	text("toString", (*clock).dateAndTime), text("toDateString", (*clock).date), text("toTimeString", (*clock).timeOfDay),
	getter("getFullYear", time.Time.Year), getter("getMonth", func(t time.Time) int { return int(t.Month()) - 1 }),
	getter("getDate", time.Time.Day), getter("getDay", func(t time.Time) int { return int(t.Weekday()) }),
	getter("getHours", time.Time.Hour), getter("getMinutes", time.Time.Minute), getter("getSeconds", time.Time.Second),
	getter("getYear", func(t time.Time) int { return t.Year() - 1900 }),
	getter("getTimezoneOffset", func(t time.Time) int { _, offset := t.Zone(); return -offset / 60 }),
	setter("setYear", year, year), setter("setFullYear", year, day), setter("setMonth", month, day), setter("setDate", day, day),
	setter("setHours", hour, millisecond), setter("setMinutes", minute, millisecond),
	setter("setSeconds", second, millisecond), setter("setMilliseconds", millisecond, millisecond),
)

// read returns a Date's local time, unless it is invalid or no Date.
func (c *clock) read(this goja.Value) (at time.Time, valid bool) {
	if !isDate(this) {
		return at, false
	}
	milliseconds := c.getTime(goja.FunctionCall{This: this}).ToFloat()
	if math.IsNaN(milliseconds) {
		return at, false
	}
	return time.UnixMilli(int64(milliseconds)).In(c.zone.Location), true
}

func isDate(value goja.Value) bool {
	object, ok := value.(*goja.Object)
	return ok && object.ClassName() == "Date"
}

// reader leaves invalid dates and wrong receivers to goja, since no zone is involved.
func reader(name string, result func(r *ecma.Realm, c *clock, at time.Time) goja.Value) ecma.Patch {
	return ecma.Method(name, 0, func(r *ecma.Realm, call goja.FunctionCall, stock ecma.Call) goja.Value {
		c := ecma.State[clock](r)
		if at, valid := c.read(call.This); valid {
			return result(r, c, at)
		}
		return stock(call)
	})
}

func getter(name string, get func(time.Time) int) ecma.Patch {
	return reader(name, func(r *ecma.Realm, _ *clock, at time.Time) goja.Value { return r.Int(get(at)) })
}

func text(name string, format func(*clock, time.Time) string) ecma.Patch {
	return reader(name, func(r *ecma.Realm, c *clock, at time.Time) goja.Value { return r.String(format(c, at)) })
}

func setter(name string, first, last int) ecma.Patch {
	return ecma.Method(name, last-first+1, func(r *ecma.Realm, call goja.FunctionCall, stock ecma.Call) goja.Value {
		if !isDate(call.This) {
			return stock(call)
		}
		c, wall := ecma.State[clock](r), fields{year: 1970, day: 1}
		at, valid := c.read(call.This)
		if valid {
			wall = fieldsOf(at)
		}
		if wall.read(call.Arguments, first, last); !valid && first != year {
			return goja.NaN()
		}
		if name == "setYear" {
			wall[year] = fullYear(wall[year])
		}
		return ecma.Invoke(c.setTime, call.This, r.VM.ToValue(c.instant(wall)))
	})
}
