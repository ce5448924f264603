package cjs_test

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"github.com/spf13/afero"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/esm"
	"github.com/cjs/cjs/internal/casetest"
)

// Each module logs its name when it runs.
func reloadable() tree {
	files := tree{
		"/main.js":                   "require('./a'); require('./other'); require('./m.mjs'); require('p'); require('./optional')",
		"/a.js":                      "require('./b')",
		"/b.js":                      "require('./a'); require('./leaf')",
		"/leaf/index.js":             "",
		"/other.js":                  "",
		"/optional.js":               "try { require('extra') } catch {}",
		"/m.mjs":                     "import './n.mjs'",
		"/n.mjs":                     "import './m.mjs'; import './shared.cjs'",
		"/shared.cjs":                "",
		"/node_modules/p/index.js":   "",
		"/node_modules/p/another.js": "",
	}
	for name := range files {
		files[name] += fmt.Sprintf(";ran(%q)", name[1:])
	}
	return files
}

func TestEvict(t *testing.T) {
	for changed, c := range map[string]struct{ content, want string }{
		"/other.js":                    {"ran('new')", "main.js new"},
		"/leaf/index.js":               {"ran('new')", "a.js b.js main.js new"},
		"/leaf.js":                     {"ran('shadow')", "a.js b.js main.js shadow"},
		"/shared.cjs":                  {"ran('new')", "m.mjs main.js n.mjs new"},
		"/m.mjs":                       {"import './n.mjs'; ran('new')", "main.js n.mjs new"},
		"/node_modules/p/package.json": {`{"main": "another"}`, "main.js node_modules/p/another.js"},
		"/node_modules/extra/index.js": {"ran('extra')", "extra main.js optional.js"},
		"/unrelated.js":                {"", ""},
	} {
		t.Run(changed, func(t *testing.T) {
			fsys := reloadable().fs(t)
			loader := newLoader(t, cjs.NewRegistry(fsys, esm.Support()))
			var ran []string
			set(t, loader, "ran", func(name string) { ran = append(ran, name) })
			wantExports(t, loader, "./main", "[object Object]")

			ran = nil
			tree{changed: c.content}.writeTo(t, fsys)
			loader.Evict(changed)
			wantExports(t, loader, "./main", "[object Object]")
			if slices.Sort(ran); strings.Join(ran, " ") != c.want {
				t.Errorf("these ran again: %q; want %s", ran, c.want)
			}
		})
	}
}

func TestInvalidateAndRevalidation(t *testing.T) {
	for changed, content := range map[string]string{
		"/lib/index.js":     "module.exports = 'new'",
		"/lib.js":           "module.exports = 'new'",
		"/lib/package.json": `{"main": "new.json"}`,
	} {
		fsys := tree{"/main.js": "module.exports = require('./lib')", "/lib/index.js": "module.exports = 'old'", "/lib/new.json": `"new"`}.fs(t)
		trusting, checking := cjs.NewRegistry(fsys), cjs.NewRegistry(fsys, cjs.WithRevalidation())
		wantExports(t, newLoader(t, trusting), "./main", "old")
		wantExports(t, newLoader(t, checking), "./main", "old")
		tree{changed: content}.writeTo(t, fsys)

		wantExports(t, newLoader(t, checking), "./main", "new")
		wantExports(t, newLoader(t, trusting), "./main", "old")
		trusting.Invalidate(changed)
		wantExports(t, newLoader(t, trusting), "./main", "new")
		if got := []int64{trusting.Stats().Compiles, checking.Stats().Compiles}; !slices.Equal(got, []int64{3, 3}) {
			t.Errorf("%s: an unchanged file was compiled again: %v", changed, got)
		}
	}
}

func TestManyRuntimesWhileFilesChange(t *testing.T) {
	files := application()
	files["/app/version.js"] = "module.exports = 0"
	fsys := files.fs(t)
	registry := cjs.NewRegistry(fsys, cjs.WithDir("/app"))
	var published atomic.Int64
	var readers sync.WaitGroup
	for range 64 {
		loaders := make([]*cjs.Loader, 10)
		for i := range loaders {
			loaders[i] = newLoader(t, registry)
		}
		readers.Go(func() {
			for _, loader := range loaders {
				least := published.Load()
				version, err := loader.Require(t.Context(), "./version")
				if err != nil || version.ToInteger() < least {
					t.Errorf("got version %v (%v) after %d was published", version, err, least)
				}
				if exports, err := loader.Require(t.Context(), "./main"); err != nil || exports.String() != applicationExports {
					t.Errorf("got %v, %v", exports, err)
				}
			}
		})
	}
	for version := int64(1); version <= 200; version++ {
		tree{"/app/next.js": fmt.Sprint("module.exports = ", version)}.writeTo(t, fsys)
		if err := fsys.Rename("/app/next.js", "/app/version.js"); err != nil {
			t.Fatal(err)
		}
		registry.Invalidate([][]string{{"/app/version.js"}, {"/app"}, nil}[version%3]...)
		published.Store(version)
		runtime.Gosched()
	}
	readers.Wait()
}

