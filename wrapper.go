package cjs

import (
	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/seam"
	"github.com/cjs/cjs/internal/syntax"
)

// Compile runs source as m's body, in the function (exports, require, module, __filename,
// __dirname) with this set to exports, and returns what that returns. The compiled program
// is shared with other runtimes. It is Node's module._compile.
func (m *Module) Compile(source, filename string) (goja.Value, error) {
	return m.loader.produce(m.loader.Context(), func() (goja.Value, error) {
		return m.compile(seam.Source{Filename: filename, Text: source}, true)
	})
}

func (m *Module) compile(key seam.Source, shared bool) (goja.Value, error) {
	l := m.loader
	l.admitted = ""
	if l.mirror != nil && (key.Format == "" || key.Format == seam.CommonJS) && l.mirror.wrapperEdited() {
		if body, err := l.mirror.compileWrapped(key); err == nil {
			return m.run(body, syntax.Uses{Reflection: true, Paths: true}, key.Filename)
		} else if l.registry.engine == nil || !isSyntaxFault(err) {
			return nil, err
		}
	}
	compiled, err := l.compile(key, shared)
	if err != nil {
		return nil, err
	}
	return m.start(key, compiled)
}

func (m *Module) start(key seam.Source, compiled *seam.Unit) (goja.Value, error) {
	l := m.loader
	if compiled.Module != nil {
		return goja.Undefined(), m.runESModule(key.Filename, &seam.Loaded{Source: key, Unit: compiled})
	}
	body, err := compiled.Script.Function(l.vm, func(helper string) goja.Value {
		return l.needLinker().Helper(helper, l.urlOf(key.Filename))
	})
	if err != nil {
		return nil, err
	}
	return m.run(body, compiled.Script.Uses, key.Filename)
}

// run builds only the arguments that the file can tell from undefined.
func (m *Module) run(body goja.Callable, uses syntax.Uses, filename string) (goja.Value, error) {
	l := m.loader
	require, module, file, dir := goja.Undefined(), goja.Undefined(), goja.Undefined(), goja.Undefined()
	if uses.Paths {
		file, dir = l.vm.ToValue(filename), l.vm.ToValue(dirOf(filename))
	}
	switch {
	case uses.Reflection:
		require, module = l.reflect().newRequire(m), m.reflected()
	case uses.Module:
		module = m.value()
	}
	exports := m.Exports()
	switch {
	case uses.Numbered:
		require, number := m.numberedRequire()
		return body(exports, exports, require, module, file, dir, number)
	case uses.Require && !uses.Reflection:
		require = m.newRequire()
	}
	return body(exports, exports, require, module, file, dir)
}

// numberedRequire returns the runtime's one require for files that say who they are, and m's number.
// Making a function for each module would be a tenth of a warm load.
func (m *Module) numberedRequire() (require, number goja.Value) {
	l := m.loader
	// Only a file's first load is numbered, so that reloading does not grow the list.
	if m.record == nil || m.record.numbered {
		return l.newNumberedRequire(func(goja.Value) *Module { return m }), goja.Undefined()
	}
	if l.sharedRequire == nil {
		l.sharedRequire = l.newNumberedRequire(func(number goja.Value) *Module { return l.numbered[number.ToInteger()] })
	}
	m.record.numbered, l.numbered = true, append(l.numbered, m)
	return l.sharedRequire, l.vm.ToValue(len(l.numbered) - 1)
}

func (l *Loader) newNumberedRequire(caller func(number goja.Value) *Module) goja.Value {
	return newFunction(l.vm, "require", func(call goja.FunctionCall) goja.Value {
		return l.valueOrThrow(caller(call.Argument(0)).callRequire(call.Argument(1)))
	})
}

// newRequire returns m's require function, without properties.
func (m *Module) newRequire() *goja.Object {
	return newFunction(m.loader.vm, "require", func(call goja.FunctionCall) goja.Value {
		return m.loader.valueOrThrow(m.callRequire(call.Argument(0)))
	})
}
