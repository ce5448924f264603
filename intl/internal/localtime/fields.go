package localtime

import (
	"math"
	"time"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/builtins/numbers"
)

const (
	year = iota
	month
	day
	hour
	minute
	second
	millisecond
)

// fields is a time on the wall clock. Each is whole or not finite, and may be out of its range.
type fields [millisecond + 1]float64

func fieldsOf(at time.Time) fields {
	y, m, d := at.Date()
	h, minutes, s := at.Clock()
	return fields{float64(y), float64(m - 1), float64(d), float64(h), float64(minutes), float64(s), float64(at.Nanosecond() / 1e6)}
}

// read takes the fields from first to last out of arguments. Only the first is required.
func (f *fields) read(arguments []goja.Value, first, last int) {
	f[first] = math.NaN()
	for i, argument := range arguments[:min(len(arguments), last-first+1)] {
		f[first+i] = math.Trunc(argument.ToNumber().ToFloat())
	}
}

func fullYear(year float64) float64 {
	if year >= 0 && year <= 99 {
		return 1900 + year
	}
	return year
}

// instant returns milliseconds since 1970, or NaN. The caller clips it to Date's range.
func (c *clock) instant(f fields) float64 {
	const msPerDay = 864e5
	if !(math.Abs(f[year]) <= 1e6 && math.Abs(f[month]) <= 1e7) {
		return math.NaN()
	}
	firstOfMonth := time.Date(int(f[year]), time.Month(f[month]+1), 1, 0, 0, 0, 0, time.UTC).Unix() / 86400
	// The conversions round each product, which some processors would fuse with the sum.
	sinceMidnight := float64(f[hour]*36e5) + float64(f[minute]*6e4) + float64(f[second]*1e3) + f[millisecond]
	wall := float64((float64(firstOfMonth)+f[day]-1)*msPerDay) + sinceMidnight
	if !(math.Abs(wall) <= 8.64e15+msPerDay) {
		return math.NaN()
	}
	return float64(int64(wall) - numbers.WallOffset(int64(wall), c.zone.Location)*1000)
}
