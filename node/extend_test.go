package node_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/dop251/goja"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/esm"
	"github.com/cjs/cjs/node"
)

func setting(name string, value any) func(*goja.Object) error {
	return func(exports *goja.Object) error { return exports.Set(name, value) }
}

func mustExtend(t *testing.T, process *node.Process, name string, extend func(*goja.Object) error) {
	t.Helper()
	if err := process.Extend(name, extend); err != nil {
		t.Fatal(err)
	}
}

// wantResult runs a global script, awaits its result, and compares that as a string.
func wantResult(t *testing.T, loader *cjs.Loader, source, want string) {
	t.Helper()
	var result goja.Value
	err := loader.Do(t.Context(), func() (err error) {
		result, err = loader.Runtime().RunString(source)
		return err
	})
	if err == nil {
		result, err = node.From(loader).Await(t.Context(), result)
	}
	if err != nil || result.String() != want {
		t.Errorf("%s\ngot %v, %v; want %s", source, result, err, want)
	}
}

func TestExtendReachesEveryWayToAModule(t *testing.T) {
	for _, c := range []struct{ name, way string }{
		{"crypto", "require('node:crypto')"},
		{"node:dgram", "require('dgram')"},
		{"node:sqlite", "require('node:sqlite')"},
		{"os", "process.getBuiltinModule('os')"},
		{"process", "process"},
		{"console", "console"},
		{"module", "require('module')"},
		{"util", "require('sys')"},
		{"sys", "require('util')"},
		{"fs/promises", "require('fs').promises"},
		{"path/win32", "require('path').win32"},
	} {
		for _, loaded := range []bool{false, true} {
			loader, process := newProcess(t, nil, node.Config{})
			if loaded {
				wantResult(t, loader, c.way+".added", "undefined")
			}
			mustExtend(t, process, c.name, setting("added", c.name))
			wantResult(t, loader, c.way+".added", c.name)
		}
	}
}

func TestExtensionsRunOnceInOrderOnFirstUse(t *testing.T) {
	loader, process := newProcess(t, nil, node.Config{})
	var ran []int
	for i := range 2 {
		mustExtend(t, process, "os", func(exports *goja.Object) error {
			ran = append(ran, i)
			again, err := loader.Require(loader.Context(), "os")
			if again != goja.Value(exports) {
				t.Error("an extension that requires its own module gets another")
			}
			return err
		})
	}
	if wantResult(t, loader, "require('path').sep", "/"); ran != nil {
		t.Error("an extension ran before its module was asked for")
	}
	if wantResult(t, loader, "require('os') === require('os')", "true"); !slices.Equal(ran, []int{0, 1}) {
		t.Errorf("ran %v", ran)
	}
}

func TestExtensionsReplaceStandInsAndCanBeImported(t *testing.T) {
	// Of each kind of stand-in one, and a name that Node lacks.
	members := []string{"connect", "DEFAULT_CIPHERS", "rootCertificates", "added"}
	list := strings.Join(members, ", ")
	for _, loaded := range []bool{false, true} {
		files := map[string]string{"/a.mjs": "import { " + list + " } from 'node:tls'; export default [" + list + "].join(', ')"}
		loader, process := newProcess(t, files, node.Config{}, esm.Support())
		if loaded {
			wantResult(t, loader, "typeof require('tls')", "object")
		}
		for _, member := range members {
			mustExtend(t, process, "tls", setting(member, member))
		}
		wantResult(t, loader, "require('./a.mjs').default", list)
		wantResult(t, loader, "try { require('tls').createServer() } catch (error) { error.code }", "ERR_NOT_SUPPORTED")
	}
}

func TestAFailedExtensionIsNotSkipped(t *testing.T) {
	loader, process := newProcess(t, nil, node.Config{})
	broken, firstRuns := errors.New("broken"), 0
	failure := broken
	mustExtend(t, process, "os", func(*goja.Object) error { firstRuns++; return nil })
	mustExtend(t, process, "os", func(*goja.Object) error { return failure })
	mustExtend(t, process, "os", setting("added", 1))
	for range 2 {
		if _, err := loader.Require(t.Context(), "os"); !errors.Is(err, broken) {
			t.Errorf("require gave %v", err)
		}
	}
	failure = nil
	if wantResult(t, loader, "require('os').added", "1"); firstRuns != 1 {
		t.Errorf("the extension before it ran %d times", firstRuns)
	}
	if err := process.Extend("os", func(*goja.Object) error { return broken }); !errors.Is(err, broken) {
		t.Errorf("Extend of a loaded module gave %v", err)
	}
	wantErrorText(t, process.Extend("os", func(*goja.Object) error { panic("mistake") }), "mistake")
}

func TestExtendRefusesBadInput(t *testing.T) {
	_, process := newProcess(t, nil, node.Config{})
	for _, name := range []string{"", "lodash", "node:nothing", "sqlite", "./fs"} {
		wantErrorText(t, process.Extend(name, setting("a", 1)), "'"+name+"', which is not a core module")
	}
	wantErrorText(t, process.Extend("fs", nil), "nil function")
}

func TestBindPostKeepsTheAsyncContext(t *testing.T) {
	loader, process := newProcess(t, nil, node.Config{})
	err := loader.Runtime().Set("twice", func(bound bool, callback goja.Callable) {
		post, release := process.Post, process.Hold()
		if bound {
			post = process.BindPost()
		}
		go func() {
			defer release()
			for range 2 {
				post(func() error { _, err := callback(nil); return err })
			}
		}()
	})
	if err != nil {
		t.Fatal(err)
	}
	wantResult(t, loader, `new Promise((resolve) => {
		const storage = new (require('async_hooks').AsyncLocalStorage)(), seen = [];
		for (const name of ['a', 'b', 'unbound']) {
			const note = () => seen.push(name + '=' + storage.getStore()) === 18 && resolve([...new Set(seen)].sort());
			storage.run(name, twice, name !== 'unbound', () => { note(); Promise.resolve().then(note); setImmediate(note); });
		}
	})`, "a=a,b=b,unbound=undefined")
}

func TestBindPostFailsAsPostDoes(t *testing.T) {
	_, process := newProcess(t, nil, node.Config{})
	post, broken := process.BindPost(), errors.New("broken")
	post(func() error { return broken })
	if err := process.Wait(t.Context()); !errors.Is(err, broken) {
		t.Errorf("Wait gave %v", err)
	}
	if process.Close(); post(func() error { return nil }) {
		t.Error("a closed Process took a task")
	}
}

func TestOnClose(t *testing.T) {
	_, process := newProcess(t, nil, node.Config{})
	var order string
	process.OnClose(func() { order += "a" })
	process.OnClose(func() { order += "b"; process.Close() })
	process.OnClose(func() {
		if order += "c"; process.Post(func() error { return nil }) {
			t.Error("a closing Process took a task")
		}
	})
	process.Close()
	process.Close()
	if process.OnClose(func() { order += "d" }); order != "cbad" {
		t.Errorf("ran in the order %q", order)
	}
}
