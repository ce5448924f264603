package cjs

import (
	"maps"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/corenames"
	"github.com/cjs/cjs/internal/fault"
)

// builtinName returns the canonical name of the built-in module that this runtime has for request.
func (l *Loader) builtinName(request string) (name string, ok bool) {
	if name, core := corenames.Canonical(request); core {
		return name, name == "module" || l.modules[name] != nil || l.platform != nil
	}
	return request, l.modules[request] != nil
}

// isBuiltin also counts the core modules that nothing supplies.
func (l *Loader) isBuiltin(request string) bool {
	_, core := corenames.Canonical(request)
	return core || l.modules[request] != nil
}

func (l *Loader) builtinNames() []string {
	names := corenames.All()
	for _, name := range slices.Sorted(maps.Keys(l.modules)) {
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// unknownBuiltin is the failure for a "node:" name that nothing supplies, or nil.
func (l *Loader) unknownBuiltin(request string, parent *Module) error {
	if _, ok := l.builtinName(request); ok || !strings.HasPrefix(request, corenames.Prefix) {
		return nil
	}
	failure := fault.New(fault.Error, "ERR_UNKNOWN_BUILTIN_MODULE", "No such built-in module: %s", request)
	if name, core := corenames.Canonical(request); core {
		failure.Hint = func() string { return coreHint(name) }
	}
	return requiredBy(failure, request, parent.requireStack())
}

func (l *Loader) loadBuiltin(name string) (goja.Value, error) {
	if m := l.builtins[name]; m != nil {
		return m.Exports(), nil
	}
	load := l.modules[name]
	switch {
	case load == nil && name == "module":
		return l.reflect().constructor, nil
	case load == nil:
		return l.platform.Core(name), nil
	case l.builtins == nil:
		l.builtins = map[string]*Module{}
	}
	m := &Module{loader: l, id: name, dir: l.dir, exports: l.vm.NewObject()}
	l.builtins[name] = m
	if err := l.callGo(load, m); err != nil {
		delete(l.builtins, name)
		return nil, err
	}
	m.markLoaded()
	return m.Exports(), nil
}
