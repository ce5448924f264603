//go:build packages

package node_test

import (
	"testing"

	"github.com/cjs/cjs/internal/casetest"
)

func TestPackages(t *testing.T) {
	casetest.RunPackages(t, "../testdata/packages", []casetest.Tier{casetest.TierLoader, casetest.TierNode}, runCase, nil)
}
