package wasm_test

import (
	"context"
	"errors"
	"runtime"
	"testing"
	"weak"

	"github.com/dop251/goja"
	"github.com/spf13/afero"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/node"
	"github.com/cjs/cjs/pool"
	"github.com/cjs/cjs/wasm"
)

func TestCompileOnTheEventLoop(t *testing.T) {
	loader := newInstanceLoader(t, cjs.NewRegistry(afero.NewMemMapFs()), wasm.Config{})
	process, err := node.Enable(loader, node.Config{})
	if err != nil {
		t.Fatal(err)
	}
	defer process.Close()
	wantOutcome(t, loader, `var got = [], bytes = new Uint8Array(importer.slice());
		WebAssembly.compile(bytes).then((m) => got.push(Module.imports(m).length))
			.then(() => WebAssembly.compile(bytes)).catch((e) => got.push(e.name))
			.then(() => WebAssembly.instantiate(sample, { env: { f: (n) => n + 1 } })).then((made) => got.push(made.instance.exports.call(1)));
		bytes.fill(0); got.length`, "0")
	if err := process.Wait(t.Context()); err != nil {
		t.Fatal(err)
	}
	wantOutcome(t, loader, `got`, "4,CompileError,2")
}

func TestRetirementFreesInstances(t *testing.T) {
	runtimes := pool.New(cjs.NewRegistry(afero.NewMemMapFs()), pool.Config{Size: 1, MaxUses: 1, Prepare: func(_ context.Context, loader *cjs.Loader) error {
		_, err := node.Enable(loader, node.Config{})
		return errors.Join(err, wasm.Enable(loader, wasm.Config{}))
	}})
	defer runtimes.Close()
	var memory weak.Pointer[byte]
	var kept *goja.Runtime // so that only closing can free the memory
	if err := runtimes.Use(t.Context(), func(loader *cjs.Loader) error {
		kept = loader.Runtime()
		buffer, err := kept.RunString(`var memory = new WebAssembly.Memory({ initial: 1 }); memory.buffer`)
		if err == nil {
			memory = weak.Make(&buffer.Export().(goja.ArrayBuffer).Bytes()[0])
		}
		return err
	}); err != nil {
		t.Fatal(err)
	}
	awaitCollection(t, memory)
	runtime.KeepAlive(kept)
}
