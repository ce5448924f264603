//go:build packages

package web_test

import (
	"testing"

	"github.com/cjs/cjs/internal/casetest"
)

func TestPackagesInApplications(t *testing.T) {
	casetest.RunPackages(t, "../testdata/applications", []casetest.Tier{casetest.TierESMNode}, onLoopback(), nil)
}
