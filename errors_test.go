package cjs_test

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/dop251/goja"

	"github.com/cjs/cjs"
)

func TestHints(t *testing.T) {
	files := tree{
		"/Lib/Util.js":                    "",
		"/node_modules/p/package.json":    `{"exports": {".": "./a.js", "./fp": "./a.js", "./no": null, "./esm": {"import": "./a.js"}}}`,
		"/node_modules/lodash/index.js":   "require('./_base')",
		"/node_modules/esm/package.json":  `{"type": "module"}`,
		"/node_modules/esm/index.js":      "",
		"/node_modules/note/package.json": "{\n  // why\n}",
		"/import.js":                      "import x from 'y';",
		"/export.js":                      "const a = 1;\nexport { a };",
		"/dynamic.js":                     "exports.f = () => import('y');",
		"/generator.js":                   "async function* f() {}",
		"/types.ts":                       "let a: number;",
		"/comma.json":                     `{"a": 1,}`,
		"/addon.node":                     "",
		"/typo.js":                        "let = = 1",
	}
	for _, c := range []struct{ request, code, hint string }{
		{"./lib/util", "MODULE_NOT_FOUND", "/Lib/Util.js differs only in letter case"},
		{"Lodash", "MODULE_NOT_FOUND", "/node_modules/lodash differs only in letter case"},
		{"lodash", "MODULE_NOT_FOUND", "//go:embed all:"},
		{"fs", "MODULE_NOT_FOUND", "node.Enable"},
		{"node:fs", "ERR_UNKNOWN_BUILTIN_MODULE", "node.Enable"},
		{"p/absent", "ERR_PACKAGE_PATH_NOT_EXPORTED", "The package exports: ., ./fp, ./esm"},
		{"p/esm", "ERR_PACKAGE_PATH_NOT_EXPORTED", "offered under the conditions import"},
		{"esm", "ERR_REQUIRE_ESM", "esm.Support()"},
		{"note", "ERR_INVALID_PACKAGE_CONFIG", "no comments"},
		{"./import", "", "esm.Support()"},
		{"./export", "", "esm.Support()"},
		{"./dynamic", "", "esm.Support()"},
		{"./generator", "", "esm.Support()"},
		{"./types.ts", "", "esm.Support()"},
		{"./comma", "", "no comma after the last item"},
		{"./addon", "ERR_DLOPEN_FAILED", "WithExtension"},
		{"./typo", "", ""},
		{"./absent", "MODULE_NOT_FOUND", ""},
	} {
		t.Run(c.request, func(t *testing.T) {
			failure := wantFailure(t, newLoader(t, cjs.NewRegistry(files.fs(t))), c.request)
			if failure.Code != c.code || !strings.Contains(failure.Error(), c.hint) || c.hint == "" && failure.Hint != "" {
				t.Errorf("got code %q and\n%v\nwant code %q and the hint %q", failure.Code, failure, c.code, c.hint)
			}
		})
	}
}

func TestErrorPlace(t *testing.T) {
	for _, c := range []struct {
		name, source string
		line, column int
		excerpt      string
	}{
		{"/a.js", "// é\r\nconst é = ;\r\n", 2, 11, "const é = ;"},
		{"/a.js", "return; let = = 1", 1, 15, "return; let = = 1"},
		{"/a.js", "let a;\nlet a;", 2, 5, "let a;"},
		{"/a.js", "if (0) return; null.x", 1, 21, "if (0) return; null.x"},
		{"/a.js", "\n\tthrow new TypeError('é')", 2, 8, "\tthrow new TypeError('é')"},
		{"/a.json", "{\n  \"a\": 1,\n}", 3, 1, "}"},
	} {
		files := tree{c.name: c.source, "/main.js": "require('./a')"}
		failure := wantFailure(t, newLoader(t, cjs.NewRegistry(files.fs(t))), "./main")
		if failure.File != c.name || failure.Line != c.line || failure.Column != c.column || failure.Excerpt != c.excerpt {
			t.Errorf("%q: got %s:%d:%d %q, want %d:%d %q", c.source, failure.File, failure.Line, failure.Column, failure.Excerpt, c.line, c.column, c.excerpt)
		}
	}
}

