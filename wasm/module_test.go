package wasm_test

import (
	"testing"

	"github.com/dop251/goja"
	"github.com/spf13/afero"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/wasm"
)

func TestModuleWithoutNode(t *testing.T) {
	const prelude = `const { Module, CompileError, LinkError, validate, compile } = WebAssembly;
		const bytes = (...rest) => Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0, ...rest);`
	for expression, want := range map[string]string{
		`[bytes(), bytes().buffer, new DataView(bytes(9).buffer, 0, 8), new Int32Array(bytes().buffer), bytes(9)].map(validate)`: "true,true,true,true,false",
		`((view) => (view.buffer.transfer(), validate(view)))(bytes().subarray(2))`:                                              "false",
		`validate([...bytes()])`:          "TypeError: WebAssembly.validate(): Argument 0 must be a buffer source",
		`new Module(new Uint8Array())`:    "CompileError: WebAssembly.Module(): BufferSource argument is empty",
		`compile(bytes(5, 3, 1, 4, 1))`:   "CompileError: WebAssembly.compile(): the module uses the memory64 proposal, which is not supported @+11",
		`compile(1).catch((e) => e.name)`: "TypeError",
		`compile(bytes(2, 8, 1, 1, 97, 1, 98, 2, 0, 1)).then(Module.imports).then(JSON.stringify)`:                                  `[{"module":"a","name":"b","kind":"memory"}]`,
		`new Uint8Array(Module.customSections(new Module(bytes(0, 4, 1, 97, 7, 8)), 'a')[0])`:                                       "7,8",
		`new (class extends Module { is = 'derived' })(bytes()).is`:                                                                 "derived",
		`[LinkError('m') instanceof LinkError, new CompileError('m', { cause: 1 }).cause, new LinkError('m').stack.split('\n')[0]]`: "true,1,LinkError: m",
	} {
		loader, err := cjs.NewRegistry(afero.NewMemMapFs()).Enable(goja.New())
		if err != nil {
			t.Fatal(err)
		}
		if err := wasm.Enable(loader, wasm.Config{}); err != nil {
			t.Fatal(err)
		}
		if _, err := loader.Runtime().RunString(prelude + `(async () => ` + expression + `)().then(String, String).then((text) => { globalThis.got = text })`); err != nil {
			t.Fatal(err)
		}
		if got := loader.Runtime().Get("got"); got == nil || got.String() != want {
			t.Errorf("%s\n got %v\nwant %s", expression, got, want)
		}
	}
}
