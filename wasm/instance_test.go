package wasm_test

import (
	"context"
	"errors"
	"runtime"
	"strings"
	"testing"
	"time"
	"weak"

	"github.com/dop251/goja"
	"github.com/spf13/afero"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/node"
	"github.com/cjs/cjs/wasm"
	"github.com/cjs/cjs/wasm/internal/binary"
)

type types = []binary.ValueType

// sample imports env.f, defines a memory and a table, and exports all that it has.
func sample() []byte {
	const i32, local = binary.I32, binary.OpLocalGet
	var b binary.Builder
	unary := binary.FunctionType{Params: types{i32}, Results: types{i32}}
	define := func(name string, params, results types, body ...byte) {
		b.Export(name, binary.Function, b.Function(binary.FunctionType{Params: params, Results: results}, body...))
	}
	b.Export("f", binary.Function, b.Import("env", "f", binary.Extern{Kind: binary.Function, Function: unary}))
	b.Export("memory", binary.Memory, b.Memory(binary.MemoryType{Limits: binary.Limits{Min: 1}}))
	b.Export("table", binary.Table, b.Table(binary.TableType{Element: binary.FuncRef, Limits: binary.Limits{Min: 1}}))
	define("recurse", nil, nil, binary.OpCall, 1)
	define("call", types{i32}, types{i32}, local, 0, binary.OpCall, 0)
	define("self", nil, types{binary.FuncRef}, binary.OpRefFunc, 3)
	define("indirect", types{i32, i32}, types{i32}, local, 1, local, 0, binary.OpCallIndirect, byte(b.Type(unary)), 0)
	define("grow", types{i32}, types{i32}, local, 0, binary.OpMemoryGrow, 0)
	define("growAndCall", nil, types{i32}, binary.OpI32Const, 1, binary.OpMemoryGrow, 0, binary.OpCall, 0)
	define("load", types{i32}, types{i32}, local, 0, 0x2d, 0, 0)
	define("divide", types{i32, i32}, types{i32}, local, 0, local, 1, 0x6d)
	define("spin", nil, nil, 0x03, 0x40, 0x0c, 0, binary.OpEnd)
	define("trap", nil, nil, binary.OpUnreachable)
	define("lanes", types{i32}, types{i32}, local, 0, 0xfd, 15, 0xfd, 27, 0) // i8x16.splat, i32x4.extract_lane
	define("vector", types{binary.V128}, nil)
	define("swap", types{binary.I64, binary.ExternRef}, types{binary.ExternRef, binary.I64}, local, 1, local, 0)
	return b.Bytes()
}

// importer imports a memory, a table and two globals, exports them again, and reads them.
func importer() []byte {
	var b binary.Builder
	for _, entry := range []binary.Export{
		{Name: "memory", Extern: binary.Extern{Kind: binary.Memory, Memory: binary.MemoryType{Limits: binary.Limits{Min: 1}}}},
		{Name: "table", Extern: binary.Extern{Kind: binary.Table, Table: binary.TableType{Element: binary.FuncRef}}},
		{Name: "base", Extern: binary.Extern{Kind: binary.Global, Global: binary.GlobalType{Type: binary.I32}}},
		{Name: "counter", Extern: binary.Extern{Kind: binary.Global, Global: binary.GlobalType{Type: binary.I32, Mutable: true}}},
	} {
		b.Export(entry.Name, entry.Kind, b.Import("env", entry.Name, entry.Extern))
	}
	b.Export("step", binary.Function, b.Function(binary.FunctionType{},
		binary.OpGlobalGet, 0, 0x2d, 0, 0, binary.OpGlobalGet, 1, 0x6a, binary.OpGlobalSet, 1)) // counter += memory[base]
	return b.Bytes()
}

const instancePrelude = `var { Instance, Module, Memory, Table, Global } = WebAssembly;
	var make = (f = (n) => n) => new Instance(new Module(sample), { env: { f } }).exports, x = make();
	var link = (env) => new Instance(new Module(importer), { env: {
		memory: x.memory, table: x.table, base: 0, counter: new Global({ value: 'i32', mutable: true }), ...env } }).exports;
	var section = (id, ...content) => [id, content.length, ...content];
	var assemble = (env, ...sections) => new Instance(new Module(Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0, ...sections.flat())), { e: env }).exports;
	var caught = (f) => { try { f(); } catch (e) { return e; } };`

