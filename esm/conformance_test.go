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
		"gap-early-errors": {Cause: "a module is parsed as a function's body", Shows: "await-name.mjs {}"},
		"gap-eval":         {Cause: "imports are rewritten where they are spelled, so eval cannot see them", Shows: "eval.mjs throws ReferenceError"},
		"gap-import-ticks": {Cause: "import() settles in fewer promise jobs than Node's loader takes", Shows: "[1]\nimport-ticks.cjs"},
		"gap-messages":     {Cause: "imports are properties, and the outer arguments is renamed", Shows: "%arguments is not defined"},
	})
}
