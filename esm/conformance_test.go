package esm_test

import (
	"testing"

	"github.com/cjs/cjs/esm"
	"github.com/cjs/cjs/internal/casetest"
	"github.com/cjs/cjs/internal/casetest/asnode"
)

func TestConformance(t *testing.T) {
	casetest.RunArchives(t, "../testdata/conformance/esm", asnode.Runner(esm.Support()), nil)
}

func TestLoaderConformance(t *testing.T) {
	casetest.RunArchives(t, "../testdata/conformance/loader", asnode.Runner(esm.Support()), nil)
}

func TestFurtherCases(t *testing.T) {
	casetest.RunArchives(t, "testdata", asnode.Runner(esm.Support()), casetest.Gaps{
		"gap-early-errors":       "a module is parsed as a function's body, and esbuild drops exports of types",
		"gap-eval":               "text given to eval and Function goes straight to goja",
		"gap-generator-function": "an async generator is lowered to a plain function",
		"gap-hooks":              "a resolve hook's importAttributes are dropped, and core modules skip load hooks",
		"gap-import-ticks":       "import() settles in fewer promise jobs than Node's loader takes",
		"gap-messages":           "imports are properties, and the outer arguments is renamed",
		"gap-wide-columns":       "goja counts columns in bytes",
	})
}
