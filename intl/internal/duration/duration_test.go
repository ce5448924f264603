package duration

import (
	"testing"

	"github.com/cjs/cjs/intl/internal/parts"
)

func TestValid(t *testing.T) {
	for d, want := range map[Duration]bool{
		{Days: 1, Hours: -1}:                    false,
		{Years: 1<<32 - 1}:                      true,
		{Years: -1 << 32}:                       false,
		{Seconds: 1<<53 - 1, Milliseconds: 999}: true,
		{Seconds: 1<<53 - 1, Milliseconds: 1e3}: false,
	} {
		if d.Valid() != want {
			t.Errorf("Valid of %v is %t", d, !want)
		}
	}
}

func TestDecimalsAreExact(t *testing.T) {
	o := Options{Style: "short", FractionalDigits: -1}
	o.Units[Microseconds].Style, o.Units[Nanoseconds].Style = "short", Fractional
	for unit := range Microseconds {
		o.Units[unit].Style = "short"
	}
	const want = "1,180,591,620,717,411,303,424.001 μs"
	if got := parts.Join(New("en", o).Parts(&Duration{Microseconds: 1 << 70, Nanoseconds: 1})); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
