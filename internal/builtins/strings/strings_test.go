package strings_test

import (
	"runtime"
	"testing"

	"github.com/cjs/cjs/internal/casetest/bare"
	"github.com/cjs/cjs/internal/gojafields"
)

func TestLoopsAllocateInProportionToTheirText(t *testing.T) {
	if !gojafields.RopesKnown() {
		t.Skip("goja's layout is unknown")
	}
	for name, loop := range map[string]string{
		"slicing":         `for (let s = 'café '.repeat(n); s;) s = s.slice(/^\S+ /.exec(s)[0].length)`,
		"lines":           `for (let s = 'café\n'.repeat(n); s;) s = s.substring(s.split('\n', 1)[0].length).trimStart()`,
		"concat":          `for (let s = '', i = 0; i < n; i++) s = ''.concat(s, 'a word', i)`,
		"appending ASCII": `for (let s = '', i = 0; i < n; i++) { s += 'a word'; s.endsWith('d') }`,
		"appending units": `for (let s = '', i = 0; i < n; i++) { s += 'a café'; /é$/.test(s) }`,
	} {
		vm := bare.NewRuntime(t)
		allocated := func(n string) uint64 {
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			if _, err := vm.RunString("((n) => {" + loop + "})(" + n + ")"); err != nil {
				t.Fatal(err)
			}
			runtime.ReadMemStats(&after)
			return after.TotalAlloc - before.TotalAlloc
		}
		if small, large := allocated("500"), allocated("5000"); large > 15*small {
			t.Errorf("%s: ten times the text took %d bytes against %d", name, large, small)
		}
	}
}

func TestShortSlicesLetAHugeStringGo(t *testing.T) {
	if !gojafields.RopesKnown() {
		t.Skip("goja's layout is unknown")
	}
	live := func() int64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	for _, source := range []string{
		`var kept = 'a'.repeat(8e6).slice(5, 50)`,
		`var kept = /a{40}/.exec('a'.repeat(8e6))[0]; /b/.test('b')`,
		`var kept = 'é'.repeat(4e6).slice(5, 500)`,
		`var kept = 'é'.repeat(4e6); while (kept.length > 500) kept = kept.slice(kept.length / 2)`,
	} {
		vm := bare.NewRuntime(t)
		before := live()
		// goja holds on to the last string whose method it looked up, and to what was last on its stack.
		if _, err := vm.RunString(source + `; 'b'.concat(0, 0, 0, 0)`); err != nil {
			t.Fatal(err)
		}
		if grown := live() - before; grown > 2e6 {
			t.Errorf("%s: keeps %d bytes", source, grown)
		}
		runtime.KeepAlive(vm)
	}
}
