//go:build packages

package web_test

import (
	"testing"

	"github.com/cjs/cjs/internal/casetest"
)

func TestPackagesInApplications(t *testing.T) {
	noIntl := casetest.Gap{Cause: "there is no Intl", Shows: "Intl is not defined"}
	noWasm := casetest.Gap{Cause: "there is no WebAssembly", Shows: "WebAssembly is not"}
	casetest.RunPackages(t, "../testdata/applications", []casetest.Tier{casetest.TierESMNode}, onLoopback(), casetest.Gaps{
		"dom-linkedom":         noIntl,
		"intl-i18next":         {Cause: noIntl.Cause, Shows: "No Intl support"},
		"intl-luxon":           noIntl,
		"intl-messageformat":   noIntl,
		"intl-pretty-bytes":    {Cause: noIntl.Cause, Shows: "ERR_NO_INTL"},
		"intl-string-width":    noIntl,
		"intl-yargs":           noIntl,
		"wasm-es-module-lexer": noWasm,
		"wasm-hash-wasm":       noWasm,
		"wasm-shiki":           noWasm,
		"wasm-sql.js":          noWasm,
	})
}
