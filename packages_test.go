//go:build packages

package cjs_test

import (
	"context"
	"testing"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/internal/casetest"
)

// These packages run on the defaults: no core module, and no global but console.log.
func TestPackages(t *testing.T) {
	tiers := []casetest.Tier{casetest.TierLoader}
	casetest.RunPackages(t, "testdata/packages", tiers, func(ctx context.Context, script casetest.Script) int {
		return runScript(ctx, cjs.NewRegistry(script.FS), script)
	}, nil)
}
