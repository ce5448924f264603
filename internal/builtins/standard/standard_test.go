package standard_test

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/dop251/goja"
	"github.com/spf13/afero"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/internal/casetest"
	"github.com/cjs/cjs/internal/casetest/asnode"
)

func evaluate(ctx context.Context, t *testing.T, source string, options ...cjs.Option) (goja.Value, error) {
	t.Helper()
	fsys := afero.NewMemMapFs()
	if err := afero.WriteFile(fsys, "/main.js", []byte("module.exports = String("+source+")"), 0o644); err != nil {
		t.Fatal(err)
	}
	loader, err := cjs.NewRegistry(fsys, options...).Enable(goja.New())
	if err != nil {
		t.Fatal(err)
	}
	return loader.Require(ctx, "/main.js")
}

func TestRecordedCases(t *testing.T) {
	casetest.RunArchives(t, "testdata/buffers", asnode.Runner(), nil)
}

func TestNodeHasDisposalWithStockBuiltins(t *testing.T) {
	casetest.RunArchives(t, "testdata/supplement", asnode.Runner(cjs.WithStockBuiltins()), nil)
	casetest.RunArchives(t, "testdata/supplement", asnode.Runner(), nil)
}

func TestEveryRuntimeHasWhatGojaLacks(t *testing.T) {
	for _, name := range strings.Fields(`Symbol.dispose Symbol.asyncDispose SuppressedError DisposableStack AsyncDisposableStack
		Array.fromAsync SharedArrayBuffer Atomics Uint8Array.of().buffer.resizable [].values()[Symbol.dispose]`) {
		source := "typeof " + name + " === 'undefined'"
		if got, err := evaluate(t.Context(), t, source); err != nil || got.String() != "false" {
			t.Errorf("%s: %v, %v", source, got, err)
		}
		if got, err := evaluate(t.Context(), t, source, cjs.WithStockBuiltins()); err != nil || got.String() != "true" {
			t.Errorf("goja now has %s: %v, %v", name, got, err)
		}
	}
}

func TestWhatIsLeftOutSaysSo(t *testing.T) {
	cases := map[string]string{
		"new SharedArrayBuffer(1, { maxByteLength: 2 })":                       "growable SharedArrayBuffer",
		"Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0)":         "no other thread",
		"Atomics.waitAsync(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1)": "needs setTimeout",
		"new ArrayBuffer(1, { maxByteLength: 2 })":                             "resizable ArrayBuffer",
	}
	for source, want := range cases {
		if _, err := evaluate(t.Context(), t, source); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want an error with %q", source, err, want)
		}
	}
}

func TestWaitHeedsInterrupts(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	if _, err := evaluate(ctx, t, "Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1e300)"); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v, want the deadline", err)
	}
}
