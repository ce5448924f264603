package moduleapi

import (
	"slices"
	"strconv"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/gojafields"
	"github.com/cjs/cjs/internal/jsvalue"
)

// Adopt adds child to module.children, unless it is there.
func (m *Module) Adopt(child *Module) {
	if m != nil && m.indexOf(child) < 0 {
		m.addChild(child)
	}
}

// Disown removes child from module.children.
func (m *Module) Disown(child *Module) {
	if m == nil {
		return
	}
	switch i := m.indexOf(child); {
	case i < 0:
	case !m.childrenSeen:
		m.children = slices.Delete(m.children, i, i+1)
	default:
		children, length := m.childrenArray()
		for ; i < length-1; i++ {
			next := children.GetIdx(int64(i + 1))
			if next == nil {
				break // a hole, so the length may be any number
			}
			jsvalue.Must(children.Set(strconv.Itoa(i), next))
		}
		jsvalue.Must(children.Set("length", i))
	}
}

func (m *Module) addChild(child *Module) {
	if m == nil {
		return
	}
	if !m.childrenSeen {
		m.children = append(m.children, child)
	} else if children, length := m.childrenArray(); children != nil {
		jsvalue.Must(children.Set(strconv.Itoa(length), child.Object()))
	}
}

func (m *Module) indexOf(child *Module) int {
	if !m.childrenSeen {
		return slices.IndexFunc(m.children, child.Is)
	}
	children, length := m.childrenArray()
	for i := range length {
		if element := children.GetIdx(int64(i)); element == nil {
			break // a hole, so the length may be any number
		} else if child.object != nil && element == goja.Value(child.object) {
			return i
		}
	}
	return -1
}

func (m *Module) showChildren() goja.Value {
	children := make([]goja.Value, len(m.children))
	for i, child := range m.children {
		children[i] = child.Object()
	}
	m.children, m.childrenSeen = nil, true
	return gojafields.NewArray(m.api.vm, children)
}

// childrenArray returns nil if a script has made module.children something else.
func (m *Module) childrenArray() (children *goja.Object, length int) {
	if children, ok := m.object.Get("children").(*goja.Object); ok && jsvalue.IsArray(children) {
		return children, int(children.Get("length").ToInteger())
	}
	return nil, 0
}
