package intl_test

import (
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/dop251/goja"
	"github.com/spf13/afero"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/internal/hostzone"
	"github.com/cjs/cjs/internal/intlenv"
	"github.com/cjs/cjs/intl"
)

func newLoader(t testing.TB, options ...cjs.LoaderOption) *cjs.Loader {
	t.Helper()
	loader, err := cjs.NewRegistry(afero.NewMemMapFs()).Enable(goja.New(), options...)
	if err != nil {
		t.Fatal(err)
	}
	return loader
}

func expect(t *testing.T, loader *cjs.Loader, source, want string) {
	t.Helper()
	if got, err := loader.Runtime().RunString(source); err != nil || got.String() != want {
		t.Errorf("%s\n got %v, %v\nwant %s", source, got, err, want)
	}
}

func TestConfigGivesTheDefaults(t *testing.T) {
	for name, options := range map[string][]cjs.LoaderOption{"patched": nil, "stock": {cjs.WithStockBuiltins()}} {
		t.Run(name, func(t *testing.T) {
			loader := newLoader(t, options...)
			if err := intl.Enable(loader, intl.Config{Locale: "DE-de", TimeZone: "Asia/Tokyo"}); err != nil {
				t.Fatal(err)
			}
			expect(t, loader, `new Intl.NumberFormat().resolvedOptions().locale`, "de-DE")
			expect(t, loader, `1234.5.toLocaleString()`, "1.234,5")
			expect(t, loader, `new Intl.Collator().resolvedOptions().locale`, "de-DE")
			expect(t, loader, `new Date(0).getHours()`, "9")
			expect(t, loader, `[new Date(-1).getYear(), new Date(-1).setYear(70), new Date(NaN).setYear(1970), new Date(0).setYear()]`, "70,-1,-32400000,NaN")
			expect(t, loader, `new Date(0).toLocaleString()`, "1.1.1970, 09:00:00")
			expect(t, loader, `[1000, 0.5].toLocaleString('en', { style: 'percent' })`, "100,000%,50%")
			expect(t, loader, `new Uint16Array([1000]).toLocaleString('en')`, "1,000")
			expect(t, loader, `new Uint16Array([1000]).toLocaleString()`, "1.000")
		})
	}
}

func TestBadConfigChangesNothing(t *testing.T) {
	loader := newLoader(t)
	for config, want := range map[intl.Config]string{
		{Locale: "en_US"}:       `Locale "en_US" is not a language tag`,
		{Locale: "tlh"}:         `no data for the Locale "tlh"`,
		{TimeZone: "Mars/Gale"}: `TimeZone "Mars/Gale" is not`,
		{TimeZone: "Local"}:     `TimeZone "Local" is not`,
	} {
		if err := intl.Enable(loader, config); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want %s", config, err, want)
		}
	}
	expect(t, loader, `typeof Intl`, "undefined")
}

func TestEnablingTwice(t *testing.T) {
	loader := newLoader(t)
	if err := intl.Enable(loader, intl.Config{}); err != nil {
		t.Fatal(err)
	}
	if err := intl.Enable(loader, intl.Config{Locale: "de"}); err == nil || !strings.Contains(err.Error(), "already called") {
		t.Errorf("got %v", err)
	}
	expect(t, loader, `new Intl.NumberFormat().resolvedOptions().locale`, "en-US")
}

func TestDefaultsFromAnEnvironment(t *testing.T) {
	for environment, want := range map[string]string{
		"LANG=de_DE.UTF-8 TZ=:Europe/Paris":  "de-DE -60",
		"LANG=de LC_MESSAGES=fr TZ=JST-9":    "fr -540",
		"LC_ALL=C.UTF-8 LANG=de TZ=":         "en-US 0",
		"LANG=!! TZ=Asia/Tokyo":              "en-US -540",
		"TZ=:/usr/share/zoneinfo/Asia/Tokyo": "en-US -540",
		"LANG=it TZ=Mars/Gale":               "it 0",
	} {
		loader := newLoader(t)
		err := intlenv.Enable(loader, func(name string) (string, bool) {
			_, rest, set := strings.Cut(" "+environment, " "+name+"=")
			value, _, _ := strings.Cut(rest, " ")
			return value, set
		})
		if err != nil {
			t.Fatal(err)
		}
		expect(t, loader, `new Intl.NumberFormat().resolvedOptions().locale + ' ' + new Date(0).getTimezoneOffset()`, want)
	}
}

