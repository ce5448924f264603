package moduleapi

import (
	"path"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/files"
	"github.com/cjs/cjs/internal/gojafields"
	"github.com/cjs/cjs/internal/jsvalue"
)

// Module is the state of one module. Scripts can leave a parent out, so the methods that a parent needs take a nil Module.
//
// Its object is built in stages, as far as scripts can tell the difference: none at first, then
// one with only exports, then Node's whole object, whose children and paths come last.
type Module struct {
	api *API

	id, filename, dir string
	madeFor           string // the file that the loader made it for, or ""
	pathsFrom         string // the folder that module.paths starts in; "" until it has a file
	parent            *Module
	children          []*Module
	exports           goja.Value
	object            *goja.Object
	order             int // in require.cache

	loaded, imported               bool
	whole, childrenSeen, pathsSeen bool
}

// NewModule returns the module that is about to load a file, as the last child of parent.
func (a *API) NewModule(filename string, parent *Module) *Module {
	m := &Module{api: a, id: filename, madeFor: filename, dir: files.DirOf(filename), parent: parent, exports: a.vm.NewObject()}
	parent.addChild(m)
	return m
}

// NewMain is NewModule for require.main.
func (a *API) NewMain(filename string) *Module {
	a.Main = a.NewModule(filename, nil)
	a.Main.id = "."
	return a.Main
}

// NewImported is NewModule for a file that an ES module imports, whose parent is undefined.
func (a *API) NewImported(filename string) *Module {
	m := a.NewModule(filename, nil)
	m.imported = true
	return m
}

// NewFileless returns a module that has no file, and that asks as a file in the host's folder would.
func (a *API) NewFileless(id string) *Module {
	return &Module{api: a, id: id, dir: a.dir, pathsFrom: a.dir, exports: a.vm.NewObject()}
}

// StandIn returns a module that only makes requests for a file.
func (a *API) StandIn(filename string) *Module {
	dir := files.DirOf(filename)
	return &Module{api: a, id: filename, filename: filename, dir: dir, pathsFrom: dir}
}

// view treats any object as a module, as Node does. It returns nil for other values.
func (a *API) view(v goja.Value) *Module {
	if object, ok := v.(*goja.Object); ok {
		return &Module{api: a, object: object, whole: true, childrenSeen: true, pathsSeen: true}
	}
	return nil
}

// Is reports whether m and other are the same module.
func (m *Module) Is(other *Module) bool {
	return m == other || m != nil && other != nil && m.object != nil && m.object == other.object
}

// ID returns module.id.
func (m *Module) ID() string { return m.text("id", m.id) }

// SetID is for a module that no script has seen yet.
func (m *Module) SetID(id string) { m.id = id }

// Filename returns module.filename, or "".
func (m *Module) Filename() string { return m.text("filename", m.filename) }

// LoadedFrom is the file that the loader made m for, whatever has become of module.filename since.
func (m *Module) LoadedFrom() string {
	if m.madeFor != "" {
		return m.madeFor
	}
	return m.Filename()
}

// Dir returns module.path.
func (m *Module) Dir() string {
	if m == nil {
		return ""
	}
	return m.text("path", m.dir)
}

func (m *Module) text(name, own string) string {
	if m.whole {
		return jsvalue.StringOr(m.object.Get(name), "")
	}
	return own
}

// Exports returns module.exports.
func (m *Module) Exports() goja.Value {
	exports := m.exports
	if m.object != nil {
		exports = m.object.Get("exports")
	}
	if exports == nil {
		return goja.Undefined()
	}
	return exports
}

// SetExports replaces module.exports. As in a sloppy script, a read-only property stays as it is.
func (m *Module) SetExports(exports goja.Value) {
	if m.object == nil {
		m.exports = exports
		return
	}
	_ = m.object.Set("exports", exports)
}

// IsLoaded returns module.loaded.
func (m *Module) IsLoaded() bool {
	if m.whole {
		return jsvalue.Property(m.object, "loaded").ToBoolean()
	}
	return m.loaded
}

// MarkLoaded throws, as Node does, if the module has frozen itself.
func (m *Module) MarkLoaded() {
	if m.loaded = true; m.whole {
		jsvalue.Must(m.object.Set("loaded", true))
	}
}

