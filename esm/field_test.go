package esm_test

import (
	"testing"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/esm"
	"github.com/cjs/cjs/internal/casetest"
	"github.com/cjs/cjs/internal/casetest/asnode"
	"github.com/cjs/cjs/intl"
)

func withIntl() casetest.Runner {
	return asnode.RunnerWith(func(loader *cjs.Loader) error { return intl.Enable(loader, intl.Config{}) }, esm.Support())
}

func TestFieldCases(t *testing.T) {
	casetest.RunArchives(t, "../testdata/conformance/field", withIntl(), fieldGaps())
}
