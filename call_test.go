package cjs_test

import (
	"context"
	"errors"
	"testing"

	"github.com/cjs/cjs"
)

func TestCancellationCannotBeCaughtAndIsNotRemembered(t *testing.T) {
	files := tree{
		"/a.js":     "exports.attempt = ++globalThis.attempts; exports.b = require('./b'); try { if (attempts === 1) { cancel(); for (;;); } } catch { caught = true } finally { if (attempts === 1) caught = true }",
		"/b.js":     "exports.a = require('./a')",
		"/check.js": "const a = require('./a'); module.exports = [a.attempt, a.b.a === a, typeof caught].join()",
	}
	loader := newLoader(t, cjs.NewRegistry(files.fs(t)))
	errWhy := errors.New("why")
	ctx, cancel := context.WithCancelCause(t.Context())
	defer cancel(nil)
	set(t, loader, "attempts", 0)
	set(t, loader, "cancel", func() { cancel(errWhy) })

	if _, err := loader.Require(ctx, "./a"); !errors.Is(err, context.Canceled) || !errors.Is(err, errWhy) {
		t.Fatalf("got %v, want the cancellation and its cause", err)
	}
	wantExports(t, loader, "./check", "2,true,undefined")
}

func TestInnerCallKeepsTheOuterDeadline(t *testing.T) {
	files := tree{"/spin.js": "cancel(); for (;;);", "/outer.js": "swallow(); for (;;);"}
	loader := newLoader(t, cjs.NewRegistry(files.fs(t)))
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	set(t, loader, "cancel", cancel)
	set(t, loader, "swallow", func() {
		inner, stop := context.WithCancel(loader.Context())
		defer stop()
		if _, err := loader.Require(inner, "./spin"); !errors.Is(err, context.Canceled) {
			t.Errorf("inner call: %v", err)
		}
	})
	if _, err := loader.Require(ctx, "./outer"); !errors.Is(err, context.Canceled) {
		t.Fatalf("outer call: %v", err)
	}
}

func TestInnerDeadlineEndsOnlyTheInnerCall(t *testing.T) {
	files := tree{"/spin.js": "cancel(); for (;;);", "/outer.js": "module.exports = attempt()"}
	loader := newLoader(t, cjs.NewRegistry(files.fs(t)))
	set(t, loader, "attempt", func() bool {
		inner, cancel := context.WithCancel(loader.Context())
		defer cancel()
		set(t, loader, "cancel", cancel)
		_, err := loader.Require(inner, "./spin")
		return errors.Is(err, context.Canceled)
	})
	wantExports(t, loader, "./outer", "true")
}

func TestLateCancellationDoesNotPoisonTheNextCall(t *testing.T) {
	loader := newLoader(t, cjs.NewRegistry(tree{"/a.js": "module.exports = 1"}.fs(t)))
	for range 2000 {
		ctx, cancel := context.WithCancel(t.Context())
		if err := loader.Do(ctx, func() error { go cancel(); return nil }); err != nil && !errors.Is(err, context.Canceled) {
			t.Fatal(err)
		}
		wantExports(t, loader, "./a", "1")
	}
}

func TestPanicsBecomeErrors(t *testing.T) {
	errBoom := errors.New("boom")
	files := tree{
		"/module.js":   "try { require('boom') } catch {}",
		"/function.js": "try { boom() } catch {}",
		"/job.js":      "Promise.resolve().then(boom)",
		"/fine.js":     "module.exports = 'fine'",
	}
	for _, request := range []string{"boom", "./module", "./function", "./job"} {
		loader := newLoader(t, cjs.NewRegistry(files.fs(t)), cjs.WithModule("boom", func(*cjs.Module) error { panic(errBoom) }))
		set(t, loader, "boom", func() { panic(errBoom) })
		if failure := wantFailure(t, loader, request); failure.Code != "ERR_GO_PANIC" || !errors.Is(failure, errBoom) {
			t.Errorf("%s: %v", request, failure)
		}
		wantExports(t, loader, "./fine", "fine")
	}
}

func TestPromiseJobsWaitForTheWholeLoad(t *testing.T) {
	files := tree{
		"/main.js": "module.exports = globalThis.order = []; require('./a'); require('go'); order.push('main')",
		"/a.js":    "Promise.resolve().then(() => order.push('job')); order.push('a')",
		"/b.js":    "order.push('b')",
	}
	loader := newLoader(t, cjs.NewRegistry(files.fs(t)), cjs.WithModule("go", func(m *cjs.Module) error {
		_, err := m.Require("./b")
		return err
	}))
	wantExports(t, loader, "./main", "a,b,main,job")
}

func TestInterruptedTellsOfLostPromiseJobs(t *testing.T) {
	loader := newLoader(t, cjs.NewRegistry(tree{
		"/throws.js": "throw 1",
		"/spins.js":  "globalThis.queue = Promise.resolve().then(() => {}); cancel(); for (;;);",
		"/after.js":  "queue.then(() => { globalThis.moved = true }); module.exports = 'answers'",
	}.fs(t)))
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	set(t, loader, "cancel", func() { cancel() })
	if _ = wantFailure(t, loader, "./throws"); loader.Interrupted() {
		t.Error("a throw counts as an interrupt")
	}
	if _, err := loader.Require(ctx, "./spins"); err == nil || !loader.Interrupted() {
		t.Errorf("got %v, and Interrupted is %v", err, loader.Interrupted())
	}
	if wantExports(t, loader, "./after", "answers"); loader.Runtime().Get("moved") != nil {
		t.Error("promise jobs outlive an interrupt, so the documentation is out of date")
	}
}
