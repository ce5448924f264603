//go:build packages

package esm_test

import (
	"testing"

	"github.com/cjs/cjs/esm"
	"github.com/cjs/cjs/internal/casetest"
	"github.com/cjs/cjs/internal/casetest/asnode"
)

func TestPackages(t *testing.T) {
	tiers := []casetest.Tier{casetest.TierLoader, casetest.TierESM, casetest.TierNode, casetest.TierESMNode}
	casetest.RunPackages(t, "../testdata/packages", tiers, asnode.Runner(esm.Support()), nil)
}
