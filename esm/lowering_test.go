package esm_test

import (
	"strings"
	"testing"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/esm"
	"github.com/cjs/cjs/mount"
	"github.com/cjs/cjs/node"
	"github.com/cjs/cjs/webpack"
)

func TestLoweringNeedsNoNodePackage(t *testing.T) {
	files := tree{"main.mjs": `
		const seen = [];
		async function* rows() { try { yield 1; } finally { seen.push('closed'); } }
		try {
			using failing = { [Symbol.dispose]() { throw 'second'; } };
			await using cursor = rows();
			seen.push((await cursor.next()).value);
			throw 'first';
		} catch (e) { seen.push(e.name, e.error, e.suppressed); }
		export default seen`}
	wantDefault(t, newLoader(t, files.registry()), "./main.mjs", "1,closed,SuppressedError,second,first")
}

func TestAsyncGeneratorsOnStockBuiltins(t *testing.T) {
	files := tree{"main.mjs": "let sum = 0; for await (const n of (async function* () { yield* [1, 2] })()) sum += n; export default sum"}
	wantDefault(t, newLoader(t, files.registry(cjs.WithStockBuiltins())), "./main.mjs", "3")
}

func TestDecoratorsUnderBundlerRules(t *testing.T) {
	files := tree{"main.js": `
		const twice = (method) => async function* () { yield* method(); yield* method(); };
		class Rows { @twice async *all() { yield 1; } }
		const seen = [];
		for await (const row of new Rows().all()) seen.push(row);
		export default seen`}
	registry := cjs.NewRegistry(mount.FS(files.mapFS()), esm.Support(esm.WithBundlerRules()))
	wantDefault(t, newLoader(t, registry), "./main.js", "1,1")
}

func TestMisplacedLoweredSyntax(t *testing.T) {
	for _, c := range []struct{ name, source, message string }{
		{"a.mjs", "export using a = null", "Unexpected token export"},
		{"a.cjs", "await using a = null", "await is only valid"},
		{"a.mjs", "function f() { await using a = null }", "await is only valid"},
		{"a.cjs", "switch (1) { case 1: using a = null }", "not allowed here"},
		{"a.cjs", "using a = null, { b } = {}", "needs a name and an initializer"},
		{"a.js", "await 1;\nlet a = ;", "a.js:2:9"},
	} {
		failure := wantFailure(t, newLoader(t, tree{c.name: c.source}.registry()), "./"+c.name)
		if !strings.Contains(failure.Error(), "SyntaxError") || !strings.Contains(failure.Error(), c.message) {
			t.Errorf("%q: got\n%v\nwant %q", c.source, failure, c.message)
		}
	}
}

func TestBundlesAreLowered(t *testing.T) {
	files := tree{
		"dist/app.js":   "async function* rows() { yield (await import('./part.mjs')).default }\nrows().next().then((row) => console.log(row.value, typeof window.rows))",
		"dist/part.mjs": "export default 'part'",
	}
	loader := newLoader(t, files.registry())
	var out strings.Builder
	process, err := node.Enable(loader, node.Config{Stdout: &out})
	if err != nil {
		t.Fatal(err)
	}
	defer process.Close()
	page, err := webpack.Enable(loader, webpack.Config{Dir: "/dist"})
	if err == nil {
		err = page.Run(t.Context(), "app.js")
	}
	if err != nil || out.String() != "part function\n" {
		t.Fatalf("got %q, %v", out.String(), err)
	}
}
