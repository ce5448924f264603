package link

import (
	"maps"
	"slices"
	"strconv"
	"unicode/utf16"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/seam"
)

// binding is where an exported name ends up.
type binding struct {
	module    *module
	local     seam.Local // in an ES module
	name      string     // in another kind
	namespace bool
	ambiguous bool // and so no binding at all
}

type visit struct {
	module *module
	name   string
}

func (k *Linker) resolve(m *module, name string) (binding, bool) {
	return k.resolveExport(m, name, nil)
}

func (k *Linker) resolveImport(m *module, imported seam.Import, seen map[visit]bool) (binding, bool) {
	from := m.requested[imported.Request]
	if imported.Namespace {
		return binding{module: from, namespace: true}, true
	}
	return k.resolveExport(from, imported.Name, seen)
}

func (k *Linker) resolveExport(m *module, name string, seen map[visit]bool) (found binding, ok bool) {
	if m.info == nil {
		_, ok = m.offered[name]
		return binding{module: m, name: name}, ok
	}
	if local, ok := m.info.Locals[name]; ok {
		return binding{module: m, local: local}, true
	}
	imported, forwarded := m.info.Forwards[name]
	if seen[visit{m, name}] || !forwarded && (name == "default" || len(m.info.Stars) == 0) {
		return binding{}, false
	}
	if seen == nil {
		seen = map[visit]bool{}
	}
	if seen[visit{m, name}] = true; forwarded {
		return k.resolveImport(m, imported, seen)
	}
	for _, star := range m.info.Stars {
		other, otherOK := k.resolveExport(m.requested[star], name, seen)
		if other.ambiguous || ok && otherOK && other != found {
			return binding{ambiguous: true}, false
		}
		if otherOK {
			found, ok = other, true
		}
	}
	return found, ok
}

func (k *Linker) addExportedNames(names map[string]bool, m *module, seen map[*module]bool) {
	if seen[m] {
		return
	}
	seen[m] = true
	for name := range m.offered {
		names[name] = true
	}
	if m.info == nil {
		return
	}
	for name := range m.info.Locals {
		names[name] = true
	}
	for name := range m.info.Forwards {
		names[name] = true
	}
	for _, star := range m.info.Stars {
		k.addExportedNames(names, m.requested[star], seen)
	}
}

// isFinal reports whether a binding's value can no longer change.
func (b binding) isFinal() bool {
	return b.namespace || b.module.status == evaluated && b.module.failure == nil && (b.module.info == nil || b.local.Constant)
}

func (k *Linker) getter(b binding) goja.Value {
	if b.namespace || b.module.info == nil {
		return k.vm.ToValue(func(goja.FunctionCall) goja.Value { return k.read(b) })
	}
	return b.module.getters.Get(strconv.Itoa(b.local.Getter))
}

// read returns a binding's value, or throws if that is not initialised.
func (k *Linker) read(b binding) goja.Value {
	m := b.module
	switch {
	case b.namespace:
		return k.namespaceOf(m)
	case m.info != nil:
		return k.call(k.getter(b))
	case m.exports == nil:
		return goja.Undefined()
	case m.offered[b.name] != nil:
		return m.offered[b.name]
	}
	value := m.exports
	if _, commonJS := m.offered["module.exports"]; b.name != "default" && (b.name != "module.exports" || !commonJS) {
		value = k.call(k.script("runtime.js").Get("ownValue"), m.exports, k.vm.ToValue(b.name))
	}
	m.offered[b.name] = value
	return value
}

// settleImports turns imports that can no longer change into plain properties, which are much faster to read.
func (k *Linker) settleImports(m *module) error {
	for local, b := range m.bindings {
		if b.isFinal() {
			if err := k.copyImport(m, local, b); err != nil {
				return err
			}
		}
	}
	maps.DeleteFunc(m.bindings, func(_ string, b binding) bool { return !b.isFinal() || !b.module.isBuiltin() })
	if len(m.bindings) > 0 {
		m.builtinImports = m.bindings
	}
	m.bindings = nil
	return nil
}

func (k *Linker) namespaceOf(m *module) goja.Value {
	if m.namespace == nil {
		m.namespace = k.newNamespace(m, false)
	}
	return m.namespace
}

func (k *Linker) newNamespace(m *module, marked bool) goja.Value {
	names, bindings := map[string]bool{}, map[string]binding{}
	k.addExportedNames(names, m, map[*module]bool{})
	for name := range names {
		if b, ok := k.resolve(m, name); ok {
			bindings[name] = b
		}
	}
	if marked {
		marker := &module{exports: k.vm.NewObject(), offered: map[string]goja.Value{"__esModule": k.vm.ToValue(true)}}
		bindings["__esModule"] = binding{module: marker, name: "__esModule"}
	}
	return k.newNamespaceObject(slices.SortedFunc(maps.Keys(bindings), compareCodeUnits), bindings)
}

func compareCodeUnits(a, b string) int {
	return slices.Compare(utf16.Encode([]rune(a)), utf16.Encode([]rune(b)))
}

// newNamespaceObject uses a Proxy, the only way to have properties that are live and yet look like data.
func (k *Linker) newNamespaceObject(names []string, bindings map[string]binding) goja.Value {
	target := k.vm.CreateObject(nil)
	for _, name := range names {
		k.check(target.DefineDataProperty(name, goja.Undefined(), goja.FLAG_TRUE, goja.FLAG_FALSE, goja.FLAG_TRUE))
	}
	k.check(target.DefineDataPropertySymbol(goja.SymToStringTag, k.vm.ToValue("Module"), goja.FLAG_FALSE, goja.FLAG_FALSE, goja.FLAG_FALSE))
	k.call(k.script("runtime.js").Get("preventExtensions"), target)

	get := func(name string) goja.Value {
		if b, ok := bindings[name]; ok {
			return k.read(b)
		}
		return goja.Undefined()
	}
	describe := func(name string) goja.PropertyDescriptor {
		if _, ok := bindings[name]; !ok {
			return goja.PropertyDescriptor{}
		}
		return goja.PropertyDescriptor{Value: get(name), Writable: goja.FLAG_TRUE, Enumerable: goja.FLAG_TRUE, Configurable: goja.FLAG_FALSE}
	}
	return k.vm.ToValue(k.vm.NewProxy(target, &goja.ProxyTrapConfig{
		Get:                      func(_ *goja.Object, name string, _ goja.Value) goja.Value { return get(name) },
		GetOwnPropertyDescriptor: func(_ *goja.Object, name string) goja.PropertyDescriptor { return describe(name) },
		Set:                      func(*goja.Object, string, goja.Value, goja.Value) bool { return false },
		DefineProperty: func(_ *goja.Object, name string, wanted goja.PropertyDescriptor) bool {
			current := describe(name)
			return current.Value != nil && wanted.Getter == nil && wanted.Setter == nil && (wanted.Value == nil || wanted.Value.SameAs(current.Value)) &&
				wanted.Writable != goja.FLAG_FALSE && wanted.Enumerable != goja.FLAG_FALSE && wanted.Configurable != goja.FLAG_TRUE
		},
	}))
}