func newInstanceLoader(tb testing.TB, registry *cjs.Registry, config wasm.Config) *cjs.Loader {
	tb.Helper()
	vm := goja.New()
	loader, err := registry.Enable(vm)
	if err == nil {
		err = errors.Join(wasm.Enable(loader, config), vm.Set("collect", runtime.GC),
			vm.Set("sample", vm.NewArrayBuffer(sample())), vm.Set("importer", vm.NewArrayBuffer(importer())))
	}
	if err == nil {
		_, err = vm.RunString(instancePrelude)
	}
	if err != nil {
		tb.Fatal(err)
	}
	return loader
}

// outcome returns what a script gives or throws, as text.
func outcome(ctx context.Context, loader *cjs.Loader, script string) (text string, err error) {
	err = loader.Do(ctx, func() error {
		value, err := loader.Runtime().RunString(`try { String(eval(` + "`" + script + "`" + `)) } catch (e) { String(e) }`)
		if err == nil {
			text = value.String()
		}
		return err
	})
	return text, err
}

func wantOutcome(t *testing.T, loader *cjs.Loader, script, want string) {
	t.Helper()
	if got, err := outcome(t.Context(), loader, script); got != want || err != nil {
		t.Errorf("%s\n got %s, %v\nwant %s", script, got, err, want)
	}
}

