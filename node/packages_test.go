//go:build packages

package node_test

import (
	"testing"

	"github.com/cjs/cjs/internal/casetest"
	"github.com/cjs/cjs/internal/casetest/asnode"
)

func TestPackages(t *testing.T) {
	casetest.RunPackages(t, "../testdata/packages", []casetest.Tier{casetest.TierLoader, casetest.TierNode}, asnode.Runner(), nil)
}
