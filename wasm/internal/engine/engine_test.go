package engine

import (
	"context"
	"errors"
	"path/filepath"
	"runtime"
	"sync"
	"testing"
	"time"
	"weak"

	"github.com/dop251/goja"
	"github.com/spf13/afero"
	"github.com/tetratelabs/wazero"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/wasm/internal/binary"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// program exports run, of an i32.
func program(code ...byte) []byte {
	var b binary.Builder
	b.Export("run", binary.Function, b.Function(binary.FunctionType{Params: []binary.ValueType{binary.I32}}, code...))
	return b.Bytes()
}

func run(ctx context.Context, e *Engine, module *Module) error {
	instance := must(e.Runtime.InstantiateModule(ctx, module.Compiled, wazero.NewModuleConfig().WithName("")))
	defer func() { _ = instance.Close(ctx) }()
	_, err := instance.ExportedFunction("run").Call(ctx, 100)
	return err
}

func collectUntil(t *testing.T, done func() bool) {
	t.Helper()
	for range 500 {
		if runtime.GC(); done() {
			return
		}
		time.Sleep(10 * time.Millisecond)
	}
	t.Fatal("it was never freed")
}

func TestRegistrySharesCodeAndFreesIt(t *testing.T) {
	registry := cjs.NewRegistry(afero.NewMemMapFs())
	var modules [8]*Module
	var askers sync.WaitGroup
	for i := range modules {
		askers.Go(func() {
			modules[i] = must(must(For(must(registry.Enable(goja.New())), Config{})).Compile(t.Context(), program()))
		})
	}
	askers.Wait()
	for i := range modules {
		if modules[i] != modules[0] {
			t.Fatal("it was compiled twice")
		}
	}
	// A host function that is never closed leads back to the Registry.
	e, owner := must(For(must(registry.Enable(goja.New())), Config{})), registry
	must(e.Runtime.NewHostModuleBuilder("host").NewFunctionBuilder().WithFunc(func() { runtime.KeepAlive(owner) }).Export("f").Instantiate(t.Context()))
	engine, module := weak.Make(e), weak.Make(modules[0])
	registry, modules = nil, [8]*Module{}
	collectUntil(t, func() bool { return engine.Value() == nil && module.Value() == nil })
}

func TestEvictedCodeIsClosedOnceUnused(t *testing.T) {
	e := must(newEngine(wazero.NewRuntimeConfig(), Config{}, 1))
	held := must(e.Compile(t.Context(), program()))
	dropped := must(e.Compile(t.Context(), program())).Compiled
	if dropped == held.Compiled {
		t.Fatal("it was kept beyond the bound")
	}
	collectUntil(t, func() bool {
		open := 0
		e.open.Range(func(_, _ any) bool { open++; return true })
		return open == 1
	})
	if err := run(t.Context(), e, held); err != nil {
		t.Fatal(err)
	}
	runtime.KeepAlive(held)
}

func TestCacheDirKeepsCode(t *testing.T) {
	config := Config{CacheDir: t.TempDir()}
	for range 2 {
		e := must(newEngine(wazero.NewRuntimeConfig(), config, 1<<20))
		if err := run(t.Context(), e, must(e.Compile(t.Context(), program()))); err != nil {
			t.Fatal(err)
		}
	}
	if files := must(filepath.Glob(filepath.Join(config.CacheDir, "*", "*"))); len(files) != 1 {
		t.Errorf("kept %v", files)
	}
}

func TestContextStopsCompilingAndCalls(t *testing.T) {
	recurse := []byte{binary.OpLocalGet, 0, binary.OpI32Const, 1, 0x6b, binary.OpCall, 0}
	endless := map[string][]byte{
		"loop":      program(0x03, 0x40, 0x0c, 0, binary.OpEnd),
		"tail call": program(binary.OpLocalGet, 0, 0x12, 0),
		"recursion": program(append(append(append([]byte{binary.OpLocalGet, 0, 0x04, 0x40}, recurse...), recurse...), binary.OpEnd)...),
	}
	for _, options := range []wazero.RuntimeConfig{wazero.NewRuntimeConfig(), wazero.NewRuntimeConfigInterpreter()} {
		e := must(newEngine(options, Config{}, 1<<20))
		for name, source := range endless {
			module := must(e.Compile(t.Context(), source))
			ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
			if err := run(ctx, e, module); !errors.Is(err, context.DeadlineExceeded) {
				t.Errorf("%s: %v", name, err)
			}
			if _, err := e.Compile(ctx, program()); !errors.Is(err, context.DeadlineExceeded) {
				t.Errorf("compiling: %v", err)
			}
			cancel()
		}
	}
}

func TestOnlyCustomSectionsMayBeFaulty(t *testing.T) {
	e := must(newEngine(wazero.NewRuntimeConfig(), Config{}, 1<<20))
	if _, err := e.Compile(t.Context(), append(program(), "\x00\x0c\x04name\x01\x05\xff\xff\xff\xff\x0f"...)); err != nil {
		t.Error(err)
	}
	if _, err := e.Compile(t.Context(), program(binary.OpDrop)); !errors.As(err, new(InvalidError)) {
		t.Errorf("got %v", err)
	}
}