func TestErrorText(t *testing.T) {
	files := tree{"/main.js": "require('./a')", "/a.js": "function f() {\n  require('gone');\n}\nf();", "/bad.js": "const x = ;"}
	loader := newLoader(t, cjs.NewRegistry(files.fs(t)))

	missing := wantFailure(t, loader, "./main")
	if missing.Request != "gone" || !slices.Equal(missing.RequireStack, []string{"/a.js", "/main.js"}) {
		t.Errorf("got request %q and stack %q", missing.Request, missing.RequireStack)
	}
	want := `/a.js:2:10
  require('gone');
         ^

Error [MODULE_NOT_FOUND]: Cannot find module 'gone'
Require stack:
- /a.js
- /main.js
    at f (/a.js:2:10)
    at /a.js:4:2
    at /main.js:1:8`
	if got := missing.Detail(); got != want {
		t.Errorf("Detail() =\n%s\nwant\n%s", got, want)
	}
	want = "SyntaxError: Unexpected token ;\n    at /bad.js:1:11\nconst x = ;\n          ^"
	if got := wantFailure(t, loader, "./bad").Error(); got != want {
		t.Errorf("Error() =\n%s\nwant\n%s", got, want)
	}
}

func TestAnyThrownValueIsSafeToPrint(t *testing.T) {
	for source, want := range map[string]string{
		"throw 'text'":                                          "Uncaught 'text'",
		"throw null":                                            "Uncaught null",
		"throw Symbol('s')":                                     "Uncaught Symbol(s)",
		"throw { reason: 1 }":                                   `Uncaught {"reason":1}`,
		"throw Object.create(null)":                             "Uncaught {}",
		"throw new Proxy({}, { get() { throw 1 } })":            "A script threw a value that cannot be printed",
		"throw { get message() { return this.message } }":       "A script threw a value that cannot be printed",
		"throw Object.assign(new Error('m'), { code: 'MINE' })": "m",
	} {
		failure := wantFailure(t, newLoader(t, cjs.NewRegistry(tree{"/a.js": source}.fs(t))), "./a")
		if failure.Message != want || failure.Value() == nil || errors.Is(failure, fs.ErrClosed) {
			t.Errorf("%s: got %q, want %q", source, failure.Message, want)
		}
	}
}

func TestErrorsCrossBothWays(t *testing.T) {
	errMine := errors.New("mine")
	files := tree{
		"/thrower.js": "throw globalThis.value = { tag: 1 }",
		"/same.js":    "try { require('relay') } catch (e) { module.exports = e === value }",
		"/viaFunc.js": "try { relay() } catch (e) { module.exports = e === value }",
		"/caught.js":  "try { require('failing') } catch (e) { module.exports = e instanceof Error && e.message }",
		"/passed.js":  "require('failing')",
		"/cause.js":   "try { require('failing') } catch (cause) { throw new Error('outer', { cause }) }",
		"/plain.js":   "fail()",
	}
	loader := newLoader(t, cjs.NewRegistry(files.fs(t)),
		cjs.WithModule("failing", func(*cjs.Module) error { return fmt.Errorf("no database: %w", errMine) }),
		cjs.WithModule("relay", func(m *cjs.Module) error {
			_, err := m.Require("./thrower")
			return err
		}))
	set(t, loader, "fail", func() error { return errMine })
	set(t, loader, "relay", func() {
		_, err := loader.Require(loader.Context(), "./thrower")
		loader.Throw(err)
	})

	wantExports(t, loader, "./same", "true")
	wantExports(t, loader, "./viaFunc", "true")
	wantExports(t, loader, "./caught", "no database: mine")
	for _, request := range []string{"failing", "./passed", "./cause", "./plain"} {
		if failure := wantFailure(t, loader, request); !errors.Is(failure, errMine) {
			t.Errorf("%s: %v does not lead to the Go error", request, failure)
		}
	}
}

