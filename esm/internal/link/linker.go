// Package link loads, links and evaluates the ES modules of one runtime.
package link

import (
	"maps"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/fault"
	"github.com/cjs/cjs/internal/seam"
)

// Linker implements seam.Linker.
type Linker struct {
	host    seam.Importer
	vm      *goja.Runtime
	lenient bool // JSON has named exports

	modules map[string]*module // by URL
	sources map[string]*module // by URL: what import source gives
	main    *module
	scripts map[string]*goja.Object
	clock   int // orders visits and awaits
}

type status uint8

const (
	fetched status = iota
	linked
	evaluating
	awaiting // it or something it imports is in a top-level await
	evaluated
)

// module is an ES module, or another kind as import sees it.
type module struct {
	seam.Target
	*seam.Loaded
	info       *seam.ModuleInfo  // nil for another kind
	attributes map[string]string // that it is known to load with
	requested  []*module
	status     status
	failure    error // what it threw, which is final

	generator *goja.Object
	getters   *goja.Object // an array
	imports   *goja.Object
	bindings  map[string]binding // of its imports
	exports   goja.Value         // of another kind
	offered   map[string]goja.Value
	wasm      *goja.Object // of a WebAssembly module: what wasm.js made of it
	namespace goja.Value
	required  goja.Value // its namespace with __esModule

	builtinImports map[string]binding // those of bindings that SyncBuiltins must copy again

	evaluation
}

// New returns a Linker.
func New(host seam.Importer, lenient bool) *Linker {
	return &Linker{host: host, vm: host.Runtime(), lenient: lenient, modules: map[string]*module{}, sources: map[string]*module{}, scripts: map[string]*goja.Object{}}
}

// Has implements seam.Linker.
func (k *Linker) Has(url string) bool {
	m := k.modules[url]
	return m != nil && m.info != nil && m.wasm == nil
}

// Running implements seam.Linker.
func (k *Linker) Running(url string) bool { return k.Has(url) && k.modules[url].status < awaiting }

// Forget implements seam.Linker.
func (k *Linker) Forget(filenames map[string]bool) {
	maps.DeleteFunc(k.modules, func(_ string, m *module) bool { return filenames[m.Filename] })
	maps.DeleteFunc(k.sources, func(_ string, m *module) bool { return filenames[m.Filename] })
}

// Abandon implements seam.Linker.
func (k *Linker) Abandon() {
	maps.DeleteFunc(k.modules, func(_ string, m *module) bool { return m.status != evaluated || m.cycleRoot.status != evaluated })
}

// Require implements seam.Linker.
func (k *Linker) Require(target seam.Target, loaded *seam.Loaded) (goja.Value, error) {
	m, err := k.prepare(func(graph *graph) (*module, error) { return graph.add(target, loaded), nil })
	if err == nil {
		err = k.checkSynchronous(m, m, map[*module]bool{})
	}
	if err == nil {
		err = k.evaluate(m)
	}
	if err != nil {
		return nil, err
	}
	if chosen, ok := k.resolve(m, "module.exports"); ok {
		return k.read(chosen), nil
	}
	_, hasDefault := k.resolve(m, "default")
	if _, marked := k.resolve(m, "__esModule"); marked || !hasDefault {
		return k.namespaceOf(m), nil
	}
	if m.required == nil {
		m.required = k.newNamespace(m, true)
	}
	return m.required, nil
}

// checkSynchronous refuses a graph that could not finish before require returns.
func (k *Linker) checkSynchronous(root, m *module, seen map[*module]bool) error {
	if seen[m] {
		return nil
	}
	seen[m] = true
	switch {
	case m.info != nil && m.info.Async:
		return fault.New(fault.Error, "ERR_REQUIRE_ASYNC_MODULE", "require() cannot load %s, because %s has a top-level await. Use import() instead.",
			root.Source.Filename, m.Source.Filename)
	case m.status == evaluating, m.info == nil && m.status == linked && k.host.Loading(m.Filename):
		return fault.New(fault.Error, "ERR_REQUIRE_CYCLE_MODULE", "Cannot require() the ES module %s in a cycle: %s is still loading.",
			root.Source.Filename, m.Source.Filename)
	}
	for _, next := range m.requested {
		if err := k.checkSynchronous(root, next, seen); err != nil {
			return err
		}
	}
	return nil
}

// Start implements seam.Linker.
func (k *Linker) Start(target seam.Target, loaded *seam.Loaded) (*goja.Promise, error) {
	m, err := k.prepare(func(graph *graph) (*module, error) {
		k.main = graph.add(target, loaded)
		return k.main, nil
	})
	if err == nil {
		err = k.evaluate(m)
	}
	if err != nil || m.status == evaluated {
		return nil, err
	}
	return k.completion(m), nil
}

// Import implements seam.Linker.
func (k *Linker) Import(specifier, parentURL string) (goja.Value, error) {
	dynamicImport, _ := goja.AssertFunction(k.newImport(parentURL))
	return dynamicImport(goja.Undefined(), k.vm.ToValue(specifier))
}

// importNow returns a module that has begun to run.
func (k *Linker) importNow(request seam.Request, parentURL string) (*module, error) {
	m, err := k.prepare(func(graph *graph) (*module, error) { return graph.fetch(request, parentURL) })
	if err != nil {
		return nil, err
	}
	return m, k.evaluate(m)
}
