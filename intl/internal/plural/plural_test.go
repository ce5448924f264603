package plural_test

import (
	"strings"
	"testing"

	"github.com/cjs/cjs/intl/internal/plural"
)

func TestSelect(t *testing.T) {
	for _, c := range []struct {
		rules    func(string) *plural.Rules
		locale   string
		number   string
		exponent int
		want     string
	}{
		{plural.Cardinal, "en", "1", 0, "one"},
		{plural.Cardinal, "en", "1.0", 0, "other"},
		{plural.Cardinal, "ru", "22", 0, "few"},
		{plural.Cardinal, "ru", "112", 0, "many"},
		{plural.Cardinal, "ar", "103", 0, "few"},
		{plural.Cardinal, "ar", "3.5", 0, "other"},
		{plural.Cardinal, "hr", "0.21", 0, "one"},
		{plural.Cardinal, "is", "0.10", 0, "one"},
		{plural.Cardinal, "fr", "1500000", 0, "other"},
		{plural.Cardinal, "fr", "1500000", 6, "many"},
		{plural.Cardinal, "fr", "0.001", -3, "many"},
		{plural.Cardinal, "gv", "20", 0, "few"},
		{plural.Cardinal, "pt-AO", "0", 0, "one"},
		{plural.Cardinal, "pt-PT", "0", 0, "other"},
		{plural.Ordinal, "en", "23", 0, "few"},
		{plural.Ordinal, "en", "13", 0, "other"},
	} {
		integer, fraction, _ := strings.Cut(c.number, ".")
		if got := c.rules(c.locale).Select(plural.Operands{Integer: integer, Fraction: fraction, Exponent: c.exponent}); got != c.want {
			t.Errorf("%s with exponent %d in %s is %q, want %q", c.number, c.exponent, c.locale, got, c.want)
		}
	}
}

func TestRange(t *testing.T) {
	if got := plural.Range("sl", "few", "one"); got != "few" {
		t.Errorf("few to one in Slovenian is %q, want few", got)
	}
}
