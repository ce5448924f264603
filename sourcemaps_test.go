package cjs_test

import (
	"encoding/base64"
	"fmt"
	"testing"

	"github.com/cjs/cjs"
)

func TestSourceMaps(t *testing.T) {
	// Column 11 of the generated line, in UTF-16 units, comes from line 3, column 8.
	const generated = "'😀';throw new Error('x');\n//# sourceMappingURL="
	const mappings = `"mappings": "AAAA,WAEQ,cAAA"`
	const original = "// one\n// two\n  throw new Error('x');"
	plain := `{"version": 3, "sources": ["../src/a.ts"], ` + mappings + `}`
	const mapped, unmapped = "/src/a.ts:3:9   throw new Error('x');", "/dist/a.js:1:11 '😀';throw new Error('x');"

	for name, c := range map[string]struct{ reference, content, want string }{
		"file":     {"a.js.map", plain, mapped},
		"file URL": {"file:///dist/a.js.map", plain, mapped},
		"inline":   {"data:application/json;base64," + base64.StdEncoding.EncodeToString([]byte(plain)), "", mapped},
		"bundler's own names": {
			"a.js.map", `{"version": 3, "sources": ["webpack://app/a.js"], "sourcesContent": ["\n\nin the map"], ` + mappings + `}`,
			"webpack://app/a.js:3:9 in the map",
		},
		"last mapping":     {"a.js.map", `{"version": 3, "sources": ["../src/a.ts"], "mappings": "AAAA,KAEQ"}`, mapped},
		"earlier line":     {"a.js.map", `{"version": 3, "sources": ["../src/a.ts"], "mappings": ";;AAEQ"}`, unmapped},
		"absent":           {"gone.map", "", unmapped},
		"folder":           {"../src", "", unmapped},
		"network":          {"https://example.com/dist/a.js.map", plain, unmapped},
		"not JSON":         {"a.js.map", "<html>", unmapped},
		"null section":     {"a.js.map", `{"version": 3, "sections": [null]}`, unmapped},
		"bad source index": {"a.js.map", `{"version": 3, "sources": [], "mappings": "AEAA,WAEQ,cAAA"}`, unmapped},
	} {
		files := tree{"/dist/a.js": generated + c.reference, "/dist/a.js.map": c.content, "/src/a.ts": original}
		failure := wantFailure(t, newLoader(t, cjs.NewRegistry(files.fs(t))), "./dist/a")
		if got := fmt.Sprintf("%s:%d:%d %s", failure.File, failure.Line, failure.Column, failure.Excerpt); got != c.want || failure.Message != "x" {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}
