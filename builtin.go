package cjs

import (
	"maps"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/corenames"
	"github.com/cjs/cjs/internal/fault"
	"github.com/cjs/cjs/internal/fscache"
	"github.com/cjs/cjs/internal/jsvalue"
	"github.com/cjs/cjs/internal/moduleapi"
	"github.com/cjs/cjs/internal/seam"
)

// Define is [WithModule] for a Loader that is already in use. It holds for the requests that follow.
// It fails if this runtime has already run a Go module of that name, which scripts would go on using.
func (l *Loader) Define(name string, load func(*Module) error) error {
	if name == "" || load == nil {
		return publish(fault.New(fault.TypeError, "ERR_INVALID_ARG_VALUE", "Define needs a name and a function"))
	}
	if canonical, _ := l.builtinName(name); l.goModules[canonical] != nil {
		return publish(fault.New(fault.Error, "ERR_INVALID_STATE", "The module %q is already loaded", name))
	}
	WithModule(name, load).configure(&l.loaderConfig)
	clear(l.files.requests)
	return nil
}

// DefineGlobal sets a global variable to what load returns, and calls that only when a script first reads the variable.
// An error is thrown at that script, and the next read tries again. Like Node's globals, it is not enumerable.
func (l *Loader) DefineGlobal(name string, load func() (goja.Value, error)) error {
	global := l.vm.GlobalObject()
	settle := func(value goja.Value) goja.Value {
		// A frozen global object keeps the accessor, which still works.
		_ = global.DefineDataProperty(name, value, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_FALSE)
		return value
	}
	var loaded goja.Value
	get := jsvalue.NewFunction(l.vm, name, func(goja.FunctionCall) goja.Value {
		if loaded == nil {
			if loaded = l.valueOrThrow(load()); loaded == nil {
				loaded = goja.Undefined()
			}
		}
		return settle(loaded)
	})
	set := jsvalue.NewFunction(l.vm, name, func(call goja.FunctionCall) goja.Value { return settle(call.Argument(0)) })
	if err := global.DefineAccessorProperty(name, get, set, goja.FLAG_TRUE, goja.FLAG_FALSE); err != nil {
		return l.explain(err)
	}
	return nil
}

// builtinName returns the canonical name of the built-in module that this runtime has for request.
func (l *Loader) builtinName(request string) (name string, ok bool) {
	if name, core := corenames.Canonical(request); core {
		return name, name == "module" || l.modules[name] != nil || l.platform != nil
	}
	return request, l.modules[request] != nil
}

// isBuiltin also counts the core modules that nothing supplies.
func (c *loaderConfig) isBuiltin(request string) bool {
	_, core := corenames.Canonical(request)
	return core || c.modules[request] != nil
}

func (c *loaderConfig) builtinNames() []string {
	names := corenames.All()
	for _, name := range slices.Sorted(maps.Keys(c.modules)) {
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// checkPrefix refuses a "node:" name that nothing supplies.
func (l *Loader) checkPrefix(parent *moduleapi.Module, request string) error {
	if !strings.HasPrefix(request, corenames.Prefix) {
		return nil
	}
	if _, ok := l.builtinName(request); ok {
		return nil
	}
	failure := fault.New(fault.Error, "ERR_UNKNOWN_BUILTIN_MODULE", "No such built-in module: %s", request)
	if name, core := corenames.Canonical(request); core {
		failure = failure.Hinting(fault.CoreHint(name))
	}
	return requiredBy(failure, request, parent.RequireStack())
}

// requireBuiltin lets a load hook supply a source in place of the module.
func (m *Module) requireBuiltin(load *load) (goja.Value, error) {
	l := m.loader
	source, err := l.api.ReadBuiltin(load.found)
	if err != nil {
		return nil, err
	}
	if source == nil {
		return l.loadBuiltin(load.found.Filename)
	}
	if cached := l.api.Cached(source.Filename); cached != nil {
		return cached.Exports(), nil
	}
	load.found = &fscache.Resolution{Request: load.found.Request, Filename: source.Filename, FromScript: true}
	load.supplied = &seam.Loaded{Source: *source}
	return m.loadChild(load)
}

func (l *Loader) loadBuiltin(name string) (goja.Value, error) {
	if state := l.goModules[name]; state != nil {
		return state.Exports(), nil
	}
	fill := l.modules[name]
	switch {
	case fill == nil && name == "module":
		return l.api.Constructor(), nil
	case fill == nil:
		return l.platform.Core(name), nil
	case l.goModules == nil:
		l.goModules = map[string]*moduleapi.Module{}
	}
	state := l.api.NewFileless(name)
	l.goModules[name] = state
	if err := l.module(state, &load{}).callHost(fill); err != nil {
		delete(l.goModules, name)
		return nil, err
	}
	state.MarkLoaded()
	return state.Exports(), nil
}
