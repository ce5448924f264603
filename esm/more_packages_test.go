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
		"luxon":        "goja has no Intl, and luxon takes its locales and time zones from Intl.DateTimeFormat",
		"string-width": "goja has no Intl, and string-width needs Intl.Segmenter and the regexp property RGI_Emoji as it loads",
		"yargs":        "goja has no Intl, and yargs loads string-width",
	}
	tiers := []casetest.Tier{casetest.TierESMNode}
	casetest.RunPackages(t, "../testdata/more-packages", tiers, asnode.Runner(esm.Support()), gaps)
}
