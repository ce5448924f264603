package bind_test

import (
	"testing"
	"time"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/bind"
)

type twentyFields struct {
	ID, Age, Visits, Rank, Year                 int
	Created, Updated                            int64
	Name, Email, Street, City, Country, Comment string
	Score, Balance, Latitude, Longitude         float64
	Active, Admin, Verified                     bool
}

// BenchmarkRoundTrip hands a struct to a script that reads every field, and takes back a copy or the same object.
// The metric is its time over that of ToValue and ExportTo, each at its best of many batches.
func BenchmarkRoundTrip(b *testing.B) {
	c := newConverter(b)
	vm := c.Runtime()
	want := twentyFields{1, 42, 1000, 7, 2026, 1e12, 2e12, "Ada", "ada@example.com", "1 Long Street, Flat 2", "London", "UK", "", 0.5, 12.25, 51.5, -0.12, true, false, true}
	const names = "{ID, Age, Visits, Rank, Year, Created, Updated, Name, Email, Street, City, Country, Comment, Score, Balance, Latitude, Longitude, Active, Admin, Verified}"
	for _, script := range []struct{ name, source string }{
		{"copied", "(" + names + ") => (" + names + ")"},
		{"returned", "o => { const " + names + " = o; return o }"},
	} {
		read, _ := goja.AssertFunction(c.eval(script.source))
		ours := func() (got twentyFields, err error) {
			value, err := bind.Value(c.Loader, want)
			if err == nil {
				value, err = read(goja.Undefined(), value)
			}
			if err != nil {
				return got, err
			}
			return bind.Decode[twentyFields](c.Loader, value)
		}
		stock := func() (got twentyFields, err error) {
			value, err := read(goja.Undefined(), vm.ToValue(want))
			if err == nil {
				err = vm.ExportTo(value, &got)
			}
			return got, err
		}
		b.Run(script.name, func(b *testing.B) {
			best := [2]time.Duration{time.Hour, time.Hour}
			for b.Loop() {
				for i, trip := range [...]func() (twentyFields, error){ours, stock} {
					start := time.Now()
					for range 100 {
						if got, err := trip(); err != nil || got != want {
							b.Fatal(got, err)
						}
					}
					best[i] = min(best[i], time.Since(start))
				}
			}
			b.ReportMetric(float64(best[0].Nanoseconds())/100, "ns/op")
			b.ReportMetric(float64(best[0])/float64(best[1]), "x-goja")
		})
	}
}
