package node_test

import (
	"context"
	"errors"
	"io"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/dop251/goja"
	"github.com/spf13/afero"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/node"
)

func newProcess(t testing.TB, files map[string]string, config node.Config, options ...cjs.Option) (*cjs.Loader, *node.Process) {
	t.Helper()
	fsys := afero.NewMemMapFs()
	for name, content := range files {
		if err := afero.WriteReader(fsys, name, strings.NewReader(content)); err != nil {
			t.Fatal(err)
		}
	}
	loader, err := cjs.NewRegistry(fsys, options...).Enable(goja.New())
	if err != nil {
		t.Fatal(err)
	}
	process, err := node.Enable(loader, config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(process.Close)
	return loader, process
}

// start loads source as a module, and returns its exports.
func start(t *testing.T, source string, config node.Config, options ...cjs.Option) (goja.Value, *node.Process) {
	t.Helper()
	loader, process := newProcess(t, map[string]string{"/main.js": source}, config, options...)
	exports, err := loader.Require(t.Context(), "./main")
	if err != nil {
		t.Fatal(err)
	}
	return exports, process
}

func wantErrorText(t *testing.T, err error, text string) {
	t.Helper()
	if failure, ok := errors.AsType[*cjs.Error](err); !ok || !strings.Contains(failure.Error(), text) {
		t.Fatalf("got %v, want a *cjs.Error with %q", err, text)
	}
}

func TestWaitReturnsEveryFailureInTurn(t *testing.T) {
	var out strings.Builder
	_, process := start(t, `
		Promise.reject(new Error('first'));
		Promise.reject('second');
		setImmediate(() => { throw new Error('third') });
		setImmediate(() => queueMicrotask(() => { throw new Error('fourth') }));
		setImmediate(() => process.nextTick(() => { throw new Error('fifth') }));
		setImmediate(() => console.log('done'));`, node.Config{Stdout: &out})
	for _, text := range []string{"first", "second", "third", "fourth", "fifth"} {
		wantErrorText(t, process.Wait(t.Context()), text)
	}
	if err := process.Wait(t.Context()); err != nil || out.String() != "done\n" {
		t.Errorf("got %v and %q", err, &out)
	}
}

func TestAwait(t *testing.T) {
	for source, want := range map[string]string{
		"module.exports = 1": "1",
		"module.exports = { then(resolve) { setImmediate(resolve, 'thenable') } }":                    "thenable",
		"setInterval(() => {}, 1); module.exports = require('timers/promises').setTimeout(2, 'late')": "late",
	} {
		exports, process := start(t, source, node.Config{})
		if got, err := process.Await(t.Context(), exports); err != nil || got.String() != want {
			t.Errorf("%s: got %v, %v", source, got, err)
		}
	}
	for source, want := range map[string]string{
		"module.exports = Promise.reject(new TypeError('no'))": "TypeError: no\n    at /main.js:1",
		"module.exports = new Promise(() => {})":               "ERR_UNSETTLED_PROMISE",
	} {
		exports, process := start(t, source, node.Config{})
		_, err := process.Await(t.Context(), exports)
		wantErrorText(t, err, want)
		if err := process.Wait(t.Context()); err != nil {
			t.Errorf("%s: reported again: %v", source, err)
		}
	}
}

func TestWaitEndsWithItsContextAndGoesOnLater(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var out strings.Builder
		_, process := start(t, "setTimeout(() => console.log('fired'), 60_000)", node.Config{Stdout: &out})
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		if err := process.Wait(ctx); !errors.Is(err, context.DeadlineExceeded) || out.Len() > 0 {
			t.Fatalf("got %v and %q", err, &out)
		}
		if err := process.Wait(t.Context()); err != nil || out.String() != "fired\n" {
			t.Fatalf("got %v and %q", err, &out)
		}
	})
}

func TestWaitInterruptsEndlessQueues(t *testing.T) {
	for _, queue := range []string{"process.nextTick", "queueMicrotask", "setImmediate"} {
		ctx, cancel := context.WithCancel(t.Context())
		stop := cjs.WithModule("stop", func(*cjs.Module) error { cancel(); return nil })
		_, process := start(t, "const again = () => { require('stop'); "+queue+"(again) }; setImmediate(again)", node.Config{}, stop)
		if err := process.Wait(ctx); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: %v", queue, err)
		}
	}
}

