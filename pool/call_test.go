package pool_test

import (
	"context"
	"fmt"
	"log"
	"strings"
	"testing"
	"testing/fstest"
	"testing/synctest"

	"github.com/dop251/goja"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/bind"
	"github.com/cjs/cjs/esm"
	"github.com/cjs/cjs/mount"
	"github.com/cjs/cjs/node"
	"github.com/cjs/cjs/pool"
)

func TestCall(t *testing.T) {
	files := fstest.MapFS{}
	for name, text := range map[string]string{
		"plain.js":  "module.exports = n => n * 2; module.exports.text = () => 'four'; module.exports.runs = () => runs",
		"later.js":  "exports.double = n => new Promise(done => setTimeout(done, 1, n * 2)); exports.fail = async () => { throw Error('refused') }",
		"module.js": "export default n => n * 2; export const double = async n => n * 2",
		"awaits.js": "const by = await new Promise(done => setTimeout(done, 1, 2)); export default n => n * by",
		"throws.js": "await 0; throw Error('refused'); export {}",
		"nested.js": "globalThis.runs = (globalThis.runs ?? 0) + 2; require('./awaits')",

		"node_modules/only/package.json": `{"exports": {"import": "./index.mjs"}}`,
		"node_modules/only/index.mjs":    "export const double = n => n * 2",
	} {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	runtimes := pool.New(cjs.NewRegistry(mount.FS(files), esm.Support()), pool.Config{Size: 1, Prepare: func(_ context.Context, loader *cjs.Loader) error {
		_, err := node.Enable(loader, node.Config{})
		return err
	}})
	defer runtimes.Close()
	for _, c := range []struct{ request, method, failure string }{
		{"./plain", "", ""},
		{"./later", "double", ""},
		{"./module", "", ""},
		{"./module", "double", ""},
		{"./awaits", "", ""},
		{"only", "double", ""},
		{"./nested", "", "top-level await"},
		{"./plain", "runs", ""}, // nested.js ran once for each call
		{"./plain", "text", "want number, got string"},
		{"./plain", "absent", "absent is not a function"},
		{"./later", "fail", "refused"},
		{"./throws", "", "refused"},
		{"./absent", "", "Cannot find module"},
		{"only/absent", "", "not defined by"},
	} {
		for range 2 {
			got, err := pool.Call[int](t.Context(), runtimes, c.request, c.method, 2)
			if c.failure == "" && (err != nil || got != 4) || c.failure != "" && (err == nil || !strings.Contains(err.Error(), c.failure)) {
				t.Errorf("%s %s: got %d, %v", c.request, c.method, got, err)
			}
		}
	}
	if retired := runtimes.Retired(); len(retired) > 0 {
		t.Errorf("retired %v", retired)
	}
}

func failureOf[T any](t *testing.T, runtimes *pool.Pool) error {
	_, err := pool.Call[T](t.Context(), runtimes, "./main", "")
	return err
}

func TestEachCallRequiresItsModule(t *testing.T) {
	const next = "(() => 'next')"
	for name, change := range map[string]string{
		"assigned":  "module.exports = " + next,
		"a getter":  "Object.defineProperty(module, 'exports', { get: () => " + next + " })",
		"inherited": "delete module.exports; Object.setPrototypeOf(module, { exports: " + next + " })",
		"replaced":  "require.cache[__filename] = { exports: " + next + ", loaded: true }",
		"deleted":   "globalThis.next = " + next + "; delete require.cache[__filename]",
		"patched":   "require('module')._load = () => " + next,
	} {
		files := fstest.MapFS{"main.js": {Data: []byte("module.exports = globalThis.next ?? (() => { " + change + "; return 'first' })")}}
		runtimes := pool.New(cjs.NewRegistry(mount.FS(files)), pool.Config{Size: 1})
		for _, want := range []string{"first", "next", "next"} {
			if got, err := pool.Call[string](t.Context(), runtimes, "./main", ""); got != want || err != nil {
				t.Errorf("%s: got %q, %v, want %q", name, got, err, want)
			}
		}
		runtimes.Close()
	}
}

func TestCallReturnsOnlyData(t *testing.T) {
	runtimes := pool.New(cjs.NewRegistry(mount.FS(fstest.MapFS{"main.js": {Data: []byte("module.exports = () => ({})")}})), pool.Config{})
	defer runtimes.Close()
	type hooks struct{ Next *[]func() }
	for i, err := range []error{
		failureOf[func()](t, runtimes), failureOf[goja.Value](t, runtimes), failureOf[map[string]*goja.Object](t, runtimes), failureOf[struct{ hooks }](t, runtimes),
	} {
		if err == nil || !strings.Contains(err.Error(), "would outlive") {
			t.Errorf("%d: got %v", i, err)
		}
	}
	type tree struct {
		Parent *tree
		Extra  any
		Done   func() `json:"-"`
	}
	if err := failureOf[tree](t, runtimes); err != nil {
		t.Error(err)
	}
}

func TestLeftoverAsyncWorkRetiresARuntimeWithoutNode(t *testing.T) {
	files := fstest.MapFS{"main.js": {Data: []byte(`const host = require('host'); host.wait();
		exports.awaits = () => host.one(); exports.leaves = () => { host.wait(); return 1 }`)}}
	host := bind.Module(map[string]any{
		"one":  bind.Async(func() int { return 1 }),
		"wait": bind.Async(func(ctx context.Context) { <-ctx.Done() }),
	})
	registry := cjs.NewRegistry(mount.FS(files), cjs.WithModule("host", host))
	runtimes := pool.New(registry, pool.Config{Size: 1, Prepare: func(ctx context.Context, loader *cjs.Loader) error {
		_, err := loader.Require(ctx, "./main")
		return err
	}})
	defer runtimes.Close()
	for method, retirements := range map[string]int64{"awaits": 0, "leaves": 200} {
		before := runtimes.Retired()[pool.Busy]
		for range 200 {
			if got, err := pool.Call[int](t.Context(), runtimes, "./main", method); got != 1 || err != nil {
				t.Fatalf("%s: got %d, %v", method, got, err)
			}
		}
		if got := runtimes.Retired()[pool.Busy] - before; got != retirements {
			t.Errorf("%s: %d retired as busy", method, got)
		}
	}
}

func ExampleCall() {
	files := fstest.MapFS{"price.js": {Data: []byte("exports.quote = async order => ({ total: order.count * 3 })")}}
	runtimes := pool.New(cjs.NewRegistry(mount.FS(files)), pool.Config{})
	defer runtimes.Close()

	type Order struct {
		Count int `json:"count"`
	}
	type Quote struct {
		Total int `json:"total"`
	}
	ctx, order := context.Background(), Order{Count: 4}
	quote, err := pool.Call[Quote](ctx, runtimes, "./price", "quote", order)
	if err != nil {
		log.Print(err)
	}
	fmt.Println(quote.Total)
	// Output: 12
}

func TestRetiringWithoutNodeEndsGoWork(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		jobs := make(chan int, 1)
		files := fstest.MapFS{"take.js": {Data: []byte("module.exports = jobs => void jobs[Symbol.asyncIterator]().next()")}}
		runtimes := pool.New(cjs.NewRegistry(mount.FS(files)), pool.Config{})
		defer runtimes.Close()
		if _, err := pool.Call[any](context.WithoutCancel(t.Context()), runtimes, "./take", "", jobs); err != nil || runtimes.Retired()[pool.Busy] != 1 {
			t.Fatalf("got %v, and retired %v", err, runtimes.Retired())
		}
		synctest.Wait()
		jobs <- 1
		if len(jobs) != 1 {
			t.Error("a retired runtime took a job")
		}
	})
}
