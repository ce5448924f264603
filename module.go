package cjs

import (
	"cmp"
	"path"
	"slices"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/fault"
	"github.com/cjs/cjs/internal/files"
)

// hostName names the module that makes the host's requests. It is a real parent because
// many packages take a missing one to mean that they were run as a command.
const hostName = "[host]"

// A Module is one file, or one module written in Go, in one runtime. It is for the
// goroutine that uses its [Loader].
type Module struct {
	loader *Loader
	record *record // nil for a script's own object

	id, filename, dir string
	parent            *Module
	adopted           []*Module // module.children, until there is a whole object
	loaded            bool

	// A module's object is built in stages, as far as scripts can tell the difference:
	// none at first, then one with only exports, and at last Node's whole object.
	// From then on it is the object that counts, since scripts may edit it.
	exports goja.Value
	object  *goja.Object
	whole   bool
}

func (l *Loader) newModule(filename string, parent *Module, isMain bool) *Module {
	l.loads++
	rec := l.recordOf(filename)
	rec.order, rec.lent = l.loads, false
	if !rec.imported { // or else these are a live ES module's
		rec.needs = nil
	}
	m := &Module{loader: l, record: rec, id: filename, dir: dirOf(filename), parent: parent, exports: l.vm.NewObject()}
	if isMain {
		m.id, m.parent, l.main = ".", nil, m
		if l.platform != nil {
			l.platform.Starting(filename)
		}
	}
	if m.parent != nil && l.mirror == nil {
		m.parent.adopted = append(m.parent.adopted, m) // a new child needs no search
	} else {
		m.parent.adopt(m)
	}
	return m
}

// dirOf is path.Dir without the cleaning, which a resolved name does not need.
func dirOf(filename string) string {
	if dir, _ := path.Split(filename); len(dir) > 1 {
		return dir[:len(dir)-1]
	}
	return path.Dir(filename)
}

// Loader returns the Loader that m belongs to.
func (m *Module) Loader() *Loader { return m.loader }

// Filename returns the real path of m's file, or "" for a module written in Go.
func (m *Module) Filename() string {
	if m.whole {
		return stringOr(m.object.Get("filename"), "")
	}
	return m.filename
}

// Exports returns module.exports, which starts as an empty object.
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

// SetExports replaces module.exports.
func (m *Module) SetExports(exports goja.Value) {
	if m.object == nil {
		m.exports = exports
		return
	}
	// As in a sloppy script, a read-only property stays as it is.
	_ = m.object.Set("exports", exports)
}

// Source returns the bytes of m's file as they are stored. The Registry keeps them for other runtimes.
func (m *Module) Source() ([]byte, error) {
	var content *source
	err := m.loader.Do(m.loader.Context(), func() (err error) {
		if m.Filename() == "" {
			return fault.New(fault.Error, "ERR_INVALID_STATE", "The module %q has no file", m.id)
		}
		content, err = m.loader.read(m, m.Filename())
		return err
	})
	if err != nil {
		return nil, err
	}
	return []byte(content.raw), nil
}

// value returns the module object, with at least exports.
func (m *Module) value() *goja.Object {
	if m.object == nil {
		m.object = m.loader.vm.NewObject()
		must(m.object.DefineDataProperty("exports", m.exports, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_TRUE))
		m.exports = nil
	}
	return m.object
}

// place gives m its file.
func (m *Module) place(filename, dir string) error {
	if m.loader.mirror != nil {
		return m.loader.mirror.place(m, filename, dir)
	}
	m.filename, m.dir = filename, dir
	return nil
}

func (m *Module) isLoaded() bool {
	if m.whole {
		loaded := m.object.Get("loaded")
		return loaded != nil && loaded.ToBoolean()
	}
	return m.loaded
}

// markLoaded throws, as Node does, if the module has frozen itself.
func (m *Module) markLoaded() {
	if m.loaded = true; m.whole {
		must(m.object.Set("loaded", true))
	}
}

// The methods below are for a parent, which scripts can leave out: m may be nil.

func (m *Module) folder() string {
	switch {
	case m == nil:
		return ""
	case m.whole:
		return stringOr(m.object.Get("path"), "")
	}
	return m.dir
}

func (m *Module) parentModule() *Module {
	switch {
	case m == nil:
		return nil
	case m.whole:
		return m.loader.moduleOf(m.object.GetSymbol(m.loader.mirror.parentKey))
	}
	return m.parent
}

// visibleName is how errors and policies name m: "" for the host.
func (m *Module) visibleName() string {
	switch {
	case m == nil || m == m.loader.root || m.whole && m.object == m.loader.root.object:
		return ""
	case m.Filename() != "":
		return m.Filename()
	case m.whole:
		return stringOr(m.object.Get("id"), "")
	}
	return m.id
}

// requireStack lists m and those that first required it, innermost first.
func (m *Module) requireStack() []string {
	stack := []string{}
	// A script can tie parents in a loop.
	for hops := 0; m != nil && hops < m.loader.registry.limits.CallDepth; m, hops = m.parentModule(), hops+1 {
		if name := m.visibleName(); name != "" {
			stack = append(stack, name)
		}
	}
	return stack
}

// dependOn notes for Evict that m's file rests on a resolution. So does the file
// that is loading, which may have borrowed m's require.
func (m *Module) dependOn(found *resolution) {
	if m == nil || found == nil {
		return
	}
	rec := m.record
	if rec == nil {
		if filename := m.Filename(); filename != "" {
			rec = m.loader.records[files.Join(m.loader.dir, filename)]
		}
	}
	l := m.loader
	rec = cmp.Or(rec, l.loading, l.root.record)
	if rec.add(found); l.loading != nil && l.loading != rec {
		l.loading.add(found)
	}
}

// adopt adds child to m.children.
func (m *Module) adopt(child *Module) {
	if m == nil {
		return
	}
	if m.loader.mirror == nil {
		if !slices.Contains(m.adopted, child) {
			m.adopted = append(m.adopted, child)
		}
		return
	}
	if children, list := m.children(); children != nil && !slices.Contains(list, goja.Value(child.reflected())) {
		must(children.Set(indexName(len(list)), child.object))
	}
}

func (m *Module) disown(child *Module) {
	if m == nil {
		return
	}
	if m.loader.mirror == nil {
		m.adopted = slices.DeleteFunc(m.adopted, func(other *Module) bool { return other == child })
		return
	}
	children, list := m.children()
	if i := slices.Index(list, goja.Value(child.reflected())); i >= 0 {
		for ; i < len(list)-1; i++ {
			must(children.Set(indexName(i), list[i+1]))
		}
		must(children.Set("length", i))
	}
}

func (m *Module) children() (*goja.Object, []goja.Value) {
	children, ok := m.reflected().Get("children").(*goja.Object)
	if !ok || !isArray(children) {
		return nil, nil
	}
	return children, elements(children)
}
