package link

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/fault"
	"github.com/cjs/cjs/internal/seam"
)

// graph is the modules that one import or require adds.
type graph struct {
	*Linker
	added []*module
}

// prepare fetches a graph and links it. Nothing of it has run yet, so a failure leaves no trace.
func (k *Linker) prepare(fetch func(*graph) (*module, error)) (*module, error) {
	g, ready := &graph{Linker: k}, false
	defer func() {
		if !ready {
			for _, m := range g.added {
				k.drop(m)
			}
		}
	}()
	root, err := fetch(g)
	// A loop and not recursion, since a chain of imports has no limit.
	for i := 0; i < len(g.added) && err == nil; i++ {
		err = g.fetchImportsOf(g.added[i])
	}
	for _, step := range [...]func(*module) error{k.instantiate, k.link} {
		for i := 0; i < len(g.added) && err == nil; i++ {
			err = step(g.added[i])
		}
	}
	ready = err == nil
	return root, err
}

func (k *Linker) drop(m *module) {
	if k.modules[m.URL] == m {
		delete(k.modules, m.URL)
		delete(k.sources, m.URL)
		k.host.ForgetFailed(m.Filename)
	}
}

// add returns the ES module that require has read.
func (g *graph) add(target seam.Target, loaded *seam.Loaded) *module {
	if g.Has(target.URL) {
		return g.modules[target.URL]
	}
	m := &module{Target: target, Loaded: loaded}
	if loaded.Unit != nil {
		m.info = loaded.Unit.Module
	}
	g.modules[target.URL], g.added = m, append(g.added, m)
	return m
}

func (g *graph) fetch(request seam.Request, parentURL string) (*module, error) {
	target, err := g.host.ResolveImport(request, parentURL)
	if err != nil {
		return nil, err
	}
	if target.Attributes != nil {
		request.Attributes = target.Attributes
	}
	m := g.modules[target.URL]
	if m != nil && maps.Equal(m.attributes, request.Attributes) {
		return m, nil
	}
	// It is loading that judges attributes, since a hook may accept any.
	loaded, err := g.host.LoadImport(target, request)
	if err != nil {
		return nil, err
	}
	if m == nil {
		m = g.add(target, loaded)
	}
	m.attributes = request.Attributes
	return m, nil
}

func (g *graph) fetchImportsOf(m *module) error {
	if m.Source.Format == seam.Wasm {
		if err := g.declareWasm(m); err != nil {
			return err
		}
	}
	if m.info == nil {
		return nil
	}
	for _, request := range m.info.Requests {
		fetch := g.fetch
		if request.SourcePhase {
			fetch = g.fetchSource
		}
		next, err := fetch(request, m.URL)
		if failure, ok := errors.AsType[*fault.Fault](err); ok && failure.Place.File == "" {
			failure.Place = m.Place(request.At)
		}
		if err != nil {
			return err
		}
		m.requested = append(m.requested, next)
	}
	return nil
}

// instantiate declares a module's variables and hoists its functions, or finds the names of another kind.
func (k *Linker) instantiate(m *module) error {
	if m.info == nil {
		return k.offerNames(m)
	}
	if m.wasm != nil {
		m.getters = m.wasm.Get("getters").(*goja.Object)
		return nil
	}
	script := m.Unit.Script
	function, err := script.Function(k.vm, func(name string) goja.Value { return k.helper(name, m.URL, m) })
	if err != nil {
		return err
	}
	m.imports = k.vm.CreateObject(nil)
	generator, err := function(goja.Undefined(), m.imports)
	if err != nil {
		return err
	}
	m.generator = generator.(*goja.Object)
	step, err := k.resume(m)
	if err == nil {
		m.getters = step.Get("value").(*goja.Object)
	}
	return err
}

func (k *Linker) resume(m *module) (*goja.Object, error) {
	next, _ := goja.AssertFunction(m.generator.Get("next"))
	step, err := next(m.generator)
	if err != nil {
		return nil, err
	}
	return step.ToObject(k.vm), nil
}

// offerNames leaves the values nil until they are read. A module that has no source
// to scan is run now, since only that shows its names.
func (k *Linker) offerNames(m *module) (err error) {
	names := m.Names
	switch format := m.Source.Format; format {
	case seam.Builtin, seam.Custom, seam.JSON:
		if m.exports, err = k.host.Exports(m.Target, m.Loaded); err != nil {
			return err
		}
		if object, ok := m.exports.(*goja.Object); ok && (format != seam.JSON || k.lenient) {
			names = object.Keys()
		}
	default:
		names = append(names, "module.exports")
	}
	m.offered = map[string]goja.Value{"default": nil}
	for _, name := range names {
		m.offered[name] = nil
	}
	return nil
}

// link checks that every name that m imports exists.
func (k *Linker) link(m *module) error {
	if m.status = linked; m.info == nil {
		return nil
	}
	m.bindings = make(map[string]binding, len(m.info.Imports))
	for local, imported := range m.info.Imports {
		found, ok := k.resolveImport(m, imported, nil)
		if !ok {
			return k.missingExport(m)
		}
		// In a cycle, one of m's functions can be called before m runs.
		m.bindings[local] = found
		if err := m.imports.DefineAccessorProperty(local, k.getter(found), nil, goja.FLAG_TRUE, goja.FLAG_FALSE); err != nil {
			return err
		}
	}
	for _, imported := range m.info.Forwards {
		if _, ok := k.resolveImport(m, imported, nil); !ok {
			return k.missingExport(m)
		}
	}
	return nil
}

// missingExport reports the first such name in the file.
func (k *Linker) missingExport(m *module) error {
	all := slices.AppendSeq(slices.Collect(maps.Values(m.info.Imports)), maps.Values(m.info.Forwards))
	missing := slices.DeleteFunc(all, func(imported seam.Import) bool { _, ok := k.resolveImport(m, imported, nil); return ok })
	first := slices.MinFunc(missing, func(a, b seam.Import) int { return a.At - b.At })
	specifier, from := m.info.Requests[first.Request].Specifier, m.requested[first.Request]

	failure := fault.New(fault.SyntaxError, "", "The requested module '%s' does not provide an export named '%s'", specifier, first.Name).At(m.Place(first.At))
	if found, _ := k.resolveImport(m, first, nil); found.ambiguous {
		failure.Message = "The requested module '" + specifier + "' contains conflicting star exports for name '" + first.Name + "'"
	} else if _, commonJS := from.offered["module.exports"]; commonJS {
		failure.Message = missingFromCommonJS(specifier, first.Name, failure.Place.Excerpt)
	}
	return failure
}

// missingFromCommonJS shows how to import the default instead, with the names that are in braces on the line.
func missingFromCommonJS(specifier, name, line string) string {
	message := "Named export '" + name + "' not found. The requested module '" + specifier +
		"' is a CommonJS module, which may not support all module.exports as named exports.\n" +
		"CommonJS modules can always be imported via the default export, for example using:\n\nimport pkg from '" + specifier + "';\n"
	_, rest, _ := strings.Cut(line, "{")
	if names, _, closed := strings.Cut(rest, "}"); closed {
		message += "const {" + strings.ReplaceAll(names, " as ", ": ") + "} = pkg;\n"
	}
	return message
}
