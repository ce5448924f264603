package intl_test

import (
	"context"
	"testing"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/internal/casetest"
	"github.com/cjs/cjs/internal/casetest/asnode"
	"github.com/cjs/cjs/internal/intlenv"
)

// withIntl takes the locale and the time zone from a case's environment, and never from the host.
func withIntl(ctx context.Context, script casetest.Script) int {
	return asnode.RunnerWith(func(loader *cjs.Loader) error {
		return intlenv.Enable(loader, func(name string) (string, bool) {
			value, set := script.Env[name]
			return value, set || name == "TZ"
		})
	})(ctx, script)
}

func TestConformance(t *testing.T) {
	casetest.RunArchives(t, "../testdata/conformance/intl", withIntl, nil)
}

func TestRecorded(t *testing.T) {
	casetest.RunArchives(t, "testdata", withIntl, nil)
}
