package cjs_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/dop251/goja"
	"github.com/spf13/afero"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/esm"
	"github.com/cjs/cjs/mount"
	"github.com/cjs/cjs/node"
	"github.com/cjs/cjs/webpack"
)

// attempt runs /main.js in a new runtime with everything on, and returns its awaited exports.
func attempt(t *testing.T, registry *cjs.Registry, options ...cjs.LoaderOption) (goja.Value, error) {
	t.Helper()
	loader := newLoader(t, registry, options...)
	process, err := node.Enable(loader, node.Config{Writable: true})
	if err != nil {
		t.Fatal(err)
	}
	defer process.Close()
	if _, err := webpack.Enable(loader, webpack.Config{}); err != nil {
		t.Fatal(err)
	}
	exports, err := loader.Require(t.Context(), "./main")
	if err != nil {
		return nil, err
	}
	return process.Await(t.Context(), exports)
}

func TestConfinement(t *testing.T) {
	// Only a leak could show these: scripts are told the canary's path, but never the folder's.
	const secret, folder = "CANARY", "the-confined-folder"
	outside := t.TempDir()
	canaries := tree{
		"/canary.js":                   "module.exports = 'CANARY'",
		"/canary.map":                  `{"version": 3, "sources": ["CANARY"], "sourcesContent": ["CANARY"], "mappings": "AAAA;AAAA;AAAA;AAAA;AAAA"}`,
		"/node_modules/above/index.js": "module.exports = 'CANARY'",
	}
	host := afero.NewBasePathFs(afero.NewOsFs(), outside)
	canaries.writeTo(t, host)
	path, inside := filepath.ToSlash(outside), afero.NewBasePathFs(host, folder)
	tree{
		"/node_modules/up/package.json":       `{"main": "../../../canary.js"}`,
		"/node_modules/absolute/package.json": `{"main": "` + path + `/canary.js"}`,
		"/node_modules/mapped/package.json":   `{"exports": {".": "./../../../canary.js", "./*": "./*"}}`,
	}.writeTo(t, inside)
	for link, target := range map[string]string{"relative.js": "../canary.js", "absolute.js": path + "/canary.js", "out": "..", "node_modules/mapped/link.js": "../../../canary.js"} {
		if err := os.Symlink(target, filepath.Join(outside, folder, link)); err != nil {
			t.Fatal(err)
		}
	}
	confined, err := mount.Dir(filepath.Join(outside, folder))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = confined.Close() }()

	var scripts []string
	for _, name := range []string{"../canary.js", path + "/canary.js", "/relative.js", "/absolute.js", "/out/canary.js", "/out/" + folder + "/../canary.js"} {
		for _, use := range []string{
			"require(%s)", "import(%s).then(m => m.default)", "import('file://' + %s).then(m => m.default)",
			"(m => (m.load(%s), m.exports))(new module.constructor())", "require('module').createRequire('file:///../')(%s)",
			"fs.readFileSync(%s, 'utf8')", "fs.promises.readFile(%s, 'utf8')", "fs.realpathSync(%s)", "fs.readlinkSync(%s)", "fs.statSync(%s).size",
			"(fs.symlinkSync(%s, '/made' + Math.random()), fs.readdirSync('/').filter(f => /^made/.test(f)).map(f => fs.readFileSync(f, 'utf8')))",
			"new Promise((ok, no) => document.head.appendChild(Object.assign(document.createElement('script'), { src: %s, onload: ok, onerror: no })))",
		} {
			scripts = append(scripts, fmt.Sprintf(use, strconv.Quote(name)))
		}
	}
	for _, request := range []string{"up", "absolute", "above", "mapped", "mapped/link.js", "mapped/../../../canary.js", "mapped/%2e%2e/%2e%2e/%2e%2e/canary.js"} {
		scripts = append(scripts, fmt.Sprintf("require(%q)", request), fmt.Sprintf("import(%q)", request))
	}
	for _, reference := range []string{"../canary.map", "out/canary.map", path + "/canary.map", "file://" + path + "/canary.map"} {
		thrower := "(() => { const e = new Error(); e.message = e.stack; throw e })()\n//# sourceMappingURL=" + reference
		scripts = append(scripts, thrower, fmt.Sprintf("eval(%q)", thrower), fmt.Sprintf("Function(%q)()", thrower), fmt.Sprintf("require('vm').runInThisContext(%q)", thrower))
	}
	for _, script := range scripts {
		tree{"/main.js": "const fs = require('fs'); module.exports = " + script}.writeTo(t, inside)
		got, err := attempt(t, cjs.NewRegistry(confined, esm.Support()))
		failure, failed := errors.AsType[*cjs.Error](err)
		if !failed {
			t.Errorf("%s gave %v", script, got)
		} else if report := failure.Detail(); strings.Contains(report, secret) || strings.Contains(report, folder) && !strings.Contains(script, folder) {
			t.Errorf("%s leaks:\n%s", script, report)
		}
	}

	tree{"/main.js": `
		const fs = require('fs');
		for (const name of ['../canary.js', 'relative.js', 'absolute.js', 'out/canary.js', 'out/new.js', 'out/node_modules'])
			for (const change of [n => fs.appendFileSync(n, '1'), n => fs.renameSync('main.js', n + '/x'), n => fs.truncateSync(n), n => fs.rmSync(n, { recursive: true })])
				try { change(name) } catch {}`}.writeTo(t, inside)
	if _, err := attempt(t, cjs.NewRegistry(confined)); err != nil {
		t.Fatal(err)
	}
	for name, want := range canaries {
		if got, err := afero.ReadFile(host, name); err != nil || string(got) != want {
			t.Errorf("%s is now %q, %v", name, got, err)
		}
	}
	if entries, _ := os.ReadDir(outside); len(entries) != len(canaries)+1 {
		t.Errorf("outside there is now %v", entries)
	}
}

