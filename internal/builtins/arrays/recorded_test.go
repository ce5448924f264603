package arrays_test

import (
	"testing"

	"github.com/cjs/cjs/internal/casetest"
	"github.com/cjs/cjs/internal/casetest/bare"
	"github.com/cjs/cjs/internal/gojafields"
)

func needDense(t *testing.T) {
	t.Helper()
	if !gojafields.DenseKnown() {
		t.Skip("goja's layout is unknown, so its own methods stay")
	}
}

func TestAsRecordedFromNode(t *testing.T) {
	needDense(t)
	casetest.RunArchives(t, "testdata", bare.Run, nil)
}
