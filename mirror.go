package cjs

import (
	"sort"

	"github.com/dop251/goja"
)

// mirror is the loader as scripts see it: require('module'), require.cache and whole module
// objects. Most programs never look, so it is built when the first file that might is run.
// Until then the Loader's own tables count; from then on these objects do.
type mirror struct {
	*Loader
	constructor *goja.Object
	prototype   *goja.Object
	parentKey   *goja.Symbol

	// originals holds the loader's own functions, to tell when a script has replaced one.
	originals map[string]goja.Value
	handlers  map[goja.Value]extensionHandler
	hooks     []*hook // oldest first
	hooked    map[string]*hookedResolution
}

// reflect returns the mirror, building it if need be.
func (l *Loader) reflect() *mirror {
	if l.mirror != nil {
		return l.mirror
	}
	var loaded []*Module
	names := map[*Module]string{}
	for filename, rec := range l.records {
		if rec.module != nil {
			loaded, names[rec.module] = append(loaded, rec.module), filename
		}
	}
	sort.Slice(loaded, func(i, j int) bool { return loaded[i].record.order < loaded[j].record.order })

	l.mirror = &mirror{Loader: l, parentKey: goja.NewSymbol("parent"), originals: map[string]goja.Value{}, handlers: map[goja.Value]extensionHandler{}}
	l.mirror.buildConstructor()
	for _, m := range loaded {
		l.cache(names[m], m)
	}
	for _, m := range loaded {
		m.record.module = nil
	}
	return l.mirror
}

// reflected returns m's whole object. There must be a mirror.
func (m *Module) reflected() *goja.Object {
	if m.whole {
		return m.object
	}
	l := m.loader
	exports, deleted := m.Exports(), m.object != nil && m.object.Get("exports") == nil
	if m.object == nil {
		m.object = l.vm.CreateObject(l.mirror.prototype)
	} else {
		// Node's key order has exports third.
		must(m.object.Delete("exports"))
		must(m.object.SetPrototype(l.mirror.prototype))
	}
	m.whole, m.exports = true, nil
	parent := goja.Null()
	if m.parent != nil {
		parent = m.parent.reflected()
	}
	l.mirror.initialize(m.object, l.vm.ToValue(m.id), m.dir, exports, parent)
	if m.filename != "" {
		must(m.object.Set("filename", m.filename))
	}
	if m.filename != "" || m.record == nil {
		must(m.object.Set("paths", newStringArray(l.vm, nodeModulePaths(m.dir))))
	}
	must(m.object.Set("loaded", m.loaded))
	if deleted {
		must(m.object.Delete("exports"))
	}
	children := make([]any, len(m.adopted))
	for i, child := range m.adopted {
		children[i] = child.reflected()
	}
	m.adopted = nil
	must(m.object.Set("children", l.vm.NewArray(children...)))
	return m.object
}

func (r *mirror) initialize(object *goja.Object, id goja.Value, dir string, exports, parent goja.Value) {
	must(object.Set("id", id))
	must(object.Set("path", dir))
	must(object.Set("exports", exports))
	must(object.Set("filename", goja.Null()))
	must(object.Set("loaded", false))
	must(object.Set("children", r.vm.NewArray()))
	must(object.DefineDataPropertySymbol(r.parentKey, parent, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_FALSE))
}

// moduleOf views any object as a module, as Node does. It returns nil for other values.
func (l *Loader) moduleOf(v goja.Value) *Module {
	if object, ok := v.(*goja.Object); ok {
		return &Module{loader: l, object: object, whole: true}
	}
	return nil
}

// scriptValue is the inverse of moduleOf.
func (m *Module) scriptValue() goja.Value {
	if m == nil {
		return goja.Null()
	}
	return m.reflected()
}

func (r *mirror) cache() *goja.Object { return property(r.constructor, "_cache").ToObject(r.vm) }

func (r *mirror) extensions() *goja.Object {
	return property(r.constructor, "_extensions").ToObject(r.vm)
}

func (r *mirror) mainValue() goja.Value {
	if r.main == nil {
		return goja.Undefined()
	}
	return r.main.reflected()
}

// newRequire returns m's require function with its properties.
func (r *mirror) newRequire(m *Module) *goja.Object {
	require := m.newRequire()
	must(require.DefineDataProperty("length", r.vm.ToValue(1), goja.FLAG_FALSE, goja.FLAG_TRUE, goja.FLAG_FALSE))
	must(require.Set("resolve", m.newResolve()))
	must(require.Set("main", r.mainValue()))
	must(require.Set("extensions", r.extensions()))
	must(require.Set("cache", r.cache()))
	return require
}

func (m *Module) newResolve() *goja.Object {
	l := m.loader
	resolve := newFunction(l.vm, "resolve", func(call goja.FunctionCall) goja.Value {
		filename, err := m.resolveFilename(l.mustBeString(call.Argument(0), "request"), resolveOptions{value: call.Argument(1)})
		return l.valueOrThrow(l.vm.ToValue(filename), err)
	})
	must(resolve.Set("paths", newFunction(l.vm, "paths", func(call goja.FunctionCall) goja.Value {
		request := l.mustBeString(call.Argument(0), "request")
		if _, ok := l.builtinName(request); ok {
			return goja.Null()
		}
		return newStringArray(l.vm, l.mirror.callLookupPaths(request, m))
	})))
	return resolve
}

// newGlobalRequire returns the host's require, whose properties build the mirror when they are read.
func (l *Loader) newGlobalRequire() *goja.Object {
	require := l.root.newRequire()
	lazily := func(name string, get func(*mirror) goja.Value) {
		getter := l.vm.ToValue(func(goja.FunctionCall) goja.Value { return get(l.reflect()) })
		must(require.DefineAccessorProperty(name, getter, nil, goja.FLAG_TRUE, goja.FLAG_TRUE))
	}
	var resolve goja.Value
	lazily("resolve", func(*mirror) goja.Value {
		if resolve == nil {
			resolve = l.root.newResolve()
		}
		return resolve
	})
	lazily("main", (*mirror).mainValue)
	lazily("extensions", func(r *mirror) goja.Value { return r.extensions() })
	lazily("cache", func(r *mirror) goja.Value { return r.cache() })
	return require
}

func (l *Loader) mustBeString(v goja.Value, name string) string {
	text, err := stringArgument(v, name)
	if err != nil {
		l.Throw(err)
	}
	return text
}
