package intl_test

import (
	"strconv"
	"testing"
)

// BenchmarkCalls is for profiles. bench/cmd/intl compares the same calls with Node's.
func BenchmarkCalls(b *testing.B) {
	const prelude = `const names = ['Äpfel', 'Zebra', 'apfel', 'Birne', 'Öl'], collator = new Intl.Collator('de');
		const date = new Intl.DateTimeFormat('de', { dateStyle: 'long', timeStyle: 'short', timeZone: 'Europe/Berlin' });
		const number = new Intl.NumberFormat('de', { style: 'currency', currency: 'EUR' });`
	for _, c := range []struct{ name, call string }{
		{"loop alone", `Object.is(names[i % 5], names[i % 3])`},
		{"compare", `collator.compare(names[i % 5], names[i % 3])`},
		{"localeCompare", `names[i % 5].localeCompare(names[i % 3])`},
		{"localeCompare with a locale", `names[i % 5].localeCompare(names[i % 3], 'de')`},
		{"date", `date.format(i % 2000 * 1e9)`},
		{"date parts", `date.formatToParts(i % 2000 * 1e9)`},
		{"number parts", `number.formatToParts(i * 1.37)`},
	} {
		b.Run(c.name, func(b *testing.B) {
			vm := withDefaults(b).Runtime()
			b.ReportAllocs()
			b.ResetTimer()
			if _, err := vm.RunString(`(() => {` + prelude + `for (let i = 0; i < ` + strconv.Itoa(b.N) + `; i++) ` + c.call + `})()`); err != nil {
				b.Fatal(err)
			}
		})
	}
}