func TestPolicyHoldsOnEveryRoute(t *testing.T) {
	errForbidden := errors.New("forbidden")
	policy := cjs.WithPolicy(func(access cjs.Access) error {
		if strings.HasPrefix(access.Filename, "/secret/") || access.Builtin && (access.Filename == "fs" || access.Filename == "db") {
			return errForbidden
		}
		return nil
	})
	const hooks = "Module.registerHooks({ %s }), "
	for _, script := range []string{
		"require('./secret/a')", "require('./secret/a.json')", "require.resolve('./secret/a')", "require('alias')", "require('./importer.mjs')",
		"require('fs')", "require('node:fs')", "require('db')", "process.getBuiltinModule('node:fs')", "import('fs')", "import('#fs')",
		"import('./secret/a.js')", "import('./secret/a.json', { with: { type: 'json' } })", `import('data:text/javascript,import "file:///secret/a.js"')`,
		"Module.createRequire('/secret/')('./a')", "Module._load('/secret/a.js')", "Module._load('fs', null)", "Module.runMain('/secret/a.js')",
		"new Module().load('/secret/a.js')", "new Module().load('secret/a.json')", "new Module().load('/lib/../secret/a.js')",
		"require.extensions['.js'](new Module(), '/secret/a.js')", "require.extensions['.txt'](Object.assign(new Module(), { filename: '/secret/a.js' }), '/main.js')",
		"(Module._resolveFilename = () => '/lib/../secret/a.js', require('x'))", "(Module._resolveFilename = () => 'node:fs', require('x'))",
		"(Module._findPath = () => '/secret/a.js', require('x'))",
		"(" + fmt.Sprintf(hooks, "resolve: () => ({ url: 'file:///secret/a.js', shortCircuit: true })") + "require('x'))",
		"(" + fmt.Sprintf(hooks, "resolve: () => ({ url: 'node:fs', shortCircuit: true })") + "import('x'))",
		"(" + fmt.Sprintf(hooks, "load: (url, context, next) => next('file:///secret/a.js')") + "require('./open'))",
		"(" + fmt.Sprintf(hooks, "load: (url, context, next) => next('file:///secret/a.js')") + "import('./open.js'))",
	} {
		registry := cjs.NewRegistry(tree{
			"/main.js":     "const Module = require('module'); module.exports = " + script,
			"/secret/a.js": "", "/secret/a.json": "1", "/open.js": "", "/importer.mjs": "import './secret/a.js'",
			"/package.json": `{"imports": {"#fs": "fs"}}`, "/node_modules/alias/package.json": `{"main": "../../secret/a.js"}`,
		}.fs(t), esm.Support(),
			cjs.WithModule("db", func(*cjs.Module) error { return nil }),
			cjs.WithExtension(".txt", func(m *cjs.Module) error { _, err := m.Source(); return err }))
		// The first runtime fills the cache, and shows that the route is a real one.
		if _, err := attempt(t, registry); err != nil {
			t.Errorf("%s fails with no policy: %v", script, err)
		}
		_, err := attempt(t, registry, policy)
		if failure, ok := errors.AsType[*cjs.Error](err); !ok || failure.Code != "ERR_ACCESS_DENIED" || !errors.Is(err, errForbidden) {
			t.Errorf("%s: got %v", script, err)
		}
	}
}

func TestPolicySeesWhoAsksEachTime(t *testing.T) {
	var seen []string
	files := tree{"/main.js": "require('./a'); require('./a'); require('./m.mjs')", "/a.js": "process.getBuiltinModule('node:os')", "/m.mjs": "import './a.js'"}
	_, err := attempt(t, cjs.NewRegistry(files.fs(t), esm.Support()), cjs.WithPolicy(func(access cjs.Access) error {
		seen = append(seen, fmt.Sprintf("%s>%s=%s", access.From, access.Request, access.Filename))
		return nil
	}))
	want := []string{">./main=/main.js", "/main.js>./a=/a.js", "/a.js>node:os=os", "/main.js>./a=/a.js", "/main.js>./m.mjs=/m.mjs", "/m.mjs>./a.js=/a.js"}
	if err != nil || !slices.Equal(seen, want) {
		t.Errorf("got %q, %v", seen, err)
	}
}

func TestPrototypeChangesStayInTheirRuntime(t *testing.T) {
	registry := cjs.NewRegistry(tree{"/data.json": `{"list": [1]}`, "/main.js": `
		const shared = [Object.prototype, module.constructor.prototype, require('fs'), require('events').prototype, require('./data').list, process.env];
		module.exports = shared.filter(object => Object.hasOwn(object, 'touched')).length;
		for (const object of shared) Object.defineProperty(object, 'touched', { value: '1', writable: true, enumerable: true, configurable: true })`}.fs(t))
	for range 2 {
		if got, err := attempt(t, registry); err != nil || got.ToInteger() != 0 {
			t.Errorf("got %v, %v", got, err)
		}
	}
}
