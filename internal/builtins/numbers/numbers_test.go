package numbers_test

import (
	"math"
	"runtime"
	"testing"

	"github.com/dop251/goja"
	"github.com/spf13/afero"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/internal/casetest"
	"github.com/cjs/cjs/internal/casetest/asnode"
)

func TestRecordedCases(t *testing.T) {
	casetest.RunArchives(t, "testdata/portable", asnode.Runner(), nil)
}

//go:noinline
func productPlus(a, b, c float64) float64 { return a*b + c }

func TestLastDigits(t *testing.T) {
	if runtime.GOARCH != "amd64" || productPlus(0.1, 10, -1) == math.FMA(0.1, 10, -1) {
		t.Skip("recorded where a product and a sum are rounded apart")
	}
	casetest.RunArchives(t, "testdata/last-digits", asnode.Runner(), nil)
}

func evaluate(t *testing.T, source string, options ...cjs.Option) string {
	t.Helper()
	fsys := afero.NewMemMapFs()
	if err := afero.WriteFile(fsys, "/main.js", []byte("module.exports = String("+source+")"), 0o644); err != nil {
		t.Fatal(err)
	}
	loader, err := cjs.NewRegistry(fsys, options...).Enable(goja.New())
	if err != nil {
		t.Fatal(err)
	}
	value, err := loader.Require(t.Context(), "/main.js")
	if err != nil {
		t.Fatal(err)
	}
	return value.String()
}

// The answers are Node's.
func TestGojaStillDiffers(t *testing.T) {
	for source, want := range map[string]string{
		"Math.log10(1e15)":                           "15",
		"Math.pow(10, 308)":                          "1e+308",
		"(1e21).toString(7)":                         "5135235413265003022600000",
		"Number.parseInt('19007199254740993', 34)":   "4.0332395719938897e+24",
		"new Date('2026-03-08t23:30:00z').getTime()": "1773012600000",
	} {
		if got := evaluate(t, source); got != want {
			t.Errorf("%s = %s, want %s", source, got, want)
		}
		if evaluate(t, source, cjs.WithStockBuiltins()) == want {
			t.Errorf("goja now has %s right", source)
		}
	}
}

func TestPowerWithStockBuiltins(t *testing.T) {
	if got := evaluate(t, "((box) => box.n **= 33)({ n: 10 })", cjs.WithStockBuiltins()); got != "1e+33" {
		t.Errorf("got %s, want 1e+33", got)
	}
}
