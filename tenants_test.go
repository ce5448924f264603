package cjs_test

import (
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/spf13/afero"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/esm"
	"github.com/cjs/cjs/internal/gojafields"
)

// everyFunction takes a stack in each kind of function that goja compiles apart.
const everyFunction = `
const stacks = [], note = () => void stacks.push(new Error().stack);
class Base { field = note(); static field = note(); static { note() } constructor() { note() } #own() { note() } get x() { this.#own() } }
class Derived extends Base { more = note(); constructor(a = note()) { super(); note() } static async *both() { note() } }
new Derived().x; Derived.both().next();
(function () { (() => note())() })(); (function* () { note() })().next(); (async function () { note() })(); (async () => note())();
({ a() { note() } }).a(); ({ *a() { note() } }).a().next(); ({ async a() { note() } }).a(); eval('note()');
`

func tenantFiles(home string) tree {
	return tree{
		home + "/stacks.js":  everyFunction + "module.exports = stacks.join() + __filename",
		home + "/stacks.mjs": everyFunction + "export default stacks.join() + import.meta.url",
		home + "/typed.mts":  everyFunction + "export default stacks.join() as string",
		home + "/throws.js":  "(function fail() { throw new Error('no') })()",
		home + "/broken.js":  "let let",
		home + "/imports.js": "import('./own.mjs').then(own => { globalThis.imported = own.default })",
		home + "/own.mjs":    fmt.Sprintf("export default %q", home),
		home + "/data.json":  `{"a": 1}`,
		home + "/report.js":  "module.exports = [require('./stacks'), require('./stacks.mjs').default, require('./typed.mts').default, require('./data').a, imported].join()",
	}
}

// observe returns all that a tenant is told about where its files are.
func observe(t *testing.T, registry *cjs.Registry) string {
	t.Helper()
	loader := newLoader(t, registry)
	var seen strings.Builder
	for _, request := range []string{"./imports", "./report"} {
		exports, err := loader.Require(t.Context(), request)
		if err != nil {
			t.Fatal(err)
		}
		seen.WriteString(exports.String())
	}
	for _, request := range []string{"./throws", "./broken"} {
		failure := wantFailure(t, loader, request)
		fmt.Fprintln(&seen, failure, failure.File, failure.Stack)
	}
	return seen.String()
}

func TestSharedProgramsKeepEachFilesName(t *testing.T) {
	tenant := func(home string, shared *cjs.Registry) *cjs.Registry {
		return cjs.NewRegistry(tenantFiles(home).fs(t), cjs.WithDir(home), esm.Support(), cjs.WithoutPrefetch(), cjs.WithSharedPrograms(shared))
	}
	first := tenant("/alice", nil)
	observe(t, first)
	second := tenant("/bob", first)
	got := observe(t, second)
	if want := observe(t, tenant("/bob", nil)); got != want || strings.Contains(got, "alice") || !strings.Contains(got, "/bob/stacks.js:3") {
		t.Errorf("with shared programs:\n%s\nalone:\n%s", got, want)
	}
	if compiles := second.Stats().Compiles; gojafields.CanRename() && compiles != 2 {
		t.Errorf("compiled %d files, want only own.mjs and broken.js", compiles)
	}
	if again := observe(t, first); strings.Contains(again, "bob") {
		t.Errorf("the first tenant sees the second's names:\n%s", again)
	}
}

func TestSharedProgramsAtOnce(t *testing.T) {
	shared := cjs.NewRegistry(afero.NewMemMapFs())
	var tenants sync.WaitGroup
	for i := range 8 {
		name := fmt.Sprintf("/tenant%d/a.js", i)
		loader := newLoader(t, cjs.NewRegistry(tree{name: "module.exports = (() => new Error().stack)()"}.fs(t), cjs.WithSharedPrograms(shared)))
		tenants.Go(func() {
			stack, err := loader.Require(t.Context(), name)
			if err != nil || strings.Count(stack.String(), name) != 2 || strings.Count(stack.String(), "/tenant") != 2 {
				t.Errorf("%s: %v, %v", name, stack, err)
			}
		})
	}
	tenants.Wait()
}

func TestSharedProgramsKeepEachRegistrysRules(t *testing.T) {
	const typed = "const a: number = 1; module.exports = a"
	fsys := tree{
		"/deep.js": "module.exports = " + strings.Repeat("[", 50) + "1" + strings.Repeat("]", 50), "/deep.json": "[[[[1]]]]",
		"/module.mjs": "export const a = 1", "/enum.ts": "enum E { A = 1 }; module.exports = E.A",
		"/typed.ts": typed, "/node_modules/typed.ts": typed,
	}.fs(t)
	shared := cjs.NewRegistry(fsys, esm.Support(esm.WithBundlerRules()))
	for request, stricter := range map[string][]cjs.Option{
		"/deep.js":    {esm.Support(esm.WithBundlerRules()), cjs.WithLimits(cjs.Limits{SyntaxDepth: 20})},
		"/deep.json":  {esm.Support(esm.WithBundlerRules()), cjs.WithLimits(cjs.Limits{JSONDepth: 2})},
		"/typed.ts":   {esm.Support(esm.WithBundlerRules()), cjs.WithLimits(cjs.Limits{FileSize: 10})},
		"/enum.ts":    {esm.Support()},
		"/module.mjs": nil,
	} {
		if _, err := newLoader(t, shared).Require(t.Context(), request); err != nil {
			t.Fatal(err)
		}
		_ = wantFailure(t, newLoader(t, cjs.NewRegistry(fsys, append(stricter, cjs.WithSharedPrograms(shared))...)), request)
	}
	loader := newLoader(t, cjs.NewRegistry(fsys, esm.Support(), cjs.WithSharedPrograms(shared)))
	wantExports(t, loader, "/typed.ts", "1")
	if failure := wantFailure(t, loader, "/node_modules/typed.ts"); failure.Code != "ERR_UNSUPPORTED_NODE_MODULES_TYPE_STRIPPING" {
		t.Error(failure)
	}
}

func TestInvalidateLeavesOtherTenantsPrograms(t *testing.T) {
	shared := cjs.NewRegistry(afero.NewMemMapFs())
	tenant := func(value string) *cjs.Registry {
		fsys := tree{"/lib.js": "module.exports = require('./own')", "/own.js": "module.exports = " + value}.fs(t)
		registry := cjs.NewRegistry(fsys, cjs.WithSharedPrograms(shared), cjs.WithoutPrefetch())
		wantExports(t, newLoader(t, registry), "./lib", value)
		return registry
	}
	first, second := tenant("1"), tenant("2")
	before := shared.Stats().Size
	first.Invalidate()
	wantExports(t, newLoader(t, second), "./lib", "2")
	if compiles, size := second.Stats().Compiles, shared.Stats().Size; compiles != 1 || size >= before {
		t.Errorf("compiled %d files, want 1; the size went from %d to %d, want less", compiles, before, size)
	}
}
