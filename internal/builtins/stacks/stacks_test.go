package stacks_test

import (
	"runtime"
	"strings"
	"testing"
	"weak"

	"github.com/dop251/goja"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/esm"
	"github.com/cjs/cjs/internal/casetest"
	"github.com/cjs/cjs/internal/casetest/asnode"
	"github.com/cjs/cjs/internal/casetest/bare"
	"github.com/cjs/cjs/internal/gojafields"
)

func needFrames(t *testing.T) {
	t.Helper()
	if !gojafields.FramesKnown() {
		t.Skip("goja's API gives no receivers")
	}
}

func TestRecordedCases(t *testing.T) {
	needFrames(t)
	casetest.RunArchives(t, "testdata", asnode.Runner(esm.Support()), nil)
}

func run(tb testing.TB, vm *goja.Runtime, source string) goja.Value {
	tb.Helper()
	value, err := vm.RunScript("/a.js", source)
	if err != nil {
		tb.Fatal(err)
	}
	return value
}

// This holds for any layout of goja's.
func TestFormat(t *testing.T) {
	const source = "function f() { return new TypeError('x') }\nf ().stack"
	if got := run(t, bare.NewRuntime(t), source).String(); !strings.HasPrefix(got, "TypeError: x\n    at f (/a.js:1:23)\n    at /a.js:2:") {
		t.Errorf("got %q", got)
	}
	if got := run(t, bare.NewRuntime(t, cjs.WithStockBuiltins()), source).String(); !strings.Contains(got, "\tat f (") {
		t.Errorf("goja's own format has changed: %q", got)
	}
}

func TestGoNamesAreHidden(t *testing.T) {
	vm := bare.NewRuntime(t)
	if err := vm.Set("fail", func(goja.FunctionCall) goja.Value { panic(vm.NewTypeError("x")) }); err != nil {
		t.Fatal(err)
	}
	needFrames(t)
	if got := run(t, vm, "try { fail() } catch (e) { e.stack }").String(); got != "TypeError: x\n    at /a.js:1:7" {
		t.Errorf("got %q", got)
	}
}

func TestReadingLetsGoOfReceivers(t *testing.T) {
	vm := bare.NewRuntime(t)
	receiver := weak.Make(run(t, vm, "var kept; ({ make() { kept = new Error(); return this } }).make()").(*goja.Object))
	run(t, vm, "kept.stack; [1, 2, 3, 4, 5, 6].length")
	if runtime.GC(); receiver.Value() != nil {
		t.Error("the error still holds the receiver")
	}
	runtime.KeepAlive(vm)
}

func BenchmarkErrors(b *testing.B) {
	for _, use := range [...]string{"", ".stack"} {
		for name, options := range map[string][]cjs.LoaderOption{"ours": nil, "stock": {cjs.WithStockBuiltins()}} {
			b.Run(name+use, func(b *testing.B) {
				vm := bare.NewRuntime(b, options...)
				source := "const o = { at(depth) { return depth ? o.at(depth - 1) : new Error('x')" + use + " } }; () => o.at(15)"
				makeError, _ := goja.AssertFunction(run(b, vm, source))
				b.ReportAllocs()
				for b.Loop() {
					if _, err := makeError(nil); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
