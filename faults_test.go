package cjs_test

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/esm"
)

// faultyApplication has packages, a cycle, ES modules, a require in a try block and one made from Go.
func faultyApplication() tree {
	files := application()
	maps.Copy(files, tree{
		"/app/all.js":     "const a = require('./cycle/a'); module.exports = [require('./main'), a.b.a === a, a.late, require('./m.mjs').default, require('go')].join()",
		"/app/cycle/a.js": "exports.b = require('./b'); exports.late = require('./c')",
		"/app/cycle/b.js": "exports.a = require('./a')",
		"/app/cycle/c.js": "module.exports = 'c'", "/app/cycle/c.json": `"wrong"`,
		"/app/m.mjs": "import { n } from './n.cjs'; import p from 'p'; export default n + p",
		"/app/n.cjs": "module.exports = require('./o.cjs')", "/app/o.cjs": "exports.n = 'n'",
		"/app/nested.js": "module.exports = 'nested'",
	})
	return files
}

// TestEveryStepCanFail makes each filesystem call of a load go wrong in turn. synctest fails if a goroutine is left.
func TestEveryStepCanFail(t *testing.T) {
	t.Parallel()
	const want = applicationExports + ",true,c,np,nested"
	errDisk := errors.New("disk on fire")
	nested := cjs.WithModule("go", func(m *cjs.Module) error {
		exports, err := m.Require("./nested")
		if err == nil {
			m.SetExports(exports)
		}
		return err
	})
	for name, c := range map[string]struct {
		strike func(cancel func()) error
		cause  error
	}{
		"storage fault": {func(func()) error { return errDisk }, errDisk},
		"panic":         {func(func()) error { panic(errDisk) }, errDisk},
		"cancellation":  {func(cancel func()) error { cancel(); return nil }, context.Canceled},
	} {
		for mode, option := range map[string]cjs.Option{"prefetch": cjs.WithDir("/app"), "no prefetch": cjs.WithoutPrefetch()} {
			failures := 0
			for step, struck := int64(1), true; struck; step++ {
				synctest.Test(t, func(t *testing.T) {
					ctx, cancel := context.WithCancel(t.Context())
					defer cancel()
					var calls atomic.Int64
					spy := &spyFs{Fs: faultyApplication().fs(t), before: func(string, string) error {
						if calls.Add(1) == step {
							return c.strike(cancel)
						}
						return nil
					}}
					registry := cjs.NewRegistry(spy, cjs.WithDir("/app"), esm.Support(), nested, option)
					loader := newLoader(t, registry)
					exports, err := loader.Require(ctx, "./all")
					if struck = calls.Swap(step) >= step; err != nil {
						failures++
					}
					if err == nil && exports.String() != want || err != nil && (!errors.Is(err, c.cause) || !errors.As(err, new(*cjs.Error))) {
						t.Fatalf("%s, %s, at call %d: got %v, %v", name, mode, step, exports, err)
					}
					wantExports(t, loader, "./all", want)
					wantExports(t, newLoader(t, registry), "./all", want)
				})
			}
			if t.Logf("%s, %s: %d failed loads", name, mode, failures); failures < 10 {
				t.Error("too few faults had any effect")
			}
		}
	}
}

func TestCancellingOneRuntimeSparesAnother(t *testing.T) {
	for _, cancelled := range []int{0, 1} { // the one that reads, and the one that waits for it
		synctest.Test(t, func(t *testing.T) {
			proceed := make(chan struct{})
			spy := &spyFs{Fs: tree{"/a.js": "module.exports = 'a'"}.fs(t), before: func(op, _ string) error {
				if op == "open" {
					<-proceed
				}
				return nil
			}}
			registry := cjs.NewRegistry(spy)
			doomed, cancel := context.WithCancel(t.Context())
			results := make([]string, 2)
			for i := range results {
				ctx, loader := t.Context(), newLoader(t, registry)
				if i == cancelled {
					ctx = doomed
				}
				go func() {
					exports, err := loader.Require(ctx, "./a")
					results[i] = fmt.Sprintf("%v %v", exports, errors.Is(err, context.Canceled))
				}()
				synctest.Wait()
			}
			cancel()
			synctest.Wait()
			close(proceed)
			synctest.Wait()
			if results[cancelled] != "<nil> true" || results[1-cancelled] != "a false" {
				t.Errorf("cancelling %d gave %q", cancelled, results)
			}
		})
	}
}

func TestTaggedTemplatesAreSafeAcrossRuntimes(t *testing.T) {
	files := tree{"/a.js": "const tag = s => Object.freeze(Object.defineProperty(s, 0, { value: s[0] }))[0] + Object.seal(s.raw)[0]; module.exports = tag`a`"}
	registry := cjs.NewRegistry(files.fs(t))
	for i := range 8 {
		t.Run(fmt.Sprint(i), func(t *testing.T) {
			t.Parallel()
			for range 50 {
				wantExports(t, newLoader(t, registry), "./a", "aa")
			}
		})
	}
}