func TestThrowKeepsAnErrorsFields(t *testing.T) {
	for name, want := range map[string]string{"": "Error,false", "RangeError": "RangeError,true", "QuotaError": "QuotaError,false"} {
		mine := &cjs.Error{Name: name, Code: "E_QUOTA", Message: "too many", Hint: "Buy more."}
		files := tree{
			"/caught.js": "try { fail() } catch (e) { module.exports = [e.name, e instanceof RangeError, e.code, e.message].join() }",
			"/passed.js": "fail()",
		}
		loader := newLoader(t, cjs.NewRegistry(files.fs(t)))
		set(t, loader, "fail", func() { loader.Throw(mine) })
		wantExports(t, loader, "./caught", want+",E_QUOTA,too many")
		failure := wantFailure(t, loader, "./passed")
		if !errors.Is(failure, mine) || !strings.HasPrefix(want, failure.Name+",") || failure.Message != mine.Message || failure.Hint != mine.Hint {
			t.Errorf("%q came back as %v", name, failure)
		}
	}
}

func set(t *testing.T, loader *cjs.Loader, name string, value any) {
	t.Helper()
	if err := loader.Runtime().Set(name, value); err != nil {
		t.Fatal(err)
	}
}

func TestDeniedStatIsTheCauseAndIsNotShared(t *testing.T) {
	spy := &spyFs{Fs: tree{"/a.js": "module.exports = 'js'", "/a.json": `"json"`, "/b.js": ""}.fs(t)}
	spy.before = func(_, name string) error {
		if strings.HasSuffix(name, ".js") {
			return fs.ErrPermission
		}
		return nil
	}
	registry := cjs.NewRegistry(spy)
	wantExports(t, newLoader(t, registry), "./a", "json")
	if failure := wantFailure(t, newLoader(t, registry), "./b"); failure.Code != "MODULE_NOT_FOUND" || !errors.Is(failure, fs.ErrPermission) {
		t.Errorf("got %v, want MODULE_NOT_FOUND caused by the denial", failure)
	}
	spy.before = nil
	wantExports(t, newLoader(t, registry), "./a", "js")
}

func TestGlobalRequire(t *testing.T) {
	loader := newLoader(t, cjs.NewRegistry(tree{"/a.js": "module.exports = !!module.parent"}.fs(t)))
	got, err := loader.Runtime().RunString(`
		let code; try { require('./absent') } catch (e) { code = e.code }
		[require('./a'), require.resolve('./a'), Object.keys(require.cache), typeof require.main, code].join()`)
	if want := "true,/a.js,/a.js,undefined,MODULE_NOT_FOUND"; err != nil || got.String() != want {
		t.Errorf("got %v, %v; want %s", got, err, want)
	}
	if bare := newLoader(t, cjs.NewRegistry(tree{}.fs(t)), cjs.WithoutGlobalRequire()); bare.Runtime().Get("require") != nil {
		t.Error("WithoutGlobalRequire left a global require")
	}
}

func TestGoModules(t *testing.T) {
	named := func(name, value string) cjs.LoaderOption {
		return cjs.WithNative(name, func(_ *goja.Runtime, module *goja.Object) {
			if err := module.Set("exports", value); err != nil {
				t.Error(err)
			}
		})
	}
	files := tree{"/node_modules/db/index.js": "module.exports = 'npm'", "/node_modules/events/index.js": "module.exports = 'npm events'"}
	registry := cjs.NewRegistry(files.fs(t), named("node:os", "shared os"))
	tenant, other := newLoader(t, registry, named("db", "tenant"), named("events", "go events")), newLoader(t, registry)

	wantExports(t, other, "db", "npm")
	wantExports(t, other, "events", "npm events")
	wantExports(t, other, "os", "shared os")
	wantExports(t, tenant, "db", "tenant")
	wantExports(t, tenant, "node:events", "go events")
	wantExports(t, tenant, "node:os", "shared os")
	if failure := wantFailure(t, tenant, "node:db"); failure.Code != "ERR_UNKNOWN_BUILTIN_MODULE" {
		t.Errorf("node:db: %v", failure)
	}
}

func TestConditions(t *testing.T) {
	files := tree{
		"/node_modules/p/package.json": `{"exports": {"node": "./node.json", "browser": "./browser.json"}}`,
		"/node_modules/p/node.json":    `"node"`, "/node_modules/p/browser.json": `"browser"`,
	}
	wantExports(t, newLoader(t, cjs.NewRegistry(files.fs(t), cjs.WithConditions("browser"))), "p", "node")
	wantExports(t, newLoader(t, cjs.NewRegistry(files.fs(t), cjs.WithConditions("browser", "!node"))), "p", "browser")
}
