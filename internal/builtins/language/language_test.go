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
	casetest.RunArchives(t, "testdata", asnode.Runner(), casetest.Gaps{
		"gap-inside-with":       {Cause: "a with statement's object may claim a helper's name, and goja compiles an eval", Shows: "function function 0"},
		"gap-rest-getters":      {Cause: "the helper needs a key, and sees no symbols", Shows: "1 0"},
		"gap-very-deep-closing": {Cause: "goja updates the old copy of a list of try blocks that has moved", Shows: "swallowed"},
	})
}
