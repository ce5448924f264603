package pool_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"sync"
	"testing"
	"testing/fstest"
	"testing/synctest"
	"time"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/mount"
	"github.com/cjs/cjs/node"
	"github.com/cjs/cjs/pool"
)

func newFiles() fstest.MapFS {
	return fstest.MapFS{
		"app.js":   {Data: []byte("let uses = 0; require('./lib'); module.exports = code => { eval(code); return ++uses }")},
		"lib.json": {Data: []byte("1")},
		"lazy.js":  {},
	}
}

func prepare(ctx context.Context, loader *cjs.Loader) error {
	if _, err := node.Enable(loader, node.Config{}); err != nil {
		return err
	}
	_, err := loader.Require(ctx, "./app")
	return err
}

// run evaluates code, and returns how often that runtime has been used.
func run(ctx context.Context, runtimes *pool.Pool, code string) (uses int64, err error) {
	err = runtimes.Use(ctx, func(loader *cjs.Loader) error {
		app, err := loader.Require(ctx, "./app")
		if err == nil {
			if app, err = loader.Call(ctx, app, "", code); err == nil {
				uses = app.ToInteger()
			}
		}
		return err
	})
	return uses, err
}

func TestWhichRuntimesAreKept(t *testing.T) {
	for name, c := range map[string]struct {
		code, invalidate string
		fresh, kept      bool
	}{
		"plain use":                {kept: true},
		"a throw":                  {code: "throw 1", kept: true},
		"a stack overflow":         {code: "(function f() { f() })()"},
		"a timer":                  {code: "setTimeout(() => {}, 1000)"},
		"an unreferenced timer":    {code: "setTimeout(() => {}, 1000).unref()", kept: true},
		"an unreported rejection":  {code: "Promise.reject(1)"},
		"exit":                     {code: "process.exit()"},
		"fresh":                    {fresh: true},
		"a loaded file changes":    {invalidate: "/lib.json"},
		"a file shadows it":        {invalidate: "/lib.js"},
		"a package.json appears":   {invalidate: "/package.json"},
		"another file changes":     {invalidate: "/lazy.js", kept: true},
		"a file that a use loaded": {code: "require('./lazy')", invalidate: "/lazy.js"},
	} {
		t.Run(name, func(t *testing.T) {
			// synctest fails if a goroutine outlives Close.
			synctest.Test(t, func(t *testing.T) {
				registry := cjs.NewRegistry(mount.FS(newFiles()))
				runtimes := pool.New(registry, pool.Config{Size: 1, Prepare: prepare, Fresh: c.fresh})
				defer runtimes.Close()
				_, _ = run(t.Context(), runtimes, "")
				_, _ = run(t.Context(), runtimes, c.code)
				if c.invalidate != "" {
					registry.Invalidate(c.invalidate)
				}
				if uses, err := run(t.Context(), runtimes, ""); err != nil || uses > 1 != c.kept {
					t.Errorf("the next use is number %d of its runtime (%v)", uses, err)
				}
			})
		})
	}
}

func TestFileLoadedAfterItsInvalidationIsCurrent(t *testing.T) {
	registry := cjs.NewRegistry(mount.FS(newFiles()))
	runtimes := pool.New(registry, pool.Config{Size: 1, Prepare: prepare})
	defer runtimes.Close()
	_, _ = run(t.Context(), runtimes, "")
	registry.Invalidate("/lazy.js")
	_, _ = run(t.Context(), runtimes, "require('./lazy')")
	if uses, err := run(t.Context(), runtimes, ""); uses != 3 {
		t.Errorf("got use %d, %v", uses, err)
	}
}

func TestInterruptedRuntimeIsReplaced(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	stop := cjs.WithModule("stop", func(*cjs.Module) error { cancel(); return nil })
	runtimes := pool.New(cjs.NewRegistry(mount.FS(newFiles())), pool.Config{Size: 1, Prepare: prepare, Options: []cjs.LoaderOption{stop}})
	defer runtimes.Close()
	if _, err := run(ctx, runtimes, "require('stop'); for (;;);"); !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	if _, err := run(t.Context(), runtimes, ""); err != nil || runtimes.Stats() != (pool.Stats{Idle: 1, Prepared: 2}) {
		t.Errorf("got %v, %+v", err, runtimes.Stats())
	}
}

func TestSizeAndContext(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		runtimes := pool.New(cjs.NewRegistry(mount.FS(newFiles())), pool.Config{Size: 2})
		var holders sync.WaitGroup
		for range 2 {
			holders.Go(func() { _ = runtimes.Use(t.Context(), func(*cjs.Loader) error { time.Sleep(time.Minute); return nil }) })
		}
		synctest.Wait()
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		if _, err := run(ctx, runtimes, ""); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("a third use got %v", err)
		}
		holders.Wait()
		runtimes.Close()
		if _, err := run(t.Context(), runtimes, ""); !errors.Is(err, pool.ErrClosed) {
			t.Errorf("a use after Close got %v", err)
		}
	})
}

func TestPrepareFails(t *testing.T) {
	errBroken := errors.New("broken")
	for _, failing := range []func(context.Context, *cjs.Loader) error{
		func(context.Context, *cjs.Loader) error { return errBroken },
		func(context.Context, *cjs.Loader) error { panic(errBroken) },
	} {
		runtimes := pool.New(cjs.NewRegistry(mount.FS(newFiles())), pool.Config{Prepare: failing})
		if _, err := run(t.Context(), runtimes, ""); !errors.Is(err, errBroken) {
			t.Errorf("got %v", err)
		}
		runtimes.Close()
	}
}

func Example() {
	files := fstest.MapFS{"greet.js": {Data: []byte("module.exports = name => `Hello, ${name}`")}}
	runtimes := pool.New(cjs.NewRegistry(mount.FS(files)), pool.Config{
		Size: 4,
		Prepare: func(ctx context.Context, loader *cjs.Loader) error {
			_, err := loader.Require(ctx, "./greet")
			return err
		},
	})
	defer runtimes.Close()

	ctx := context.Background() // the request's
	err := runtimes.Use(ctx, func(loader *cjs.Loader) error {
		greet, err := loader.Require(ctx, "./greet")
		if err != nil {
			return err
		}
		greeting, err := loader.Call(ctx, greet, "", "Go")
		fmt.Println(greeting)
		return err
	})
	if err != nil {
		log.Print(err)
	}
	// Output: Hello, Go
}
