package cjs_test

import (
	"slices"
	"sync"
	"testing"

	"github.com/cjs/cjs"
)

func application() tree {
	return tree{
		"/app/package.json":                `{"imports": {"#data": "./data.json"}}`,
		"/app/main.js":                     "module.exports = [require('./lib'), require('p'), require('q/sub'), require('#data')].join()",
		"/app/data.json":                   `"data"`,
		"/app/lib/index.js":                "module.exports = require.resolve('p') && module.loaded === false && 'lib'",
		"/app/node_modules/p/package.json": `{"main": "dist/p"}`,
		"/app/node_modules/p/dist/p.js":    "module.exports = 'p'",
		"/app/node_modules/q/package.json": `{"exports": {"./*": "./lib/*.js"}}`,
		"/app/node_modules/q/lib/sub.js":   "try { module.exports = 'q' + require('p') } catch { module.exports = 'fallback' }",
	}
}

const applicationExports = "lib,p,qp,data"

func TestSecondRuntimeMakesNoFilesystemCall(t *testing.T) {
	spy := &spyFs{Fs: application().fs(t)}
	registry := cjs.NewRegistry(spy, cjs.WithDir("/app"))
	wantExports(t, newLoader(t, registry), "./main", applicationExports)
	spy.take()
	compiles := registry.Stats().Compiles

	wantExports(t, newLoader(t, registry), "./main", applicationExports)
	if calls := spy.take(); len(calls) > 0 || registry.Stats().Compiles != compiles {
		t.Errorf("the second runtime made the calls %q, and the stats went from %d compiles to %+v", calls, compiles, registry.Stats())
	}
}

func TestEachFileIsReadOnceHoweverManyAsk(t *testing.T) {
	spy := &spyFs{Fs: application().fs(t)}
	registry := cjs.NewRegistry(spy, cjs.WithDir("/app"))
	var group sync.WaitGroup
	for range 16 {
		loader := newLoader(t, registry)
		group.Go(func() {
			if exports, err := loader.Require(t.Context(), "./main"); err != nil || exports.String() != applicationExports {
				t.Errorf("got %v, %v", exports, err)
			}
		})
	}
	group.Wait()
	opens := slices.DeleteFunc(spy.take(), func(call string) bool { return call[:4] != "open" })
	if len(opens) != len(application()) || registry.Stats().Compiles != 5 {
		t.Errorf("%d files were opened as %q, with %+v", len(application()), opens, registry.Stats())
	}
}

func TestFailuresAreNotKept(t *testing.T) {
	for name, c := range map[string]struct{ broken, fix tree }{
		"absent package":   {tree{}, tree{"/node_modules/p/package.json": `{"main": "x"}`, "/node_modules/p/x.js": "module.exports = 'fixed'"}},
		"syntax error":     {tree{"/node_modules/p.js": "let = ;"}, tree{"/node_modules/p.js": "module.exports = 'fixed'"}},
		"throw":            {tree{"/node_modules/p.js": "throw 1"}, tree{"/node_modules/p.js": "module.exports = 'fixed'"}},
		"invalid manifest": {tree{"/node_modules/p/package.json": "{", "/node_modules/p/index.json": `"fixed"`}, tree{"/node_modules/p/package.json": "{}"}},
		"wrong exports":    {tree{"/node_modules/p/package.json": `{"exports": {}}`, "/node_modules/p/x.json": `"fixed"`}, tree{"/node_modules/p/package.json": `{"exports": "./x.json"}`}},
		"wrong type":       {tree{"/node_modules/p/package.json": `{"type": "module"}`, "/node_modules/p/index.js": "module.exports = 'fixed'"}, tree{"/node_modules/p/package.json": "{}"}},
	} {
		t.Run(name, func(t *testing.T) {
			fsys := c.broken.fs(t)
			registry := cjs.NewRegistry(fsys)
			first := newLoader(t, registry)
			_ = wantFailure(t, first, "p")
			c.fix.writeTo(t, fsys)
			wantExports(t, newLoader(t, registry), "p", "fixed")
			wantExports(t, first, "p", "fixed")
		})
	}
}

func TestFileLoadedAgainIsReadAgain(t *testing.T) {
	fsys := tree{"/a.js": "module.exports = 'old'", "/forget.js": "module.exports = delete require.cache['/a.js']"}.fs(t)
	loader := newLoader(t, cjs.NewRegistry(fsys))
	wantExports(t, loader, "./a", "old")
	tree{"/a.js": "module.exports = 'new'"}.writeTo(t, fsys)
	wantExports(t, loader, "./forget", "true")
	wantExports(t, loader, "./a", "new")
}

func TestReadUnderWayAtInvalidateIsNotKept(t *testing.T) {
	spy := &spyFs{Fs: tree{"/a.js": "module.exports = 'old'"}.fs(t)}
	registry := cjs.NewRegistry(spy)
	reads := 0
	spy.before = func(op, _ string) error {
		if op == "read" {
			if reads++; reads == 2 { // the one that finds the end
				registry.Invalidate("/a.js")
			}
		}
		return nil
	}
	wantExports(t, newLoader(t, registry), "./a", "old")
	tree{"/a.js": "module.exports = 'new'"}.writeTo(t, spy.Fs)
	wantExports(t, newLoader(t, registry), "./a", "new")
}

func TestPatchesStayInTheirRuntime(t *testing.T) {
	files := tree{
		"/a.json": `"json"`, "/a.tpl": "", "/b.js": "module.exports = 'VERSION'", "/vendor/p.json": `"vendor"`, "/node_modules/p.json": `"npm"`,
		"/use.js": "if (globalThis.patched) module.paths.unshift('/vendor'); module.exports = [require('./a'), require('./b'), require('p')].join()",
		"/patch.js": `
			const Module = require('module'), compile = Module.prototype._compile, json = require.extensions['.json'];
			delete require.extensions['.json'];
			Object.assign(require.extensions, { '.tpl': m => { m.exports = 'tpl' }, '.json': json });
			Module.prototype._compile = function (source, name) { return compile.call(this, source.replace('VERSION', '2'), name) };
			globalThis.patched = true;
			module.exports = require('./use')`,
	}
	registry := cjs.NewRegistry(files.fs(t))
	for range 2 {
		wantExports(t, newLoader(t, registry), "./patch", "tpl,2,vendor")
		wantExports(t, newLoader(t, registry), "./use", "json,VERSION,npm")
	}
}

// Files that only call require and set module.exports run before Node's objects exist.
func TestLateLookSeesEarlierModulesWhole(t *testing.T) {
	files := tree{
		"/main.js": "require('./a'); require('./b'); module.exports = require('./look')",
		"/a.js":    "module.exports = require('./b')",
		"/b.js":    "exports.b = 1",
		"/look.js": `
			const a = require.cache['/a.js'], names = list => list.map(m => m.id).join('+');
			module.exports = [Object.keys(a), Object.keys(require.cache), names(a.children), names(module.parent.children),
				a.parent === module.parent, a.loaded, module.parent.loaded, a.exports.b, a instanceof module.constructor].join(' ')`,
	}
	want := "id,path,exports,filename,loaded,children,paths /main.js,/a.js,/b.js,/look.js /b.js /a.js+/b.js+/look.js true true false 1 true"
	wantExports(t, newLoader(t, cjs.NewRegistry(files.fs(t))), "./main", want)
}
