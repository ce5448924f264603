package cjs

import (
	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/fault"
	"github.com/cjs/cjs/internal/moduleapi"
)

// A Module is one file, or one module written in Go, in one runtime. It is for the
// goroutine that uses its [Loader].
type Module struct {
	loader *Loader
	state  *moduleapi.Module // nil where a script has left out a parent

	// A Module is a handle on that state, for one caller.
	load     *load // that the caller is a step of, or nil
	patches  moduleapi.Patches
	fromHost bool
}

// module returns a handle for the loader's own use.
func (l *Loader) module(state *moduleapi.Module, load *load) *Module {
	return &Module{loader: l, state: state, load: load, patches: l.api}
}

// newModule returns the module that a load is about to fill.
func (l *Loader) newModule(filename string, parent *moduleapi.Module, load *load) *Module {
	load.record = l.files.startLoading(filename)
	switch {
	case load.options.IsMain:
		if load.module = l.api.NewMain(filename); l.platform != nil {
			l.platform.Starting(filename)
		}
	case load.imported:
		load.module = l.api.NewImported(filename)
	default:
		load.module = l.api.NewModule(filename, parent)
	}
	return l.module(load.module, load)
}

// callHost runs a module or a handler that the host wrote.
func (m *Module) callHost(fill func(*Module) error) error {
	handle := m.loader.module(m.state, m.load)
	handle.fromHost = true
	return m.loader.contain(func() error { return fill(handle) })
}

// guarded enters the guard for the host, and takes a step there with the loader's own handle.
func guarded[T any](m *Module, load *load, step func(*Module) (T, error)) (result T, err error) {
	own := m.loader.module(m.state, load) // a closure over m would put every handle on the heap
	err = m.loader.Do(m.loader.Context(), func() (err error) {
		result, err = step(own)
		return err
	})
	return unlessFailed(result, err)
}

// Loader returns the Loader that m belongs to.
func (m *Module) Loader() *Loader { return m.loader }

// Filename returns the real path of m's file, or "" for a module written in Go.
func (m *Module) Filename() string { return m.state.Filename() }

// Exports returns module.exports, which starts as an empty object.
func (m *Module) Exports() goja.Value { return m.state.Exports() }

// SetExports replaces module.exports.
func (m *Module) SetExports(exports goja.Value) { m.state.SetExports(exports) }

// Source returns the bytes of m's file as they are stored. The Registry keeps them for other runtimes.
func (m *Module) Source() ([]byte, error) {
	return guarded(m, m.load, func(m *Module) ([]byte, error) {
		if m.Filename() == "" {
			return nil, fault.New(fault.Error, "ERR_INVALID_STATE", "The module %q has no file", m.state.ID())
		}
		content, err := m.readFile(m.Filename())
		if err != nil {
			return nil, err
		}
		return []byte(content.Raw), nil
	})
}
