package evals_test

import (
	"testing"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/esm"
	"github.com/cjs/cjs/internal/casetest"
	"github.com/cjs/cjs/internal/casetest/asnode"
	"github.com/cjs/cjs/internal/gojafields"
)

func TestCases(t *testing.T) {
	if gojafields.Body(goja.New().Get("eval").(*goja.Object)) == nil {
		t.Skip("Function and the indirect eval stay goja's where its layout is unknown")
	}
	casetest.RunArchives(t, "testdata", asnode.Runner(esm.Support()), nil)
}

func TestGojaStillRefusesNewerSyntax(t *testing.T) {
	for _, source := range []string{`eval('import("a")')`, `Function('async function* f() {}')`, `(0, eval)('/a/v')`} {
		if _, err := goja.New().RunString(source); err == nil {
			t.Errorf("goja now takes %s", source)
		}
	}
}
