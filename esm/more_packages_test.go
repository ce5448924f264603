//go:build packages

package esm_test

import (
	"testing"

	"github.com/cjs/cjs/esm"
	"github.com/cjs/cjs/internal/casetest"
	"github.com/cjs/cjs/internal/casetest/asnode"
)

func TestMorePackages(t *testing.T) {
	gaps := casetest.Gaps{
		"luxon":        {Cause: "goja has no Intl, and luxon takes its locales and time zones from Intl.DateTimeFormat", Shows: "Intl is not defined"},
		"string-width": {Cause: "goja has no Intl, and string-width needs Intl.Segmenter and the regexp property RGI_Emoji as it loads", Shows: "Intl is not defined"},
		"yargs":        {Cause: "goja has no Intl, and yargs loads string-width", Shows: "Intl is not defined"},
	}
	tiers := []casetest.Tier{casetest.TierESMNode}
	casetest.RunPackages(t, "../testdata/more-packages", tiers, asnode.Runner(esm.Support()), gaps)
}
