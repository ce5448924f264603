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
	casetest.RunArchives(t, "testdata", asnode.Runner(esm.Support()), nil)
}
