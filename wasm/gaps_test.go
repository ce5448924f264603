package wasm_test

import (
	"runtime"
	"strings"
	"testing"
	"weak"

	"github.com/spf13/afero"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/esm"
	"github.com/cjs/cjs/wasm"
)

// Each gap has a row in docs/wasm.md.
func TestGapsRemain(t *testing.T) {
	files := afero.NewMemMapFs()
	for name, content := range map[string]string{
		"/empty.wasm":   "\x00asm\x01\x00\x00\x00",
		"/source.mjs":   `export default import.source('./empty.wasm');`,
		"/strings.mjs":  `import './strings.wasm';`,
		"/strings.wasm": "\x00asm\x01\x00\x00\x00\x01\x06\x01\x60\x01\x6f\x01\x7f\x02\x19\x01\x0ewasm:js-string\x06length\x00\x00",
	} {
		if err := afero.WriteFile(files, name, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	registry := cjs.NewRegistry(files, esm.Support())
	for _, c := range []struct{ name, script, file, want string }{
		{name: "shared memory", script: `new Memory({ initial: 1, maximum: 1, shared: true })`, want: "TypeError: WebAssembly.Memory(): Shared memory"},
		{name: "a module's shared memory", script: `assemble({}, section(5, 1, 3, 1, 1))`, want: "LinkError: WebAssembly.Instance(): Shared memory"},
		{name: "Tag and Exception", script: `[typeof WebAssembly.Tag, typeof WebAssembly.Exception, typeof WebAssembly.JSTag]`, want: "undefined,undefined,undefined"},
		{name: "an exported tag", script: `assemble({}, section(1, 1, 0x60, 0, 0), section(13, 1, 0, 0), section(7, 1, 1, 116, 4, 0))`, want: "Tag, which is not supported"},
		{name: "an imported tag", script: `assemble({}, section(1, 1, 0x60, 0, 0), section(2, 1, 1, 101, 1, 116, 4, 0, 0))`, want: "Tag, which is not supported"},
		{name: "catch_all of a script's throw", script: `assemble({ f() { throw 'passed'; } }, section(1, 1, 0x60, 0, 0), section(2, 1, 1, 101, 1, 102, 0, 0), section(3, 1, 0),
			section(7, 1, 1, 102, 0, 1), section(10, 1, 10, 0, 0x1f, 0x40, 1, 2, 0, 0x10, 0, 11, 11)).f()`, want: "passed"},
		{name: "toResizableBuffer", script: `x.memory.toResizableBuffer()`, want: "TypeError"},
		{name: "no growth inside a module", script: `var before = x.memory.buffer; x.grow(0); before.byteLength`, want: "65536"},
		{name: "merged traps", script: `x.indirect(0, 0)`, want: "RuntimeError: table index is out of bounds"},
		{name: "tables outside the limit", script: `new Table({ element: 'anyfunc', initial: 100000 }).length`, want: "100000"},
		{name: "data written by a failed instantiation", script: `var m = new Memory({ initial: 1 }); try { assemble({ m }, section(2, 1, 1, 101, 1, 109, 2, 0, 1), section(4, 1, 0x70, 0, 0),
			section(9, 1, 4, 0x41, 0, 11, 1, 0xd0, 0x70, 11), section(11, 1, 0, 0x41, 0, 11, 1, 7)) } catch (e) { e.name + ' ' + new Uint8Array(m.buffer)[0] }`, want: "RuntimeError 7"},
		{name: "an active data segment", script: `assemble({}, section(1, 1, 0x60, 0, 0), section(3, 1, 0), section(5, 1, 0, 1), section(7, 1, 1, 102, 0, 0), section(12, 1),
			section(10, 1, 12, 0, 0x41, 0, 0x41, 0, 0x41, 1, 0xfc, 8, 0, 0, 11), section(11, 1, 0, 0x41, 0, 11, 1, 7)).f(); 'copied'`, want: "copied"},
		{name: "a passive externref segment", script: `assemble({}, section(1, 1, 0x60, 0, 0), section(3, 1, 0), section(4, 1, 0x6f, 0, 1), section(7, 1, 1, 102, 0, 0),
			section(9, 1, 5, 0x6f, 1, 0xd0, 0x6f, 11), section(10, 1, 12, 0, 0x41, 0, 0x41, 0, 0x41, 1, 0xfc, 12, 0, 0, 11)).f()`, want: "RuntimeError"},
		{name: "elements not written by a failed instantiation", script: `var t = x.table; caught(() => assemble({ t, f: x.trap }, section(1, 1, 0x60, 0, 0),
			section(2, 2, 1, 101, 1, 116, 1, 0x70, 0, 1, 1, 101, 1, 102, 0, 0), section(5, 1, 0, 0), section(9, 1, 0, 0x41, 0, 11, 1, 0),
			section(11, 1, 0, 0x41, 0, 11, 1, 7))).name + ' ' + t.get(0)`, want: "RuntimeError null"},
		{name: "typed references", script: `assemble({}, section(1, 1, 0x60, 1, 0x64, 0x6f, 0), section(3, 1, 0), section(7, 1, 1, 102, 0, 0), section(10, 1, 2, 0, 11)).f(1)`,
			want: "TypeError: Passing a typed reference, (ref extern),"},
		{name: "an uncaught exception", script: `assemble({}, section(1, 1, 0x60, 0, 0), section(3, 1, 0), section(13, 1, 0, 0), section(7, 1, 1, 102, 0, 0),
			section(10, 1, 4, 0, 8, 0, 11)).f()`, want: "RuntimeError: uncaught exception"},
		{name: "tail calls with many arguments", script: `var gets = Array.from({ length: 12 }, (_, i) => [0x20, i]).flat();
			assemble({}, section(1, 1, 0x60, 12, ...Array(12).fill(0x7f), 0), section(3, 1, 0), section(7, 1, 1, 102, 0, 0),
			section(10, 1, 36, 0, 0x20, 0, 0x45, 0x0d, 0, 0x20, 0, 0x41, 1, 0x6b, ...gets.slice(2), 0x12, 0, 11)).f(5e6)`, want: "RangeError: Maximum call"},
		{name: "promise integration", script: `[typeof WebAssembly.Suspending, typeof WebAssembly.promising]`, want: "undefined,undefined"},
		{name: "compile options", script: `Module.imports(new Module(Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0, ...section(2, 1, 1, 115, 1, 97, 3, 0x6f, 0)),
			{ importedStringConstants: 's' })).length`, want: "1"},
		{name: "import.source()", file: "/source.mjs", want: "import.source"},
		{name: "string built-ins", file: "/strings.mjs", want: "wasm:"},
	} {
		t.Run(c.name, func(t *testing.T) {
			loader := newInstanceLoader(t, registry, wasm.Config{MemoryLimit: 2 << 16})
			got, err := outcome(t.Context(), loader, c.script)
			if c.file != "" {
				_, err = loader.Require(t.Context(), c.file)
			}
			if err != nil {
				got = err.Error()
			}
			if !strings.Contains(got, c.want) {
				t.Errorf("got %s, want %s", got, c.want)
			}
		})
	}
}

func TestExternrefsRemainHeld(t *testing.T) {
	loader := newInstanceLoader(t, cjs.NewRegistry(afero.NewMemMapFs()), wasm.Config{})
	bytes := make([]byte, 1<<10)
	held, vm := weak.Make(&bytes[0]), loader.Runtime()
	if err := vm.Set("passed", vm.NewArrayBuffer(bytes)); err != nil {
		t.Fatal(err)
	}
	wantOutcome(t, loader, `x.swap(0n, passed); x.swap(0n, null); passed = null`, "null")
	if runtime.GC(); held.Value() == nil {
		t.Error("the value was collected")
	}
	runtime.KeepAlive(loader)
}

func TestLinkedInstancesRemainHeld(t *testing.T) {
	loader := newInstanceLoader(t, cjs.NewRegistry(afero.NewMemMapFs()), wasm.Config{MemoryLimit: 2 << 16})
	wantOutcome(t, loader, `make(x.call); caught(make).name`, "RangeError")
}
