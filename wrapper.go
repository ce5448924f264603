package cjs

import (
	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/files"
	"github.com/cjs/cjs/internal/seam"
	"github.com/cjs/cjs/internal/syntax"
)

// Compile runs source as m's body, in the function
//
//	function (exports, require, module, __filename, __dirname) { source }
//
// with this set to exports, and returns what that returns. The compiled program
// is shared with other runtimes. It is Node's module._compile.
func (m *Module) Compile(source, filename string) (goja.Value, error) {
	if m.fromHost {
		return guarded(m, &load{hostSource: true}, func(m *Module) (goja.Value, error) { return m.Compile(source, filename) })
	}
	l, file := m.loader, seam.Source{Filename: filename, Text: source, Format: m.load.format}
	if result, replaced, err := m.patches.Compile(m.state, file); replaced {
		return result, err
	}

	// The file is parsed as it stands and its syntax tree is put in the function, so no text can break out.
	program, err := m.program(file)
	if err != nil {
		return nil, err
	}
	if program.Module != nil {
		return goja.Undefined(), m.runESModule(filename, &seam.Loaded{Source: file, Unit: program})
	}
	wrapper, err := program.Script.Function(l.vm, l.helpersFor(filename))
	if err != nil {
		return nil, err
	}
	require, module := m.requireAndModule(program.Script.Uses)
	exports := m.Exports()
	name, dir := goja.Undefined(), goja.Undefined()
	if program.Script.Uses.Paths {
		name, dir = l.vm.ToValue(filename), l.vm.ToValue(files.DirOf(filename))
	}
	return wrapper(exports, exports, require, module, name, dir)
}

// requireAndModule builds only as much of the two as the file can tell from the whole.
func (m *Module) requireAndModule(uses syntax.Uses) (require, module goja.Value) {
	api := m.loader.api
	if uses.Reflection {
		return api.WholeRequire(m.state), m.state.Object()
	}
	require, module = goja.Undefined(), goja.Undefined()
	if uses.Require {
		require = api.BareRequire(m.state)
	}
	if uses.Module {
		module = m.state.Plain()
	}
	return require, module
}
