package regexps_test

import (
	"context"
	"errors"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/dop251/goja"
	"github.com/spf13/afero"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/internal/casetest"
)

func newLoader(t *testing.T, registry *cjs.Registry, options ...cjs.LoaderOption) *cjs.Loader {
	t.Helper()
	loader, err := registry.Enable(goja.New(), options...)
	if err != nil {
		t.Fatal(err)
	}
	return loader
}

func registryOf(t *testing.T, source string) *cjs.Registry {
	t.Helper()
	fsys := afero.NewMemMapFs()
	if err := afero.WriteFile(fsys, "/main.js", []byte(source), 0o644); err != nil {
		t.Fatal(err)
	}
	return cjs.NewRegistry(fsys)
}

// The answers are Node's.
func TestBehaviour(t *testing.T) {
	for source, want := range map[string]string{
		`'😀'.match(/[\ud800-\udbff][\udc00-\udfff]/)[0]`:                                                 "😀",
		`/^(a+)+$/.test('a'.repeat(5000) + 'b')`:                                                         "false",
		`(f => f() !== f())(() => /a/)`:                                                                  "true",
		`/((?<!\1))/u.test('😀')`:                                                                         "false",
		`'aB'.match('(?i:b)').index`:                                                                     "1",
		`/(?<y>\d+)/d.exec('a12').indices.groups.y`:                                                      "1,3",
		`Object.keys(/a/.exec('a'))`:                                                                     "0,index,input,groups",
		`[/[/]\//.source, new RegExp('/\n').source, RegExp.prototype.source]`:                            `[/]\/,\/\n,(?:)`,
		`(/(b)(x)?/.test('abc'), [RegExp.$1, RegExp.$2, RegExp.leftContext])`:                            "b,,a",
		`new (class extends RegExp {})(/a/g).constructor === RegExp`:                                     "false",
		`'a-b'.split(new (class extends RegExp { exec() { return null } })('-'))`:                        "a-b",
		`(RegExp.prototype.exec = () => null, 'a'.replace(/a/, 'b') + /a/.test('a'))`:                    "afalse",
		`(Object.defineProperty(RegExp.prototype, 'global', { value: false }), 'aa'.replace(/a/g, 'b'))`: "ba",
		`(Object.freeze(RegExp.prototype), 'aa'.replace(/a/g, 'b'))`:                                     "bb",
		`(() => { try { 'a'.replace(Object.freeze(/a/g), 'b') } catch (e) { return e.name } })()`:        "TypeError",
		`(() => { with (new Proxy({}, { has: () => true })) return /a/dg.flags })()`:                     "dg",
		`(() => { try { new RegExp('(', 'g') } catch (e) { return e.message } })()`:                      "Invalid regular expression: /(/g: Unterminated group",
		`(r => 'abba'.split(Object.defineProperty(r, Symbol.match, { get() { r.compile('b') } })))(/a/)`: "a,,a",
		`Object.getOwnPropertyNames(globalThis).filter(name => name.includes('%')).length`:               "0",
	} {
		got, err := newLoader(t, registryOf(t, "module.exports = String("+source+")")).Require(t.Context(), "/main.js")
		if err != nil || got.String() != want {
			t.Errorf("%s\n got %v, %v\nwant %s", source, got, err, want)
		}
	}
}

func TestAReplacementThatIsTooLong(t *testing.T) {
	if !casetest.Long {
		t.Skip("fills half a gigabyte, so it needs the build tag long")
	}
	const source = `try { 'a'.repeat(2 ** 15).replace(/a/g, 'b'.repeat(2 ** 15)) } catch (e) { module.exports = e + '' }`
	got, err := newLoader(t, registryOf(t, source)).Require(t.Context(), "/main.js")
	if want := "RangeError: Invalid string length"; err != nil || got.String() != want {
		t.Errorf("got %v, %v; want %s", got, err, want)
	}
}

func TestABadLiteralIsAnEarlyError(t *testing.T) {
	for literal, want := range map[string]string{
		"/a**/i": "Invalid regular expression: /a**/i: Nothing to repeat",
		"/a/uv":  "Invalid regular expression flags",
	} {
		_, err := newLoader(t, registryOf(t, "throw 1;\nif (false) "+literal)).Require(t.Context(), "/main.js")
		if failure, ok := errors.AsType[*cjs.Error](err); !ok || failure.Name != "SyntaxError" || failure.Message != want || failure.Line != 2 || failure.Column != 12 {
			t.Errorf("%s: got %v, want %s at 2:12", literal, err, want)
		}
	}
}