func liveHeap() int64 {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

func TestHeapIsFlatOverManyRuntimes(t *testing.T) {
	casetest.SkipIfShort(t)
	runtimes := casetest.Rounds(10_000)
	registry := cjs.NewRegistry(application().fs(t), cjs.WithDir("/app"))
	var before int64
	for i := range runtimes {
		if wantExports(t, newLoader(t, registry), "./main", applicationExports); i == 100 {
			before = liveHeap()
		}
	}
	// One runtime takes about 100 KB.
	growth := liveHeap() - before
	if t.Logf("the heap grew by %d bytes", growth); growth > 100*int64(runtimes) {
		t.Fail()
	}
	runtime.KeepAlive(registry)
}

func TestCacheIsBoundedAgainstEndlessNames(t *testing.T) {
	const limit = 64 << 10
	files := tree{"/a.js": "module.exports = 1", "/main.js": `
		let sum = 0;
		for (let i = 0; i < 2000; i++) { sum += require('./' + i + '/../a'); try { require('absent' + i) } catch {} }
		module.exports = sum`}
	registry := cjs.NewRegistry(files.fs(t), cjs.WithLimits(cjs.Limits{CacheSize: limit}))
	wantExports(t, newLoader(t, registry), "./main", "2000")
	if size := registry.Stats().Size; size > limit || size == 0 {
		t.Errorf("the cache has %d bytes", size)
	}
}

func TestPrefetch(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	for name, c := range map[string]struct {
		option cjs.Option
		want   []string
	}{
		"on":          {cjs.WithDir("/"), []string{"open /a.js", "open /b.js", "open /main.js"}},
		"off":         {cjs.WithoutPrefetch(), []string{"open /main.js"}},
		"with policy": {cjs.WithPolicy(func(cjs.Access) error { return nil }), []string{"open /main.js"}},
	} {
		// synctest fails if a worker outlives the load.
		synctest.Test(t, func(t *testing.T) {
			spy := &spyFs{Fs: tree{
				"/main.js": "settle(); throw 'early'; require('./a'); require('./absent'); if (0) require('./c'); () => require('./c')",
				"/a.js":    "ran = true; require('./b')", "/b.js": "module.exports = 'old'", "/c.js": "",
			}.fs(t)}
			loader := newLoader(t, cjs.NewRegistry(spy, c.option))
			set(t, loader, "settle", synctest.Wait)
			failure := wantFailure(t, loader, "./main")
			opened := slices.DeleteFunc(spy.take(), func(call string) bool { return !strings.HasPrefix(call, "open") })
			if slices.Sort(opened); !slices.Equal(opened, c.want) || failure.Message != "Uncaught 'early'" || loader.Runtime().Get("ran") != nil {
				t.Errorf("%s: opened %q, and failed with %v", name, opened, failure)
			}
			tree{"/b.js": "module.exports = 'new'"}.writeTo(t, spy.Fs)
			wantExports(t, loader, "./b", "new")
		})
	}
}

func TestInvalidateReachesManifestsBehindLinks(t *testing.T) {
	root := realTempDir(t)
	fsys := afero.NewBasePathFs(afero.NewOsFs(), root)
	tree{"/one/a.js": "exports.toString = () => 'a'", "/one/b.js": "exports.toString = () => 'b'", "/common.json": `{"main": "a"}`,
		"/two/index.js": "exports.toString = () => 'two'", "/node_modules/.keep": ""}.writeTo(t, fsys)
	link := func(name, target string) {
		if err := errors.Join(os.RemoveAll(root+name), os.Symlink(target, root+name)); err != nil {
			t.Fatal(err)
		}
	}
	link("/one/package.json", "../common.json")
	link("/current", "one")
	link("/node_modules/p", "../current")
	registry := cjs.NewRegistry(fsys)
	wantExports(t, newLoader(t, registry), "p", "a")

	tree{"/common.json": `{"exports": "./b.js"}`}.writeTo(t, fsys)
	registry.Invalidate("/common.json")
	wantExports(t, newLoader(t, registry), "p", "b")

	link("/current", "two")
	registry.Invalidate("/current")
	wantExports(t, newLoader(t, registry), "p", "two")
}

func TestNewFileBehindALinkIsAChange(t *testing.T) {
	for changed, content := range map[string]string{
		"/packages/w/package.json": `{"main": "new.json"}`,
		"/packages/w/x.js":         "module.exports = 'new'",
		"/packages/later/index.js": "module.exports = 'new'",
	} {
		root := realTempDir(t)
		fsys := afero.NewOsFs()
		inRoot := afero.NewBasePathFs(fsys, root)
		tree{
			"/main.js":             "let later; try { later = require('later') } catch {}\nmodule.exports = [require('w'), require('w/x'), later].includes('new')",
			"/packages/w/index.js": "", "/packages/w/x/index.js": "", "/packages/w/new.json": `"new"`, "/node_modules/.keep": "",
		}.writeTo(t, inRoot)
		if err := errors.Join(os.Symlink("../packages/w", root+"/node_modules/w"), os.Symlink("../packages/later", root+"/node_modules/later")); err != nil {
			t.Fatal(err)
		}
		registry := cjs.NewRegistry(fsys, cjs.WithDir(root))
		live := newLoader(t, registry)
		wantExports(t, live, "./main", "false")
		tree{changed: content}.writeTo(t, inRoot)
		registry.Invalidate(root + changed)
		live.Evict(root + changed)
		wantExports(t, newLoader(t, registry), "./main", "true")
		wantExports(t, live, "./main", "true")
	}
}

func TestEvictFollowsEveryKindOfRequest(t *testing.T) {
	for _, request := range []string{
		"Module.createRequire('/')('./lib')", "globalThis.require('./lib')", "require('./child').value",
		"require(require.resolve('./lib'))", "require(require.resolve('./lib', { paths: ['/'] }))",
		"(globalThis.original ??= Module._resolveFilename, Module._resolveFilename = (r, ...rest) => original(r.replace('@', '/'), ...rest), require('@lib'))",
	} {
		for _, changed := range []string{"/lib/index.js", "/lib.js"} {
			fsys := tree{
				"/main.js":      "const Module = require('module'); module.exports = " + request,
				"/child.js":     "exports.value = module.parent.require('./lib')",
				"/lib/index.js": "module.exports = 'old'",
			}.fs(t)
			loader := newLoader(t, cjs.NewRegistry(fsys))
			wantExports(t, loader, "./main", "old")
			tree{changed: "module.exports = 'new'"}.writeTo(t, fsys)
			loader.Evict(changed)
			if got, err := loader.Require(t.Context(), "./main"); err != nil || got.String() != "new" {
				t.Errorf("%s after %s changed: %v, %v", request, changed, got, err)
			}
		}
	}
}

func TestCacheSizeFollowsTheHeap(t *testing.T) {
	const function = "function f#(a,b){if(a.x>#)return b.map(c=>c+a.y);for(var i=0;i<b.length;i++)a[i]={k:b[i],n:'s#'};return a}"
	for kind, c := range map[string]struct {
		extension, before, item, after string
		files, items                   int
	}{
		"minified":    {".js", "", function, "", 10, 100},
		"commented":   {".js", "", "\n/* " + strings.Repeat("words ", 150) + "*/\n" + function, "", 10, 100},
		"small files": {".js", "", function, "", 500, 1},
		"small JSON":  {".json", "[", `{"key#":#,"b":"text"},`, "0]", 50, 200},
		"large JSON":  {".json", "[", `{"key#":#,"b":"text"},`, "0]", 10, 5000},
	} {
		files := tree{}
		for i := range c.files {
			var text strings.Builder
			for item := range c.items {
				text.WriteString(strings.ReplaceAll(c.item, "#", strconv.Itoa(i+item))) // files that are alike would share one program
			}
			files["/lib/"+strconv.Itoa(i)+c.extension] = c.before + text.String() + c.after
		}
		registry := cjs.NewRegistry(files.fs(t))
		func() {
			loader := newLoader(t, registry)
			for name := range files {
				if _, err := loader.Require(t.Context(), name); err != nil {
					t.Fatal(err)
				}
			}
		}()
		runtime.GC() // a sync.Pool takes two
		estimate, full := registry.Stats().Size, liveHeap()
		registry.Invalidate()
		ratio := float64(estimate-registry.Stats().Size) / float64(full-liveHeap())
		if t.Logf("%s: the estimate is %.2f of the heap", kind, ratio); ratio < 0.8 || ratio > 1.4 {
			t.Fail()
		}
		runtime.KeepAlive(registry)
	}
}
