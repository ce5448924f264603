package cjs_test

import (
	"testing"

	"github.com/cjs/cjs"
)

func TestRequestIsForgottenWithItsModule(t *testing.T) {
	files := tree{"/a.js": `module.exports = "a"`, "/b.js": `module.exports = "b"`, "/main.js": `
		const Module = require("module"), resolve = Module._resolveFilename;
		require("./a"); require("./b");
		delete require.cache["/a.js"];
		Module._resolveFilename = (request, ...rest) => resolve(request === "./a" ? "./b" : request, ...rest);
		module.exports = [require("./a"), require("./a.js"), require("./a")];`}
	wantExports(t, newLoader(t, cjs.NewRegistry(files.fs(t))), "/main.js", "b,a,b")
}

func TestFailedLoadLeavesSparseChildren(t *testing.T) {
	files := tree{
		"/fails.js": `module.parent.children.length = 4e9; throw 1`,
		"/main.js":  `try { require("./fails") } catch {} module.exports = 0 in module.children`,
	}
	wantExports(t, newLoader(t, cjs.NewRegistry(files.fs(t))), "/main.js", "false")
}

func TestLoadKeepsFilenameAndPathsThatAScriptSet(t *testing.T) {
	for name, main := range map[string]string{
		"new module": `const m = new Module("any"); prepare(m); m.load("/a.js"); module.exports = m.exports`,
		"patched load": `const load = Module.prototype.load;
			Module.prototype.load = function (filename) { Module.prototype.load = load; prepare(this); this.load(filename) };
			module.exports = require("./a")`,
	} {
		t.Run(name, func(t *testing.T) {
			files := tree{
				"/a.js":        `module.exports = [module.filename, require("p")]`,
				"/vendor/p.js": `module.exports = "p"`,
				"/main.js":     `const Module = require("module"), prepare = m => { m.filename = "/other.js"; m.paths = ["/vendor"] };` + main,
			}
			wantExports(t, newLoader(t, cjs.NewRegistry(files.fs(t))), "/main.js", "/other.js,p")
		})
	}
}

func TestHandlerThatLoadsAnotherFile(t *testing.T) {
	for name, first := range map[string]string{"unseen": ``, "seen by a script": `require.cache`} {
		t.Run(name, func(t *testing.T) {
			files := tree{
				"/first.js": first, "/a.link": ``,
				"/lib/a.js":              `module.exports = () => require("p")`,
				"/lib/node_modules/p.js": `module.exports = "p"`,
			}
			loads := 0
			loader := newLoader(t, cjs.NewRegistry(files.fs(t), cjs.WithExtension(".link", func(m *cjs.Module) error {
				loads++
				return m.Load("/lib/a.js")
			})))
			wantExports(t, loader, "/first.js", "[object Object]")
			for want := 1; want <= 2; want++ {
				later, err := loader.Require(t.Context(), "/a.link")
				if err != nil {
					t.Fatal(err)
				}
				if got, err := loader.Call(t.Context(), later, ""); err != nil || got.String() != "p" || loads != want {
					t.Fatalf("got %v, %v after %d loads; want p after %d", got, err, loads, want)
				}
				loader.Evict("/lib/node_modules/p.js")
			}
		})
	}
}
