package node_test

import (
	"context"
	"testing"
	"time"

	"github.com/dop251/goja"
	"github.com/spf13/afero"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/node"
)

func TestWatchSeesTheHostAndOtherRuntimes(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	memory := afero.NewMemMapFs()
	check(memory.Mkdir("/d", 0o755))
	registry := cjs.NewRegistry(memory)
	start := func(script string) (*goja.Runtime, *node.Process) {
		vm := goja.New()
		loader, err := registry.Enable(vm)
		check(err)
		process, err := node.Enable(loader, node.Config{Writable: true})
		check(err)
		t.Cleanup(func() { process.Close() })
		check(loader.Do(ctx, func() error { _, err := vm.RunString(script); return err }))
		return vm, process
	}
	vm, process := start(`var seen = []; require('fs').watch('/d', { recursive: true, persistent: false }, (...event) => seen.push(event.join(' ')))`)
	expect := func(want string) {
		t.Helper()
		check(process.Wait(ctx))
		got, err := vm.RunString(`seen.splice(0).join()`)
		check(err)
		if got.String() != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}

	check(afero.WriteFile(memory, "/d/sub/a", nil, 0o644))
	registry.Invalidate("/d/sub/a")
	expect("rename sub,rename sub/a")
	start(`require('fs').writeFileSync('/d/sub/a', 'text')`)
	expect("change sub/a")
	check(memory.Remove("/d/sub/a"))
	registry.Invalidate()
	expect("rename sub/a")
	registry.Invalidate("/elsewhere")
	expect("")
}
