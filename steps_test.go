package cjs_test

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/dop251/goja"
	"github.com/spf13/afero"

	"github.com/cjs/cjs"
)

func TestOneRequireTakesTheFourSteps(t *testing.T) {
	loader := newLoader(t, cjs.NewRegistry(tree{"/a.js": "probe()"}.fs(t)))
	var ours []string
	_ = loader.Runtime().Set("probe", func() {
		callers := make([]uintptr, 100)
		frames := runtime.CallersFrames(callers[:runtime.Callers(0, callers)])
		for frame, more := frames.Next(); more; frame, more = frames.Next() {
			if name, ok := strings.CutPrefix(frame.Function, "github.com/cjs/cjs"); ok && !strings.HasPrefix(name, "_test") {
				ours = append(ours, name)
			}
		}
	})
	wantExports(t, loader, "./a", "[object Object]")
	steps := slices.DeleteFunc(slices.Clone(ours), func(name string) bool {
		return !slices.Contains([]string{".(*Module).Require", ".(*Module).Load", ".(*Module).Compile"}, name)
	})
	if len(ours) > 12 || len(steps) != 3 {
		t.Errorf("the stack is:\n%s", strings.Join(ours, "\n"))
	}
}

func TestModuleAsReceiverIsWhole(t *testing.T) {
	for _, call := range []string{"module.exports()", "module['exports']()", "module.exports?.()", "module.exports``"} {
		source := "module.exports = function () { return this.id }; module.exports = " + call
		wantExports(t, newLoader(t, cjs.NewRegistry(tree{"/a.js": source}.fs(t))), "./a", "/a.js")
	}
}

func TestDefine(t *testing.T) {
	registry := cjs.NewRegistry(tree{"/node_modules/a.js": "module.exports = 'file'"}.fs(t))
	loader := newLoader(t, registry)
	fill := func(m *cjs.Module) error {
		m.SetExports(m.Loader().Runtime().ToValue("Go"))
		return nil
	}
	wantExports(t, loader, "a", "file")
	if err := loader.Define("a", fill); err != nil {
		t.Fatal(err)
	}
	wantExports(t, loader, "a", "Go")
	wantExports(t, newLoader(t, registry), "a", "file")
	if err := loader.Define("a", fill); err == nil || !strings.Contains(err.Error(), "already loaded") {
		t.Errorf("a second Define gave %v", err)
	}
}

func TestDefineGlobal(t *testing.T) {
	loader := newLoader(t, cjs.NewRegistry(tree{"/a.js": `
		const seen = ['answer' in globalThis, Object.keys(globalThis).includes('answer')];
		try { answer } catch (error) { seen.push(error.message) }
		unread = 'set';
		module.exports = [...seen, answer, answer, unread].join()`}.fs(t)))
	calls := 0
	load := func() (goja.Value, error) {
		if calls++; calls == 1 {
			return nil, errors.New("not yet")
		}
		return loader.Runtime().ToValue(calls), nil
	}
	if err := errors.Join(loader.DefineGlobal("answer", load), loader.DefineGlobal("unread", load)); err != nil {
		t.Fatal(err)
	}
	wantExports(t, loader, "./a", "true,false,not yet,2,2,set")
}

func TestResolveImport(t *testing.T) {
	registry := cjs.NewRegistry(tree{
		"/a b.js":                      "",
		"/node_modules/p/package.json": `{"exports": {"import": "./i.js", "require": "./r.js"}}`,
		"/node_modules/p/i.js":         "",
	}.fs(t))
	for request, want := range map[string]string{
		"p": "/node_modules/p/i.js", "./a%20b.js?x": "/a b.js", "file:///a%20b.js": "/a b.js", "node:fs": "node:fs", "data:,": "data:,",
		"./a b": "ERR_MODULE_NOT_FOUND", "./node_modules": "ERR_UNSUPPORTED_DIR_IMPORT", "node:none": "ERR_MODULE_NOT_FOUND",
	} {
		got, err := registry.ResolveImport(request, "/main.js")
		if failure, ok := errors.AsType[*cjs.Error](err); ok {
			got = failure.Code
		}
		if got != want {
			t.Errorf("ResolveImport(%q) = %q, %v; want %q", request, got, err, want)
		}
	}
}

func TestBackslashHint(t *testing.T) {
	failure := wantFailure(t, newLoader(t, cjs.NewRegistry(tree{"/lib/a.js": ""}.fs(t))), `.\lib\a`)
	if !strings.Contains(failure.Hint, "'./lib/a'") {
		t.Errorf("the hint is %q", failure.Hint)
	}
}

func TestEndedContextDoesNotWaitForPrefetching(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(8))
	ctx, cancel := context.WithCancel(t.Context())
	release := make(chan struct{})
	defer close(release)
	spy := &spyFs{Fs: tree{"/a.js": "for (;;); require('./b')", "/b.js": ""}.fs(t), before: func(op, name string) error {
		if op == "open" && name == "/b.js" {
			cancel()
			<-release
		}
		return nil
	}}
	if _, err := newLoader(t, cjs.NewRegistry(spy)).Require(ctx, "./a"); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

// Repeated invalidations that concern nothing are answered from an index, which must not hide one that does.
func TestInvalidateAfterUnrelatedOnes(t *testing.T) {
	for name, want := range map[string]string{"/app/node_modules/p/index.js": "new", "/node_modules/p.js": "new", "/node_modules/p/index.js": "new", "/app/other.js": "old"} {
		fsys := tree{"/app/main.js": "module.exports = require('p')", "/node_modules/p/index.js": "module.exports = 'old'"}.fs(t)
		registry := cjs.NewRegistry(fsys)
		wantExports(t, newLoader(t, registry), "/app/main.js", "old")
		for i := range 4 {
			registry.Invalidate(fmt.Sprintf("/out/%d.txt", i))
		}
		if err := afero.WriteReader(fsys, name, strings.NewReader("module.exports = 'new'")); err != nil {
			t.Fatal(err)
		}
		registry.Invalidate(name)
		wantExports(t, newLoader(t, registry), "/app/main.js", want)
	}
}
