package syntax_test

import (
	"testing"

	"github.com/cjs/cjs/internal/casetest"
	"github.com/cjs/cjs/internal/casetest/asnode"
)

func TestCases(t *testing.T) { casetest.RunArchives(t, "testdata", asnode.Runner(), nil) }