// Place gives m its file, and the node_modules folders that go with that. As in Node, it keeps either if m has it.
func (m *Module) Place(filename string) {
	a, dir := m.api, path.Dir(filename)
	patched := a.constructor != nil && a.replacement(a.constructor, "_nodeModulePaths") != nil
	if !m.whole && !patched {
		m.filename, m.dir, m.pathsFrom = filename, dir, dir
		return
	}
	object := m.Object()
	if jsvalue.IsNullish(jsvalue.Property(object, "filename")) {
		m.filename = filename
		jsvalue.Must(object.Set("filename", filename))
	}
	switch {
	case !jsvalue.IsNullish(jsvalue.Property(object, "paths")):
		m.pathsSeen = true
	case patched || m.pathsSeen:
		m.pathsSeen = true
		jsvalue.Must(object.Set("paths", a.callNodeModulePaths(dir)))
	default:
		m.pathsFrom = dir
		m.definePaths()
	}
}

// Move readies m to be placed in another folder. That changes module.path, by which the loader remembers requests.
func (m *Module) Move(dir string) {
	if m.whole {
		jsvalue.Must(m.object.Set("path", dir))
		jsvalue.Must(m.object.Set("filename", goja.Null()))
		jsvalue.Must(m.object.Set("paths", goja.Undefined()))
	}
	m.filename, m.dir, m.pathsFrom = "", dir, ""
}

// Plain returns the module's object, with at least exports.
func (m *Module) Plain() *goja.Object {
	if m.object == nil {
		object := m.api.vm.NewObject()
		jsvalue.Must(object.DefineDataProperty("exports", m.Exports(), goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_TRUE))
		m.object, m.exports = object, nil
	}
	return m.object
}

// Object returns the module's whole object.
func (m *Module) Object() *goja.Object {
	a := m.api
	if a.Constructor(); m.whole { // which may have made it whole
		return m.object
	}
	exports, deleted := m.Exports(), m.object != nil && m.object.Get("exports") == nil
	if m.object == nil {
		m.object = a.vm.CreateObject(a.prototype)
	} else {
		// Node's key order has exports third.
		jsvalue.Must(m.object.Delete("exports"))
		jsvalue.Must(m.object.SetPrototype(a.prototype))
	}
	m.whole, m.exports = true, nil
	parent := m.parent.value()
	if m.imported {
		parent = goja.Undefined()
	}
	a.initialize(m.object, m.id, m.dir, exports, parent)
	if m.filename != "" {
		jsvalue.Must(m.object.Set("filename", m.filename))
	}
	jsvalue.Must(m.object.Set("loaded", m.loaded))
	gojafields.DefineLazily(m.object, "children", m.showChildren)
	if m.pathsFrom != "" {
		m.definePaths()
	}
	if deleted {
		jsvalue.Must(m.object.Delete("exports"))
	}
	return m.object
}

func (a *API) initialize(object *goja.Object, id, dir string, exports, parent goja.Value) {
	jsvalue.Must(object.Set("id", id))
	jsvalue.Must(object.Set("path", dir))
	jsvalue.Must(object.Set("exports", exports))
	jsvalue.Must(object.Set("filename", goja.Null()))
	jsvalue.Must(object.Set("loaded", false))
	jsvalue.Must(object.DefineDataPropertySymbol(a.parentKey, parent, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_FALSE))
}

func (m *Module) definePaths() {
	gojafields.DefineLazily(m.object, "paths", func() goja.Value {
		m.pathsSeen = true
		return m.api.nodeModulePaths(m.pathsFrom)
	})
}

// value is the inverse of view.
func (m *Module) value() goja.Value {
	if m == nil {
		return goja.Null()
	}
	return m.Object()
}

// Parent returns module.parent, or nil.
func (m *Module) Parent() *Module {
	if m == nil {
		return nil
	}
	if m.whole {
		if current := m.api.view(m.object.GetSymbol(m.api.parentKey)); !current.Is(m.parent) {
			return current
		}
	}
	return m.parent
}

// Name is how errors and policies name m: "" for the host.
func (m *Module) Name() string {
	switch {
	case m == nil || m.Is(m.api.Host):
		return ""
	case m.Filename() != "":
		return m.Filename()
	}
	return m.ID()
}

// RequireStack lists m and those that first required it, innermost first.
func (m *Module) RequireStack() []string {
	stack := []string{}
	// A script can tie parents in a loop.
	for hops := 0; m != nil && hops < m.api.config.CallDepth; m, hops = m.Parent(), hops+1 {
		if name := m.Name(); name != "" {
			stack = append(stack, name)
		}
	}
	return stack
}
