package number

import (
	"math"
	"testing"

	"github.com/cjs/cjs/intl/internal/parts"
)

func TestRoundingModes(t *testing.T) {
	values := []string{"-2.5", "-0.04", "0.5", "1.5", "2.51", "9.5"}
	for mode, want := range map[string][]string{
		"ceil":       {"-2", "-0", "1", "2", "3", "10"},
		"floor":      {"-3", "-1", "0", "1", "2", "9"},
		"expand":     {"-3", "-1", "1", "2", "3", "10"},
		"trunc":      {"-2", "-0", "0", "1", "2", "9"},
		"halfCeil":   {"-2", "-0", "1", "2", "3", "10"},
		"halfFloor":  {"-3", "-0", "0", "1", "3", "9"},
		"halfExpand": {"-3", "-0", "1", "2", "3", "10"},
		"halfTrunc":  {"-2", "-0", "0", "1", "3", "9"},
		"halfEven":   {"-2", "-0", "0", "2", "3", "10"},
	} {
		format := New("en", Options{Digits: Digits{Mode: mode}})
		for i, value := range values {
			if got := format.Text(FromText(value)); got != want[i] {
				t.Errorf("%s of %s is %s, want %s", mode, value, got, want[i])
			}
		}
	}
}

func TestText(t *testing.T) {
	cents := Digits{MinimumFraction: 2, MaximumFraction: 2}
	short := Digits{MinimumSignificant: 1, MaximumSignificant: 2, Priority: "morePrecision"}
	for _, c := range []struct {
		locale  string
		options Options
		value   Decimal
		want    string
	}{
		{"en", Options{Digits: cents}, FromFloat(1.005), "1.01"},
		{"en", Options{Digits: cents}, FromText("12345678901234567890.125"), "12,345,678,901,234,567,890.13"},
		{"en", Options{}, FromText(" 0x1f\n"), "31"},
		{"en", Options{}, FromText("1_000"), "NaN"},
		{"en", Options{}, FromText("-1e99999999999999999999"), "-∞"},
		{"en", Options{SignDisplay: "exceptZero"}, FromFloat(math.Copysign(0, -1)), "0"},
		{"en", Options{Digits: Digits{MinimumFraction: 2, MaximumFraction: 2, Increment: 5}}, FromFloat(1.075), "1.10"},
		{"en", Options{Digits: short, Notation: "compact"}, FromFloat(999999), "1M"},
		{"en", Options{Notation: "engineering"}, FromFloat(0.012), "12E-3"},
		{"en", Options{Digits: cents, Style: "currency", Currency: "CHF", CurrencySign: "accounting"}, FromFloat(-5), "(CHF\u00a05.00)"},
		{"en", Options{Style: "unit", Unit: "byte-per-acre", UnitDisplay: "long"}, FromFloat(2), "2 bytes per acre"},
		{"fr", Options{Digits: short, Notation: "compact", CompactDisplay: "long"}, FromFloat(1000), "mille"},
		{"es", Options{}, FromFloat(1234), "1234"},
		{"hi", Options{NumberingSystem: "deva"}, FromFloat(1234567), "१२,३४,५६७"},
	} {
		format := New(c.locale, c.options)
		if got, joined := format.Text(c.value), parts.Join(format.Parts(c.value)); got != c.want || joined != c.want {
			t.Errorf("%s %+v: got %q, and %q in parts, want %q", c.locale, c.options, got, joined, c.want)
		}
	}
}

func TestRanges(t *testing.T) {
	for _, c := range []struct {
		options  Options
		from, to float64
		want     string
	}{
		{Options{Style: "currency", Currency: "USD"}, 3, 5, "$3 – $5"},
		{Options{Style: "currency", Currency: "USD"}, 2.9, 3.1, "~$3"},
		{Options{Style: "unit", Unit: "meter", UnitDisplay: "long"}, 1, 2, "1–2 meters"},
	} {
		if got := parts.Join(New("en", c.options).Ranges().Parts(FromFloat(c.from), FromFloat(c.to))); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func BenchmarkText(b *testing.B) {
	format := New("de", Options{Digits: Digits{MinimumFraction: 2, MaximumFraction: 2}, Style: "currency", Currency: "EUR"})
	for n := 0.0; b.Loop(); n += 1.37 {
		format.Text(FromFloat(n))
	}
}