func TestInstances(t *testing.T) {
	const overflow, refusal = "RangeError: Maximum call stack size exceeded", "LinkError: WebAssembly.Instance(): Import "
	const outside = "RuntimeError: WebAssembly.Instance(): table index is out of bounds"
	registry := cjs.NewRegistry(afero.NewMemMapFs())
	for _, c := range []struct{ name, script, want string }{
		{"i64 and several results", `x.swap(2n ** 63n, 'é')`, "é,-9223372036854775808"},
		{"externref", `[{}, null, undefined, -0, NaN, 1n, Symbol()].every((v) => Object.is(x.swap(0n, v)[0], v))`, "true"},
		{"BigInt for i32", `x.call(1n)`, "TypeError: Cannot convert a BigInt value to a number"},
		{"SIMD inside", `x.lanes(1).toString(16)`, "1010101"},
		{"SIMD at the edge", `x.vector()`, "TypeError: type incompatibility when transforming from/to JS"},
		{"function identity", `[x.self() === x.self, make().self() === x.self, make(x.call).f === x.call, x.self.name]`, "true,false,true,3"},
		{"addFunction", `var f = make((n) => n + 1).f, at = x.table.grow(1); x.table.set(at, f); [x.table.get(at) === f, f(1), x.indirect(at, 4)]`, "true,2,5"},
		{"a table keeps its functions", `x.table.set(0, make((n) => n * 2).call); collect(); collect(); [x.indirect(0, 4), x.table.get(0)(5)]`, "8,10"},
		{"a new table", `var t = new Table({ element: 'anyfunc', initial: 2 }, x.call); [t.get(1) === x.call, link({ table: t }).table === t]`, "true,true"},
		{"imported state", `var memory = new Memory({ initial: 1 }), y = link({ memory, base: 70000 }); memory.grow(1);
			new Uint8Array(memory.buffer)[70000] = 5; y.counter.value = 1; y.step(); [y.memory === memory, +y.counter, +y.base]`, "true,6,70000"},
		{"globals", `[new Global({ value: 'i64' }).value, new Global({ value: 'f32' }, 0.1).value, new Global({ value: 'anyfunc' }, x.f).value === x.f]`, "0,0.10000000149011612,true"},
		{"no copy", `new Uint8Array(x.memory.buffer)[9] = 7; x.grow(3); x.load(9)`, "7"},
		{"detached before an import", `var y = make(() => view.length), view = new Uint8Array(y.memory.buffer); y.growAndCall()`, "0"},
		{"detached on return", `var before = x.memory.buffer; x.grow(1); [before.byteLength, x.memory.buffer.byteLength]`, "0,131072"},
		{"detached by no growth", `var before = x.memory.buffer; x.memory.grow(0); before.byteLength`, "0"},
		{"no transfer", `[caught(() => x.memory.buffer.transfer()).name, new ArrayBuffer(2).transfer().byteLength]`, "TypeError,2"},
		{"a view outlives its instance", `var view = new Uint8Array(make().memory.buffer).fill(3); collect(); collect(); view[65535]`, "3"},
		{"a throw passes", `[{}, undefined, 1].map((v) => caught(() => make(() => make(() => { throw v; }).call()).call()) === v)`, "true,true,true"},
		{"nesting", `var y = make((n) => n && y.call(n - 1) + 1); y.call(500)`, "500"},
		{"endless nesting", `var y = make(() => y.call()); y.call()`, overflow},
		{"endless recursion", `x.recurse()`, overflow},
		{"traps", `[x.trap, () => x.divide(1, 0), () => x.divide(-(2 ** 31), -1), () => x.load(-1)].map(caught)`,
			"RuntimeError: unreachable,RuntimeError: divide by zero,RuntimeError: divide result unrepresentable,RuntimeError: memory access out of bounds"},
		{"not callable", `make(1)`, refusal + `#0 "env" "f": function import requires a callable`},
		{"another signature", `make(x.trap)`, refusal + `#0 "env" "f": imported function does not match the expected type`},
		{"a small memory", `link({ memory: new Memory({ initial: 0 }) })`, refusal + `#0 "env" "memory": memory import has 0 pages which is smaller than the declared initial of 1`},
		{"a number for a variable", `link({ counter: 1 })`, refusal + `#3 "env" "counter": imported mutable global must be a WebAssembly.Global object`},
		{"the default limit", `x.grow(16384)`, "-1"},
		{"a segment past its table", `assemble({}, section(4, 1, 0x70, 0, 1), section(9, 1, 4, 0x41, 1, 11, 1, 0xd0, 0x70, 11))`, outside},
		{"an empty segment past its table", `assemble({}, section(4, 1, 0x70, 0, 1), section(9, 1, 0, 0x41, 2, 11, 0))`, outside},
		{"a computed offset", `[1, 2, -1].map((g) => caught(() => assemble({ g }, section(2, 1, 1, 101, 1, 103, 3, 0x7f, 0), section(4, 1, 0x70, 0, 2),
			section(9, 1, 0, 0x23, 0, 0x41, 3, 0x6c, 0x41, 2, 0x6b, 0x41, 1, 0x6a, 11, 0)))?.name)`, ",RuntimeError,RuntimeError"},
		{"a segment of externrefs", `assemble({ g: 'kept' }, section(2, 1, 1, 101, 1, 103, 3, 0x6f, 0), section(4, 1, 0x6f, 0, 2), section(7, 1, 1, 116, 1, 0),
			section(9, 1, 6, 0, 0x41, 1, 11, 0x6f, 1, 0x23, 0, 11)).t.get(1)`, "kept"},
		{"a table that has grown", `x.table.grow(2); assemble({ t: x.table }, section(2, 1, 1, 101, 1, 116, 1, 0x70, 0, 3), section(7, 1, 1, 116, 1, 0)).t.length`, "3"},
		{"a huge table", `assemble({}, section(4, 1, 0x70, 0, 0x80, 0x80, 0x80, 5))`,
			"CompileError: WebAssembly.Module(): initial table size (10485760 elements) is larger than implementation limit (10000000 elements) @+13"},
		{"huge growth of a table", `assemble({}, section(1, 1, 0x60, 1, 0x7f, 1, 0x7f), section(3, 1, 0), section(4, 1, 0x70, 0, 1), section(7, 1, 1, 102, 0, 0),
			section(10, 1, 9, 0, 0xd0, 0x70, 0x20, 0, 0xfc, 15, 0, 11)).f(1e7)`, "-1"},
		{"wrong receivers", `[() => Memory.prototype.buffer, () => Table.prototype.length, () => Global.prototype.value].map((f) => caught(f).message.split(':')[0])`,
			"WebAssembly.Memory.buffer,WebAssembly.Table.length(),get WebAssembly.Global.value)"},
	} {
		t.Run(c.name, func(t *testing.T) { wantOutcome(t, newInstanceLoader(t, registry, wasm.Config{}), c.script, c.want) })
	}
}

