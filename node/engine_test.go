package node_test

import (
	"runtime"
	"testing"

	"github.com/dop251/goja"
	"github.com/spf13/afero"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/node"
)

// engineRunner returns a function that runs a script, then the event loop.
func engineRunner(t *testing.T) func(source string) string {
	t.Helper()
	vm := goja.New()
	loader, err := cjs.NewRegistry(afero.NewMemMapFs()).Enable(vm)
	if err != nil {
		t.Fatal(err)
	}
	process, err := node.Enable(loader, node.Config{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(process.Close)
	return func(source string) string {
		t.Helper()
		var result goja.Value
		err := loader.Do(t.Context(), func() (err error) {
			result, err = vm.RunString(source)
			return err
		})
		if err == nil {
			err = process.Wait(t.Context())
		}
		if err != nil {
			t.Fatal(err)
		}
		return result.String()
	}
}

func TestWeakTargetsAreCollected(t *testing.T) {
	run := engineRunner(t)
	run(`var kept = {}, cleaned = [], registry = new FinalizationRegistry((held) => cleaned.push(held));
		var refs = [new WeakRef({}), new WeakRef(kept)];
		registry.register({}, 'gone'); registry.register(kept, 'kept');
		registry.register({}, 'unregistered', kept); registry.unregister(kept);`)
	const want = "true,true,gone"
	var got string
	for range 1000 {
		runtime.GC()
		if got = run(`setImmediate(() => {}); [!refs[0].deref(), refs[1].deref() === kept, cleaned].join()`); got == want {
			return
		}
	}
	t.Errorf("got %s, want %s", got, want)
}

// Each of these is true in Node.
func TestEngineGaps(t *testing.T) {
	for cause, source := range map[string]string{
		"goja makes the error of Promise.any without its constructor": `var gap; Promise.any([]).catch(e => { gap = !e.stack.endsWith('\n') })`,
		"goja does not track a thenable's job": `var gap, storage = new (require('async_hooks').AsyncLocalStorage)();
			storage.run(1, async () => await { then() { gap = storage.getStore() === 1 } })`,
	} {
		t.Run(cause, func(t *testing.T) {
			run := engineRunner(t)
			run(source)
			if got := run("gap"); got != "false" {
				t.Errorf("got %s: the gap has closed", got)
			}
		})
	}
}
