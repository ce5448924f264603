package locale_test

import (
	"strings"
	"testing"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/internal/casetest/bare"
)

func TestWhatNeedsIntlIsRefused(t *testing.T) {
	for source, want := range map[string]string{
		`new Date(0).toLocaleDateString('de')`:                         "the locale 'de'",
		`new Date(0).toLocaleString('en', { timeZone: 'Asia/Tokyo' })`: "timeZone: 'Asia/Tokyo'",
		`[1].toLocaleString('en', { notation: 'compact' })`:            "notation: 'compact'",
		`new Uint8Array(1).toLocaleString(['fr'])`:                     "the locale 'fr'",
		`'a'.localeCompare('b', 'en', { caseFirst: 'upper' })`:         "caseFirst: 'upper'",
		`'🙂'.localeCompare('a')`:                                       "newer than its tables",
		`'i'.toLocaleUpperCase('tr')`:                                  "the locale 'tr'",
	} {
		got, err := bare.NewRuntime(t).RunString("try { " + source + " } catch (e) { e.code + ' ' + e.message }")
		if err != nil || !strings.HasPrefix(got.String(), "ERR_NO_INTL ") || !strings.Contains(got.String(), want) {
			t.Errorf("%s\n got %v, %v\nwant ERR_NO_INTL about %s", source, got, err, want)
		}
		if _, err := bare.NewRuntime(t, cjs.WithStockBuiltins()).RunString(source); err != nil {
			t.Errorf("%s: goja no longer ignores the arguments: %v", source, err)
		}
	}
}
