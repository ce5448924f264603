package link

import (
	"cmp"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/corenames"
	"github.com/cjs/cjs/internal/fault"
	"github.com/cjs/cjs/internal/seam"
)

// As in Node, a .wasm file goes through the global WebAssembly, so this package links no engine for it.

// sourceOf returns a stand-in that has already run, whose default export is the file's WebAssembly.Module.
func (k *Linker) sourceOf(target seam.Target, loaded *seam.Loaded) (*module, error) {
	if source := k.sources[target.URL]; source != nil {
		return source, nil
	}
	name := cmp.Or(target.Filename, "a data: URL")
	var compiled goja.Value
	if thrown := k.vm.Try(func() {
		if _, on := k.vm.GlobalObject().Get("WebAssembly").(*goja.Object); on {
			compiled = k.call(k.script("wasm.js").Get("compile"), k.vm.ToValue(k.vm.NewArrayBuffer([]byte(loaded.Text))), k.vm.ToValue(name))
		}
	}); thrown != nil {
		k.host.ForgetFailed(target.Filename)
		return nil, thrown
	}
	if compiled == nil {
		return nil, fault.New(fault.Error, "ERR_NOT_SUPPORTED", "Cannot import %s: WebAssembly, from the wasm package, is not turned on", name).
			Hinting(corenames.Wasm.Hint("WebAssembly"))
	}
	source := &module{Target: target, status: evaluated, exports: compiled, offered: map[string]goja.Value{"default": compiled}}
	source.cycleRoot, k.sources[target.URL] = source, source
	return source, nil
}

// fetchSource is fetch for `import source`.
func (g *graph) fetchSource(request seam.Request, parentURL string) (*module, error) {
	target, err := g.host.ResolveImport(request, parentURL)
	if err != nil {
		return nil, err
	}
	if source := g.sources[target.URL]; source != nil && len(request.Attributes) == 0 {
		return source, nil
	}
	loaded, err := g.host.LoadImport(target, request)
	if err != nil {
		return nil, err
	}
	if loaded.Format != seam.Wasm {
		return nil, fault.New(fault.SyntaxError, "ERR_SOURCE_PHASE_NOT_DEFINED", "Source phase import object is not defined for module '%s'", target.URL)
	}
	return g.sourceOf(target, loaded)
}

// declareWasm gives a WebAssembly module the imports and exports of an ES module.
func (k *Linker) declareWasm(m *module) error {
	source, err := k.sourceOf(m.Target, m.Loaded)
	if err != nil {
		return err
	}
	m.Text = "" // it has no lines for an error to show
	var specifiers, names []string
	if thrown := k.vm.Try(func() {
		m.wasm = k.call(k.script("wasm.js").Get("declare"), source.exports, k.vm.ToValue(m.URL)).(*goja.Object)
		k.check(k.vm.ExportTo(m.wasm.Get("specifiers"), &specifiers))
		k.check(k.vm.ExportTo(m.wasm.Get("names"), &names))
	}); thrown != nil {
		return thrown
	}
	m.info = &seam.ModuleInfo{Locals: make(map[string]seam.Local, len(names))}
	for _, specifier := range specifiers {
		m.info.Requests = append(m.info.Requests, seam.Request{Specifier: specifier})
	}
	for i, name := range names {
		m.info.Locals[name] = seam.Local{Getter: i, Constant: true}
	}
	return nil
}

func (k *Linker) runWasm(m *module) {
	namespaces := []goja.Value{k.namespaceOf(m)}
	for _, requested := range m.requested {
		namespaces = append(namespaces, k.namespaceOf(requested))
	}
	k.call(m.wasm.Get("instantiate"), namespaces...)
}