func TestExitEndsTheScriptOnly(t *testing.T) {
	var out strings.Builder
	_, process := start(t, "setTimeout(() => console.log('never'), 50); setImmediate(() => { try { process.exit(3) } finally { console.log('never') } })", node.Config{Stdout: &out})
	for range 2 {
		if exit, ok := errors.AsType[*node.ExitError](process.Wait(t.Context())); !ok || exit.Status != 3 || out.Len() > 0 {
			t.Fatalf("got %v and %q", exit, &out)
		}
	}
	if process.Post(func() error { return nil }) {
		t.Error("Post succeeded after exit")
	}
}

// synctest fails if a goroutine is left.
func TestCloseLeavesNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		stdin, _ := io.Pipe()
		exports, process := start(t, `
			process.stdin.resume();
			setInterval(() => {}, 10);
			require('zlib').createGunzip().write(Buffer.from([0x1f, 0x8b]));
			module.exports = require('timers/promises').setTimeout(50)`, node.Config{Stdin: stdin})
		if _, err := process.Await(t.Context(), exports); err != nil {
			t.Fatal(err)
		}
		process.Close()
		wantErrorText(t, process.Wait(t.Context()), "closed")
	})
}

func TestLoopRefusesToNest(t *testing.T) {
	loader, process := newProcess(t, nil, node.Config{})
	wantErrorText(t, loader.Do(t.Context(), func() error { return process.Wait(t.Context()) }), "ERR_INVALID_STATE")
	_, err := node.Enable(loader, node.Config{})
	wantErrorText(t, err, "already")
	if node.From(loader) != process {
		t.Error("From gave another Process")
	}
}

func TestNothingIsGrantedByDefault(t *testing.T) {
	t.Setenv("CJS_TEST_SECRET", "1")
	exports, _ := start(t, `
		let code; try { require('fs').writeFileSync('/x', '') } catch (e) { code = e.code }
		module.exports = JSON.stringify([process.env, code, process.pid, process.argv.slice(2), process.memoryUsage().rss])`, node.Config{})
	if want := `[{},"EROFS",1,[],0]`; exports.String() != want {
		t.Errorf("got %s, want %s", exports, want)
	}
}

func TestArgvNamesAMainModuleThatRunsAfterOthers(t *testing.T) {
	var output strings.Builder
	files := map[string]string{"/first.js": "process.argv", "/main.js": "console.log(process.argv.slice(1).join())"}
	loader, _ := newProcess(t, files, node.Config{Args: []string{"a"}, Stdout: &output})
	_, err := loader.Require(t.Context(), "./first")
	if err == nil {
		err = loader.RunMain(t.Context(), "./main")
	}
	if err != nil || output.String() != "/main.js,a\n" {
		t.Errorf("got %q, %v", output.String(), err)
	}
}

func TestLeftOutLoadsAndThrowsOnUse(t *testing.T) {
	exports, _ := start(t, `
		for (const name of require('module').builtinModules) ({ ...require(name) });
		class Socket extends require('net').Socket {}
		const uses = [() => new Socket(), () => require('child_process').spawn('ls'), () => require('dns').promises.resolve('a'), () => require('tls').DEFAULT_CIPHERS];
		module.exports = uses.map(use => { try { use() } catch (e) { return e.code + ' ' + e.message.split(' ')[0] + ' ' + e.message.includes('WithModule') } }).join('\n')`, node.Config{})
	want := "ERR_NOT_SUPPORTED net.Socket true\nERR_NOT_SUPPORTED child_process.spawn true\nERR_NOT_SUPPORTED dns/promises.resolve true\nERR_NOT_SUPPORTED tls.DEFAULT_CIPHERS true"
	if exports.String() != want {
		t.Errorf("got\n%s\nwant\n%s", exports, want)
	}
}

func TestHostModuleComesFirst(t *testing.T) {
	own := cjs.WithModule("http", func(m *cjs.Module) error { m.SetExports(m.Loader().Runtime().ToValue("own")); return nil })
	if exports, _ := start(t, "module.exports = require('node:http') + process.getBuiltinModule('http')", node.Config{}, own); exports.String() != "ownown" {
		t.Errorf("got %v", exports)
	}
}

func BenchmarkNewRuntime(b *testing.B) {
	registry := cjs.NewRegistry(afero.NewMemMapFs())
	b.ReportAllocs()
	for b.Loop() {
		loader, err := registry.Enable(goja.New())
		if err != nil {
			b.Fatal(err)
		}
		if _, err := node.Enable(loader, node.Config{}); err != nil {
			b.Fatal(err)
		}
	}
}
