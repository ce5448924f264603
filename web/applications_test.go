//go:build packages

package web_test

import (
	"testing"

	"github.com/cjs/cjs/internal/casetest"
)

func TestPackagesInApplications(t *testing.T) {
	noWasm := casetest.Gap{Cause: "there is no WebAssembly", Shows: "WebAssembly is not"}
	casetest.RunPackages(t, "../testdata/applications", []casetest.Tier{casetest.TierESMNode}, onLoopback(), casetest.Gaps{
		"wasm-es-module-lexer": noWasm,
		"wasm-hash-wasm":       noWasm,
		"wasm-shiki":           noWasm,
		"wasm-sql.js":          noWasm,
	})
}