func TestEnablingCostsLittleMemory(t *testing.T) {
	held := func() int64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	const count = 100
	var before int64
	loaders := make([]*cjs.Loader, 1+count)
	for i := range loaders {
		loaders[i] = newLoader(t)
	}
	for i, loader := range loaders {
		if err := intl.Enable(loader, intl.Config{Locale: "de", TimeZone: "Europe/Berlin"}); err != nil {
			t.Fatal(err)
		}
		if i == 0 { // it decodes the data that all share
			before = held()
		}
	}
	each := (held() - before) / count
	runtime.KeepAlive(loaders)
	if t.Logf("%d bytes", each); each > 20_000 {
		t.Error("want under 20 kB")
	}
}

func TestHostZoneWithoutAName(t *testing.T) {
	berlin, err := time.LoadLocation("Europe/Berlin")
	if err != nil {
		t.Fatal(err)
	}
	defer func(old *time.Location) { time.Local = old }(time.Local)
	for rules, want := range map[*time.Location]string{
		berlin:   "-60,1:00 AM GMT+1,0,-120,2:00 AM GMT+2,0,undefined",
		time.UTC: "0,12:00 AM UTC,0,0,12:00 AM UTC,0,UTC",
	} {
		time.Local = rules
		loader := newLoader(t)
		if err := intl.Enable(loader, intl.Config{TimeZone: hostzone.Name}); err != nil {
			t.Fatal(err)
		}
		expect(t, loader, `const format = new Intl.DateTimeFormat('en', { hour: 'numeric', minute: 'numeric', timeZoneName: 'short' });
			[0, 6].map((month) => [new Date(2020, month).getTimezoneOffset(), format.format(Date.UTC(2020, month)), new Date(2020, month).getHours()])
				+ ',' + format.resolvedOptions().timeZone`, want)
	}
}

func TestPluralAfterANegativeExponent(t *testing.T) {
	expect(t, withDefaults(t), `['fr', 'pt'].map((tag) =>
		0.001.toLocaleString(tag, { notation: 'scientific', style: 'unit', unit: 'meter', unitDisplay: 'long' }).replace(/\s/, ' '))`,
		"1E-3 mètres,1E-3 metros")
}

func withDefaults(t testing.TB) *cjs.Loader {
	t.Helper()
	loader := newLoader(t)
	if err := intl.Enable(loader, intl.Config{}); err != nil {
		t.Fatal(err)
	}
	return loader
}

// The runtimes meet each locale and zone for the first time together, for the race detector's sake.
func TestManyRuntimesAtOnce(t *testing.T) {
	const source = `['cy', 'he', 'ja', 'sr-Latn'].flatMap((tag) => [
		1234.5.toLocaleString(tag, { style: 'currency', currency: 'EUR', currencyDisplay: 'name', notation: 'compact' }),
		...['Asia/Baku', '+03:15'].map((timeZone) => new Date(0).toLocaleString(tag, { timeZone, timeZoneName: 'longGeneric' })),
		new Intl.DateTimeFormat(tag, { calendar: 'hebrew', dateStyle: 'long' }).formatRange(0, 1e10),
		new Intl.RelativeTimeFormat(tag).format(3, 'day'),
		new Intl.DurationFormat(tag).format({ hours: 1, minutes: 2 }),
		new Intl.DisplayNames(tag, { type: 'language' }).of('de-CH'),
		new Intl.ListFormat(tag).format(['b', 'ä', 'A'].sort(new Intl.Collator(tag).compare)),
		new Intl.Locale(tag).maximize(),
		[...new Intl.Segmenter(tag, { granularity: 'word' }).segment('a b')].length,
	]).join()`
	var group sync.WaitGroup
	results := make([]string, 8)
	for i := range results {
		loader := withDefaults(t)
		group.Go(func() {
			if result, err := loader.Runtime().RunString(source); err != nil {
				t.Error(err)
			} else {
				results[i] = result.String()
			}
		})
	}
	group.Wait()
	for _, result := range results {
		expect(t, withDefaults(t), source, result)
	}
}
