package locale_test

import (
	"testing"

	"github.com/cjs/cjs/internal/casetest"
	"github.com/cjs/cjs/internal/casetest/bare"
)

func TestAsRecordedFromNode(t *testing.T) {
	casetest.RunArchives(t, "testdata", bare.Run, nil)
}
