package esm_test

import (
	"context"
	"errors"
	"os/exec"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/dop251/goja"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/esm"
	"github.com/cjs/cjs/mount"
)

type tree map[string]string

func (files tree) mapFS() fstest.MapFS {
	fsys := fstest.MapFS{}
	for name, content := range files {
		fsys[name] = &fstest.MapFile{Data: []byte(content)}
	}
	return fsys
}

func (files tree) registry(options ...cjs.Option) *cjs.Registry {
	return cjs.NewRegistry(mount.FS(files.mapFS()), append([]cjs.Option{esm.Support()}, options...)...)
}

func newLoader(t *testing.T, registry *cjs.Registry, options ...cjs.LoaderOption) *cjs.Loader {
	t.Helper()
	loader, err := registry.Enable(goja.New(), options...)
	if err != nil {
		t.Fatal(err)
	}
	return loader
}

// wantDefault imports a module with no event loop, and compares its default export as a string.
func wantDefault(t *testing.T, loader *cjs.Loader, request, want string) {
	t.Helper()
	value, err := loader.Import(t.Context(), request)
	if err != nil {
		t.Fatal(err)
	}
	promise := value.Export().(*goja.Promise)
	if promise.State() != goja.PromiseStateFulfilled {
		t.Fatalf("Import(%q) is not fulfilled: %v", request, promise.Result())
	}
	if got := promise.Result().(*goja.Object).Get("default").String(); got != want {
		t.Fatalf("Import(%q) = %q, want %q", request, got, want)
	}
}

func wantFailure(t *testing.T, loader *cjs.Loader, request string) *cjs.Error {
	t.Helper()
	failure, ok := errors.AsType[*cjs.Error](loader.RunMain(t.Context(), request))
	if !ok {
		t.Fatalf("%s did not fail with a *cjs.Error", request)
	}
	return failure
}

func TestSecondRuntimeCompilesAndReadsNothing(t *testing.T) {
	fsys := tree{
		"main.mts": "import { a } from './a.cjs'; import data from './data.json' with { type: 'json' }; export default a + (await import('./b.js')).b + (data as number)",
		"a.cjs":    "module.exports = require('./c.cjs'); require('./b.js'); async function* lowered() {}",
		"c.cjs":    "exports.a = 1", "b.js": "export const b = 2", "data.json": "3",
	}.mapFS()
	registry := cjs.NewRegistry(mount.FS(fsys), esm.Support())
	wantDefault(t, newLoader(t, registry), "./main.mts", "6")
	compiles := registry.Stats().Compiles
	clear(fsys)
	wantDefault(t, newLoader(t, registry), "./main.mts", "6")
	if got := registry.Stats().Compiles; got != compiles {
		t.Errorf("compiles went from %d to %d", compiles, got)
	}
}

func TestErrorsPointAtWhatTheAuthorWrote(t *testing.T) {
	for _, c := range []struct {
		name, source, message string
		line, column          int
	}{
		{"a.js", "import x from 'y';\nconst é = ;", "Unexpected token ;", 2, 11},
		{"a.mjs", "import {\n  nope } from 'node:module'", "does not provide an export named 'nope'", 2, 3},
		{"a.mjs", "\nimport './b'", "import needs the whole name, which would be /b.js", 2, 8},
		{"a.mjs", "export {}; await 0; null.x", "Cannot read properties of null", 1, 26},
		{"a.ts", "interface A {\n  a: 1\n}\nconst é: A = { a: 1 } as A; throw new Error('mine')", "mine", 4, 35},
		{"a.ts", "let a;\nenum A {}", "WithBundlerRules", 2, 1},
		{"a.cjs", "async function* f() {}\n\n  undefined.x", "Cannot read properties of undefined", 3, 13},
		{"a.cjs", "const unused = () => /\\p{RGI_Emoji}/u;\nimport('a')", `/\p{RGI_Emoji}/u: Invalid property name`, 1, 22},
		{"a.ts", "let a;\n\nthrow new Error('own map')\n//# sourceMappingURL=data:application/json;base64,eyJ2ZXJzaW9uIjozLCJzb3VyY2VzIjpbXSwibWFwcGluZ3MiOiJBQUFBIn0=", "own map", 3, 7},
	} {
		failure := wantFailure(t, newLoader(t, tree{c.name: c.source, "b.js": ""}.registry()), "./"+c.name)
		if failure.File != "/"+c.name || failure.Line != c.line || failure.Column != c.column || !strings.Contains(failure.Error(), c.message) {
			t.Errorf("%q: got\n%v\nwant %q at %d:%d", c.source, failure, c.message, c.line, c.column)
		}
	}
}

