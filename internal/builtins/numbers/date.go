package numbers

import (
	"cmp"
	"math"
	"time"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
)

var datePatches = ecma.NewPatches(ecma.Method("parse", 1, func(r *ecma.Realm, call goja.FunctionCall, _ ecma.Call) goja.Value {
	return r.VM.ToValue(parseDate(r.ToString(call.Argument(0)).String(), locationOf(r)))
}))

type ownLocation struct{ *time.Location }

// SetLocation has a runtime parse dates in a zone other than time.Local.
func SetLocation(r *ecma.Realm, location *time.Location) {
	ecma.State[ownLocation](r).Location = location
}

func locationOf(r *ecma.Realm) *time.Location {
	return cmp.Or(ecma.State[ownLocation](r).Location, time.Local)
}

func patchDate(r *ecma.Realm, class *goja.Object) {
	datePatches.Apply(r, class)
	r.ConvertArguments("Date", class, func(args []goja.Value) []goja.Value {
		if len(args) != 1 || goja.IsNumber(args[0]) || isObject(args[0]) && args[0].(*goja.Object).ClassName() == "Date" {
			return args
		}
		value := ToPrimitive(r, args[0], "default")
		if goja.IsString(value) {
			value = r.VM.ToValue(parseDate(value.String(), locationOf(r)))
		}
		return []goja.Value{value}
	})
}

// unset marks a field that the text has not given.
const unset = math.MinInt32

// dateFields is what has been read of a date.
type dateFields struct {
	calendar, clock []int // the numbers, in the order written
	namedMonth      int
	meridiem        int // 0 or 12
	iso             bool

	zoneSign, zoneHour, zoneMinute int
}

// parseDate returns milliseconds since 1970, or NaN.
func parseDate(text string, local *time.Location) float64 {
	p := dateParser{rest: text, dateFields: dateFields{
		calendar: make([]int, 0, 3), clock: make([]int, 0, 4), meridiem: unset, zoneSign: unset, zoneHour: unset, zoneMinute: unset,
	}}
	if p.advance(); !p.parse() {
		return math.NaN()
	}
	year, month, day, dayOK := p.day()
	sinceMidnight, timeOK := p.timeOfDay()
	if !dayOK || !timeOK || year < -1e6 || year > 1e6 {
		return math.NaN()
	}
	wall := time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC).Unix()*1000 + sinceMidnight
	offset := p.zoneOffset(wall, local)
	if instant := float64(wall - offset*1000); math.Abs(instant) <= 8.64e15 && max(offset, -offset) <= math.MaxInt32 {
		return instant
	}
	return math.NaN()
}

func (f *dateFields) day() (year, month, day int, ok bool) {
	numbers := [3]int{1, 1, 1}
	copy(numbers[:], f.calendar)
	switch yearFirst := f.iso || !isDay(numbers[0]); {
	case f.namedMonth != 0 && !isDay(numbers[0]):
		year, month, day = numbers[0], f.namedMonth, numbers[1]
	case f.namedMonth != 0:
		day, month, year = numbers[0], f.namedMonth, numbers[1]
	case yearFirst:
		year, month, day = numbers[0], numbers[1], numbers[2]
	default:
		month, day, year = numbers[0], numbers[1], numbers[2]
	}
	if !f.iso && year >= 0 && year < 100 {
		year = 1950 + (year+50)%100
	}
	return year, month, day, len(f.calendar) > 0 && isMonth(month) && isDay(day)
}

func isDay(n int) bool   { return n >= 1 && n <= 31 }
func isMonth(n int) bool { return n >= 1 && n <= 12 }

func (f *dateFields) timeOfDay() (milliseconds int64, ok bool) {
	var numbers [4]int
	copy(numbers[:], f.clock)
	hour, minute, second, millisecond := numbers[0], numbers[1], numbers[2], numbers[3]
	if f.meridiem != unset {
		if hour > 12 {
			return 0, false
		}
		hour = hour%12 + f.meridiem
	}
	ok = hour < 24 && minute < 60 && second < 60 && millisecond < 1000 || numbers == [4]int{24}
	return int64(((hour*60+minute)*60+second)*1000 + millisecond), ok
}

// zoneOffset is in seconds.
func (f *dateFields) zoneOffset(wall int64, local *time.Location) int64 {
	if f.zoneSign != unset {
		return int64(f.zoneSign) * int64(uint32(max(f.zoneHour, 0))*3600+uint32(max(f.zoneMinute, 0))*60)
	}
	return WallOffset(wall, local)
}

// WallOffset is a zone's offset in seconds, at a local time in milliseconds.
// A time that is skipped or repeated takes the offset from before the change.
func WallOffset(wall int64, local *time.Location) int64 {
	offsetAt := func(secondsEarlier int64) int64 {
		_, offset := time.UnixMilli(wall - secondsEarlier*1000).In(local).Zone()
		return int64(offset)
	}
	const day = 24 * 60 * 60
	before, after := offsetAt(day), offsetAt(-day)
	if offsetAt(before) != before && offsetAt(after) == after {
		return after
	}
	return before
}
