package intl_test

import (
	"testing"
	"time"
)

// These are differences that docs/intl.md lists. When one closes, remove it here and there.
func TestKnownGapsStillDiffer(t *testing.T) {
	loader := withDefaults(t)
	for _, gap := range []struct{ name, source, ours, nodes string }{
		{"a locale that is not modern", `new Intl.NumberFormat('mt').resolvedOptions().locale`, "en-US", "mt"},
		{"a script that is not modern", `new Intl.NumberFormat('uz-Cyrl').resolvedOptions().locale`, "uz", "uz-Cyrl"},
		{"POSIX", `(1234.5).toLocaleString('en-US-u-va-posix')`, "1,234.5", "1234.5"},
		{"variants", `new Intl.Locale('de-1996').variants`, "1996", "undefined"},
		{"subdivisions", `new Intl.Locale('en-u-sd-gbsct').getHourCycles()`, "h23", "h12"},
		{"collations of a foreign script", `new Intl.Locale('de-Arab').getCollations()`, "emoji,eor,phonebk", "emoji,eor"},
		{"fewer calendars", `Intl.supportedValuesOf('calendar').includes('japanese')`, "false", "true"},
		{"fewer collations", `Intl.supportedValuesOf('collation').includes('zhuyin')`, "false", "true"},
		{"a calendar that is absent", `new Intl.DateTimeFormat('en', { calendar: 'roc' }).resolvedOptions().calendar`, "gregory", "roc"},
		{"Buddhist eras", `new Date(0).toLocaleDateString('ru-u-ca-buddhist', { era: 'long', year: 'numeric' })`, "2513 г. BE", "2513 г. буддийская эра"},
		{"Persian months", `new Date(0).toLocaleDateString('ru-u-ca-persian', { month: 'long' })`, "Dey", "дей"},
		{"Persian days", `new Date(Date.UTC(2124, 5)).toLocaleDateString('en-u-ca-persian')`, "3/11/1503 AP", "3/12/1503 AP"},
		{"the year of the week", `new Date(Date.UTC(2024, 11, 30)).toLocaleDateString('gd', { year: 'numeric', month: 'short' })`, "Dùbh 2024", "Dùbh 2025"},
		{"iso8601 months", `new Date(0).toLocaleDateString('en-u-ca-iso8601', { month: 'long' })`, "January", ""},
		{"separators in fr-ML", `new Date(0).toLocaleString('fr-ML', { weekday: 'long', hour: 'numeric' })`, "jeudi, 00 h", "jeudi 00 h"},
		{"currency names in en-NL", `(2).toLocaleString('en-NL', { style: 'currency', currency: 'EUR', currencyDisplay: 'name' })`, "2.00 euros", "€2.00 euros"},
		{"arab digits in nb", `(-1234.5).toLocaleString('nb-u-nu-arab')`, "\u061c-١٬٢٣٤٫٥", "\u061c−١\u00a0٢٣٤٫٥"},
		{"latn in a range", `new Intl.NumberFormat('bn', { numberingSystem: 'latn' }).formatRange(1, 2)`, "1–2", "১–২"},
		{"adlm exponents", `(1e12).toLocaleString('en-u-nu-adlm', { notation: 'scientific' }).isWellFormed()`, "true", "false"},
		{"units in sr-Cyrl-ME", `(2).toLocaleString('sr-Cyrl-ME', { style: 'unit', unit: 'day', unitDisplay: 'long' })`, "2 дана", "2 dana"},
		{"percent-per", `(2).toLocaleString('en', { style: 'unit', unit: 'percent-per-day' })`, "2%/d", "2%"},
		{"below the smallest double", `new Intl.NumberFormat('en', { notation: 'scientific' }).format('1e-400')`, "0E0", "1E-400"},
		{"compact in ps", `[1e3, 1e9, 1e11].map((n) => n.toLocaleString('ps-u-nu-latn', { notation: 'compact', compactDisplay: 'long' }))`, "1K,1G,100G", "1000,1G,100G"},
		{"words of Chinese", `[...new Intl.Segmenter('zh', { granularity: 'word' }).segment('你好世界')].length`, "4", "2"},
		{"words of Thai", `[...new Intl.Segmenter('th', { granularity: 'word' }).segment('ภาษาไทย')].length`, "1", "2"},
		{"a soft hyphen after Hangul", `new Intl.Segmenter('ko', { granularity: 'word' }).segment('한\u00ad').containing(0).isWordLike`, "true", "false"},
		{"Georgian capitals", `'Ა'.localeCompare('中')`, "1", "-1"},
		{"lone surrogates", `'\ud800'.localeCompare('\ufffd')`, "0", "-1"},
		{"Arabic letters", `'آ'.localeCompare('أ', 'ar')`, "-1", "1"},
		{"Khmer letters", `'ឫ'.localeCompare('ល', 'km')`, "0", "-1"},
		{"pinyin", `'子'.localeCompare('自', 'zh')`, "1", "-1"},
		{"searching Arabic", `'آ'.localeCompare('ا', 'ar', { usage: 'search', sensitivity: 'base' })`, "-1", "0"},
		{"searching Hangul", `'까'.localeCompare('\u1100\u1100\u1161', 'en', { usage: 'search', sensitivity: 'base' })`, "1", "0"},
		{"European ordering", `'ı'.localeCompare('i', 'en-u-co-eor', { sensitivity: 'base' })`, "1", "0"},
		{"other collations", `new Intl.Collator('zh-u-co-zhuyin').resolvedOptions().collation`, "pinyin", "zhuyin"},
		{"durations past 2^63", `new Intl.DurationFormat('en', { milliseconds: 'numeric' }).format({ seconds: 1, nanoseconds: 1e19 })`, "10,000,000,001 sec", "-9,223,372,035.854775808 sec"},
		{"durations in sr-Cyrl-ME", `new Intl.DurationFormat('sr-Cyrl-ME', { style: 'long' }).format({ days: 2 })`, "2 дана", "2 dana"},
		{"arab digits in sv", `new Intl.RelativeTimeFormat('sv-u-nu-arab').format(1234.5, 'day')`, "om ١٬٢٣٤٫٥ dagar", "om ١\u00a0٢٣٤٫٥ dagar"},
		{"arab digits in durations", `new Intl.DurationFormat('sv-u-nu-arab', { style: 'long' }).format({ days: 1234 })`, "١٬٢٣٤ dygn", "١\u00a0٢٣٤ dygn"},
		{"SystemV zones", `new Intl.DateTimeFormat('en', { timeZone: 'SystemV/EST5' }).resolvedOptions().timeZone`, "RangeError", "SystemV/EST5"},
		{"ranges in iso8601", `new Intl.DateTimeFormat('de-u-ca-iso8601').formatRange(0, 1e9)`, "01.–12.01.1970", "1970-01-01\u2009–\u20091970-01-12"},
	} {
		got, err := loader.Runtime().RunString(`try { String(` + gap.source + `) } catch (error) { error.name }`)
		switch {
		case err != nil:
			t.Errorf("%s: %v", gap.name, err)
		case got.String() == gap.nodes:
			t.Errorf("%s: the gap is closed", gap.name)
		case got.String() != gap.ours:
			t.Errorf("%s: got %q, want %q or Node's %q", gap.name, got, gap.ours, gap.nodes)
		}
	}
}

// Node's offset is Abidjan's. Ours depends on the database.
func TestOldZonesFollowGo(t *testing.T) {
	bamako, err := time.LoadLocation("Africa/Bamako")
	if err != nil {
		t.Fatal(err)
	}
	expect(t, withDefaults(t), `new Date(-2e12).toLocaleTimeString('en-GB', { timeZone: 'Africa/Bamako' })`, time.UnixMilli(-2e12).In(bamako).Format(time.TimeOnly))
}