func TestMainWithoutAnEventLoop(t *testing.T) {
	loader := newLoader(t, tree{"done.mjs": "await 1", "stuck.mjs": "await new Promise(() => {})"}.registry())
	if err := loader.RunMain(t.Context(), "./done.mjs"); err != nil {
		t.Error(err)
	}
	if failure := wantFailure(t, loader, "./stuck.mjs"); failure.Code != "ERR_UNSETTLED_TOP_LEVEL_AWAIT" {
		t.Error(failure)
	}
}

func TestBundlerRules(t *testing.T) {
	files := tree{
		"node_modules/react/package.json": `{"exports": {"./jsx-runtime": "./jsx.js"}}`,
		"node_modules/react/jsx.js":       "exports.jsx = (tag, { children }) => `<${tag}>${children}`",
		"node_modules/typed/index.ts":     "export namespace N { export const n = 'n' }",
		"main.tsx": `
			import { Colour, Shape } from './colour';
			import { Point } from './point.js';
			import { name } from './data.json';
			import { N } from 'typed';
			import folder from './folder';
			import classic from './classic';
			const shape: Shape = new Point(2);
			export default <b>{[Colour.Blue, shape.x, name, N.n, folder, classic].join()}</b>`,
		"colour.ts":        "export enum Colour { Red, Blue }; export interface Shape { x: number }",
		"point.ts":         "export class Point { constructor(public x: number) {} }",
		"data.json":        `{"name": "json"}`,
		"folder/index.jsx": "module.exports = <i>{require('../colour').Colour[0]}</i>",
		"classic.jsx":      "/** @jsx h */ const h = tag => tag; export default <u/>",
	}
	wantDefault(t, newLoader(t, files.registry(esm.Support(esm.WithBundlerRules()))), "./main", "<b>1,2,json,n,<i>Red,u")
}

func TestHostModulesAndExtensionsCanBeImported(t *testing.T) {
	named := func(m *cjs.Module) error { return m.Exports().(*goja.Object).Set("name", m.Filename()) }
	files := tree{"main.mjs": "import { name } from 'host'; import text from './a.txt'; export default [name, text.name].join()", "a.txt": ""}
	wantDefault(t, newLoader(t, files.registry(cjs.WithModule("host", named), cjs.WithExtension(".txt", named))), "./main.mjs", ",/a.txt")
}

func TestCancellationIsNotRemembered(t *testing.T) {
	for _, pause := range []string{"", "await 0;"} {
		ctx, cancel := context.WithCancel(t.Context())
		loader := newLoader(t, tree{
			"main.mjs": "import { token as seen } from './b.mjs'; export const token = {};" + pause + "if (first()) for (;;); export default seen === token",
			"b.mjs":    "export { token } from './main.mjs'",
		}.registry())
		if err := loader.Runtime().Set("first", func() bool { defer cancel(); return ctx.Err() == nil }); err != nil {
			t.Fatal(err)
		}
		if _, err := loader.Import(ctx, "./main.mjs"); !errors.Is(err, context.Canceled) {
			t.Fatalf("%q: got %v", pause, err)
		}
		wantDefault(t, loader, "./main.mjs", "true")
	}
}

func TestImportNeedsSupport(t *testing.T) {
	_, err := newLoader(t, cjs.NewRegistry(mount.FS(fstest.MapFS{}))).Import(t.Context(), "x")
	if err == nil || !strings.Contains(err.Error(), "esm.Support()") {
		t.Errorf("got %v", err)
	}
}

func TestOnlyThisPackageLinksEsbuild(t *testing.T) {
	output, err := exec.CommandContext(t.Context(), "go", "list", "-deps", "..", "../node", "../mount").Output()
	if err != nil || strings.Contains(string(output), "esbuild") {
		t.Errorf("go list: %v\n%s", err, output)
	}
}
