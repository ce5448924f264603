//go:build packages

package esm_test

import (
	"testing"

	"github.com/cjs/cjs/esm"
	"github.com/cjs/cjs/internal/casetest"
	"github.com/cjs/cjs/internal/casetest/asnode"
)

func TestPackagesInApplications(t *testing.T) {
	tiers := []casetest.Tier{casetest.TierESMNode}
	casetest.RunPackages(t, "../testdata/applications", tiers, asnode.Runner(esm.Support()), nil)
}
