//go:build packages

package esm_test

import (
	"testing"

	"github.com/cjs/cjs/esm"
	"github.com/cjs/cjs/internal/casetest"
	"github.com/cjs/cjs/internal/casetest/asnode"
)

// The other tiers run in the root and in node, and with every package switched on in cmd/cjs.
func TestPackages(t *testing.T) {
	tiers := []casetest.Tier{casetest.TierESM, casetest.TierESMNode}
	casetest.RunPackages(t, "../testdata/packages", tiers, asnode.Runner(esm.Support()), nil)
}