func TestADeadlineStopsAMatch(t *testing.T) {
	loader := newLoader(t, registryOf(t, `try { /^(a+)+\1$/.test('a'.repeat(100) + 'b') } catch {}`))
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	if _, err := loader.Require(ctx, "/main.js"); !errors.Is(err, context.DeadlineExceeded) {
		t.Fatalf("got %v, want the deadline", err)
	}
	if got, err := loader.Runtime().RunString(`/(a)b/.exec('ab')[1]`); err != nil || got.String() != "a" {
		t.Errorf("afterwards: got %v, %v", got, err)
	}
}

func TestADeadlineStopsEachMethod(t *testing.T) {
	const prelude = `const slow = /(a+)+\1$/g, text = 'a'.repeat(100) + 'b'; `
	for _, source := range []string{
		`text.split(slow)`, `text.replace(slow, '')`, `text.replaceAll(slow, String)`, `[...text.matchAll(slow)]`, `text.search(slow)`,
		`text.split(new (class extends RegExp {})(slow))`,
		`text.split(new (class extends RegExp { exec() { this.lastIndex = 1; return { length: 2 ** 40 } } })('a'))`,
	} {
		loader := newLoader(t, registryOf(t, prelude+source))
		ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
		if _, err := loader.Require(ctx, "/main.js"); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("%s: got %v, want the deadline", source, err)
		}
		cancel()
	}
}

func liveHeap() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

func TestDiscardedPatternsAreLetGo(t *testing.T) {
	for name, source := range map[string]string{
		"their programs":                `for (let i = 0; i < 100; i++) new RegExp('$'.repeat(5000) + i).test('')`,
		"strings that they are part of": `for (let i = 0; i < 30; i++) new RegExp((i + 'a'.repeat(1e6)).slice(0, 50)).test('')`,
	} {
		loader := newLoader(t, cjs.NewRegistry(afero.NewMemMapFs(), cjs.WithLimits(cjs.Limits{CacheSize: 1 << 20})))
		before := liveHeap()
		if _, err := loader.Runtime().RunString(source); err != nil {
			t.Fatal(err)
		}
		if held := liveHeap() - before; held > 12<<20 {
			t.Errorf("%s: %d bytes are held", name, held)
		}
		runtime.KeepAlive(loader)
	}
}

func TestTheHostsOwnScriptsGetTheMatcher(t *testing.T) {
	vm := goja.New()
	if _, err := vm.RunString(`var early = /[\ud800-\udbff][\udc00-\udfff]|[/]/g`); err != nil {
		t.Fatal(err)
	}
	for range 2 { // a second Enable leaves the first one's built-ins
		if _, err := registryOf(t, "").Enable(vm); err != nil {
			t.Fatal(err)
		}
	}
	got, err := vm.RunString(`'😀/'.replace(early, '-') + early.source.slice(-3) + early.flags + (early instanceof RegExp)`)
	if err != nil || got.String() != "--[/]gtrue" {
		t.Errorf("got %v, %v", got, err)
	}
}

// This also fails once goja's own matcher no longer loses surrogates.
func TestStockBuiltinsShareProgramsWithOurs(t *testing.T) {
	registry := registryOf(t, `module.exports = [/[\ud800-\udbff][\udc00-\udfff]/.test('😀'), 'hasIndices' in /a/, '$1' in RegExp, /a/g.flags].join()`)
	for want, options := range map[string][]cjs.LoaderOption{"false,false,false,g": {cjs.WithStockBuiltins()}, "true,true,true,g": nil} {
		if got, err := newLoader(t, registry, options...).Require(t.Context(), "/main.js"); err != nil || got.String() != want {
			t.Errorf("got %v, %v; want %s", got, err, want)
		}
	}
	_, err := newLoader(t, registryOf(t, "/a/d"), cjs.WithStockBuiltins()).Require(t.Context(), "/main.js")
	if err == nil || !strings.Contains(err.Error(), "WithStockBuiltins") {
		t.Errorf("got %v, want an error that names the option", err)
	}
}

func TestPatternsAreSharedWithinTheCache(t *testing.T) {
	const limit = 200 << 10
	fsys := afero.NewMemMapFs()
	source := `let n = 0; for (let i = 0; i < 2000; i++) n += new RegExp('a{' + i % 3 + '}' + i).test('aa' + i); module.exports = n`
	if err := afero.WriteFile(fsys, "/main.js", []byte(source), 0o644); err != nil {
		t.Fatal(err)
	}
	registry := cjs.NewRegistry(fsys, cjs.WithLimits(cjs.Limits{CacheSize: limit}))
	var group sync.WaitGroup
	for range 4 {
		loader := newLoader(t, registry)
		group.Go(func() {
			if got, err := loader.Require(t.Context(), "/main.js"); err != nil || got.ToInteger() != 2000 {
				t.Errorf("got %v, %v", got, err)
			}
		})
	}
	group.Wait()
	if size := registry.Stats().Size; size > limit || size < limit/2 {
		t.Errorf("the cache holds %d bytes, with a limit of %d", size, limit)
	}
}
