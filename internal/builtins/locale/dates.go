package locale

import (
	"strconv"
	"strings"
	"time"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
)

const unsupportedForDates = "calendar numberingSystem hourCycle weekday era year month day dayPeriod hour minute second " +
	"fractionalSecondDigits timeZoneName dateStyle timeStyle"

func dateMethod(name string, withDate, withTime bool) ecma.Patch {
	method := "Date.prototype." + name
	return ecma.Method(name, 0, func(r *ecma.Realm, call goja.FunctionCall, _ ecma.Call) goja.Value {
		date, ok := call.This.(*goja.Object)
		if !ok || date.ClassName() != "Date" {
			panic(r.TypeError("Method %s called on incompatible receiver %s", method, ecma.Describe(call.This)))
		}
		moment, valid := date.Export().(time.Time)
		if !valid {
			return r.ASCII("Invalid Date")
		}
		q := newRequest(r, method, call.Argument(0), call.Argument(1), unsupportedForDates)
		if q.choice("timeZone", "UTC", "utc", "Etc/UTC", "GMT") != "" {
			moment = moment.UTC()
		}
		var parts []string
		if withDate {
			// Years count from 1 in both eras.
			parts = append(parts, moment.Format("1/2/")+strconv.Itoa(max(moment.Year(), 1-moment.Year())))
		}
		if withTime {
			layout := "3:04:05 PM"
			if hour12 := q.option("hour12"); hour12 != nil && !hour12.ToBoolean() {
				layout = "15:04:05"
			}
			parts = append(parts, moment.Format(layout))
		}
		return r.ASCII(strings.Join(parts, ", "))
	})
}