func TestMemoryLimitCoversAllMemories(t *testing.T) {
	loader := newInstanceLoader(t, cjs.NewRegistry(afero.NewMemMapFs()), wasm.Config{MemoryLimit: 4 << 16})
	wantOutcome(t, loader, `for (let i = 0; i < 10; i++) make(); 'unreachable ones make way'`, "unreachable ones make way")
	wantOutcome(t, loader, `var m = new Memory({ initial: 2 }), before = m.buffer; [x.grow(2), x.grow(1), x.grow(1)]`, "-1,1,-1")
	wantOutcome(t, loader, `[caught(() => m.grow(1)), before === m.buffer]`, "RangeError: WebAssembly.Memory.grow(): Unable to grow instance memory,true")
	wantOutcome(t, loader, `make()`, "RangeError: WebAssembly.Instance(): Out of memory: 65536 more bytes would pass the MemoryLimit of 262144")
}

func TestSharedStateDoesNotKeepItsImporters(t *testing.T) {
	loader := newInstanceLoader(t, cjs.NewRegistry(afero.NewMemMapFs()), wasm.Config{MemoryLimit: 4 << 16})
	wantOutcome(t, loader, `var m = new Memory({ initial: 1 }), g = new Global({ value: 'i32', mutable: true });
		var watched = link({ memory: m, counter: g, table: make().table }); make = null; 'linked'`, "linked")
	// The table's owner has a memory, so there is room only once the importer has gone.
	wantOutcome(t, loader, `watched = null; var before = m.buffer; [m.grow(2), before.byteLength, m.buffer.byteLength]`, "1,0,196608")
	wantOutcome(t, loader, `var y = link({ memory: m, counter: g, base: 150000 }); new Uint8Array(m.buffer)[150000] = 5; m = g = null;
		collect(); collect(); y.step(); [+y.counter, caught(() => y.memory.grow(1)).name]`, "5,RangeError")
}

func TestContextStopsAModule(t *testing.T) {
	loader := newInstanceLoader(t, cjs.NewRegistry(afero.NewMemMapFs()), wasm.Config{})
	for _, script := range []string{`x.spin()`, `make(() => caught(x.spin)).call()`, `make(() => { for (;;); }).call()`} {
		ctx, cancel := context.WithTimeout(t.Context(), 30*time.Millisecond)
		if got, err := outcome(ctx, loader, script); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("%s gave %q, %v", script, got, err)
		}
		cancel()
		wantOutcome(t, loader, `x.call(4)`, "4")
	}
}

func TestCloseFreesInstances(t *testing.T) {
	loader := newInstanceLoader(t, cjs.NewRegistry(afero.NewMemMapFs()), wasm.Config{})
	process, err := node.Enable(loader, node.Config{})
	if err != nil {
		t.Fatal(err)
	}
	memory := watchMemory(t, loader)
	process.Close()
	awaitCollection(t, memory)
	if _, err := loader.Runtime().RunString(`x.call(1)`); err == nil || !strings.Contains(err.Error(), "The runtime is closed") {
		t.Errorf("a call after Close gave %v", err)
	}
}

func TestCollectionFreesInstances(t *testing.T) {
	registry := cjs.NewRegistry(afero.NewMemMapFs())
	awaitCollection(t, watchMemory(t, newInstanceLoader(t, registry, wasm.Config{})))
	runtime.KeepAlive(registry)
}

func watchMemory(t *testing.T, loader *cjs.Loader) weak.Pointer[byte] {
	t.Helper()
	buffer, err := loader.Runtime().RunString(`x.call(1); link().step(); x.table.set(0, x.f); x.memory.buffer`)
	if err != nil {
		t.Fatal(err)
	}
	return weak.Make(&buffer.Export().(goja.ArrayBuffer).Bytes()[0])
}

func awaitCollection(t *testing.T, memory weak.Pointer[byte]) {
	t.Helper()
	for range 100 {
		if runtime.GC(); memory.Value() == nil {
			return
		}
		time.Sleep(10 * time.Millisecond)
	}
	t.Error("the memory is still held")
}

func BenchmarkCalls(b *testing.B) {
	for name, call := range map[string]string{"script": "same(i)", "export": "x.divide(i, 1)", "export and import": "x.call(i)"} {
		b.Run(name, func(b *testing.B) {
			vm := newInstanceLoader(b, cjs.NewRegistry(afero.NewMemMapFs()), wasm.Config{}).Runtime()
			b.ReportAllocs()
			b.ResetTimer()
			if _, err := vm.RunString(`var same = (n) => n; for (let i = 0; i < ` + vm.ToValue(b.N).String() + `; i++) ` + call); err != nil {
				b.Fatal(err)
			}
		})
	}
}
