package cjs_test

import (
	"testing"

	"github.com/cjs/cjs"
)

func TestGoModulesBehaveAlikeOnceScriptsSeeTheLoader(t *testing.T) {
	files := tree{
		"/package.json": `{"imports": {"#util": "./util.js"}}`,
		"/util.js":      `module.exports = "outer"`,
		"/lib/util.js":  `module.exports = "inner"`,
		"/lib/index.js": `module.exports = require("./util")`,
	}
	for _, first := range []string{"./util", "module"} {
		t.Run("after "+first, func(t *testing.T) {
			loader := newLoader(t, cjs.NewRegistry(files.fs(t)),
				cjs.WithModule("loads", func(m *cjs.Module) error { return m.Load("lib/index.js") }),
				cjs.WithModule("imports", func(m *cjs.Module) error {
					exports, err := m.Require("#util")
					m.SetExports(exports)
					return err
				}))
			if _, err := loader.Require(t.Context(), first); err != nil {
				t.Fatal(err)
			}
			wantExports(t, loader, "./util", "outer")
			wantExports(t, loader, "loads", "inner")
			wantExports(t, loader, "imports", "outer")
		})
	}
}
