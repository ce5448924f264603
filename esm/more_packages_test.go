//go:build packages

package esm_test

import (
	"testing"

	"github.com/cjs/cjs/internal/casetest"
)

func TestMorePackages(t *testing.T) {
	tiers := []casetest.Tier{casetest.TierESMNode}
	casetest.RunPackages(t, "../testdata/more-packages", tiers, withIntl(), nil)
}
