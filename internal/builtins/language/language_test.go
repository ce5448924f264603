package language_test

import (
	"testing"

	"github.com/cjs/cjs/internal/casetest"
	"github.com/cjs/cjs/internal/casetest/asnode"
	"github.com/cjs/cjs/internal/gojafields"
)

func TestCases(t *testing.T) {
	if !gojafields.FramesKnown() {
		t.Skip("these faults stay where goja's layout is unknown")
	}
	casetest.RunArchives(t, "testdata", asnode.Runner(), nil)
}
