package esm_test

import (
	"testing"

	"github.com/cjs/cjs/esm"
	"github.com/cjs/cjs/internal/casetest"
	"github.com/cjs/cjs/internal/casetest/asnode"
)

func TestFieldCases(t *testing.T) {
	casetest.RunArchives(t, "../testdata/conformance/field", asnode.Runner(esm.Support()), fieldGaps())
}
