package cjs

import (
	"context"
	"errors"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/fault"
	"github.com/cjs/cjs/internal/jsoncheck"
	"github.com/cjs/cjs/internal/syntax"
)

// Compile runs source as m's body, in the function (exports, require, module, __filename,
// __dirname) with this set to exports, and returns what that returns. The compiled program
// is shared with other runtimes. It is Node's module._compile.
func (m *Module) Compile(source, filename string) (goja.Value, error) {
	return m.loader.produce(m.loader.Context(), func() (goja.Value, error) {
		return m.compile(programKey{filename: filename, source: source}, true)
	})
}

func (m *Module) compile(key programKey, shared bool) (goja.Value, error) {
	l := m.loader
	l.admitted = ""
	if l.mirror != nil && key.format != formatModule && l.mirror.wrapperEdited() {
		return l.mirror.compileWrapped(m, key)
	}
	compiled, err := l.compile(key, shared)
	if err != nil {
		return nil, err
	}
	body, err := compiled.script.Function(l.vm)
	if err != nil {
		return nil, err
	}
	return m.run(body, compiled.script.Uses, key.filename)
}

func (m *Module) run(body goja.Callable, uses syntax.Uses, filename string) (goja.Value, error) {
	l := m.loader
	if uses.LastMatch && l.platform != nil {
		l.platform.TrackMatches()
	}
	require, module := goja.Undefined(), goja.Undefined()
	if uses.Reflection {
		require, module = l.reflect().newRequire(m), m.reflected()
	}
	if uses.Require && !uses.Reflection {
		require = m.newRequire()
	}
	if uses.Module && !uses.Reflection {
		module = m.value()
	}
	exports := m.Exports()
	return body(exports, exports, require, module, l.vm.ToValue(filename), l.vm.ToValue(dirOf(filename)))
}

// newRequire returns m's require function, without properties.
func (m *Module) newRequire() *goja.Object {
	return newFunction(m.loader.vm, "require", func(call goja.FunctionCall) goja.Value {
		return m.loader.valueOrThrow(m.callRequire(call.Argument(0)))
	})
}

// programKey is all that a program depends on.
type programKey struct {
	filename, source string
	format           format
}

// unit is a compiled file. For JSON it is empty, and says only that the text is safe to parse.
type unit struct {
	script *syntax.Script
}

// isFileContent reports whether text is what was read for filename. Anything else is a script's
// own making, and stays out of the shared cache.
func (l *Loader) isFileContent(text, filename string) bool {
	rec := l.records[filename]
	return rec != nil && rec.source != nil && rec.source.text == text
}

func (l *Loader) compile(key programKey, shared bool) (*unit, error) {
	if !shared {
		return l.registry.build(key)
	}
	return l.registry.compile(l.Context(), key)
}

// programBytesPerSourceByte is about what real packages' programs take, with their source.
const programBytesPerSourceByte = 8

func (r *Registry) compile(ctx context.Context, key programKey) (*unit, error) {
	if compiled, ok := r.programs.Get(key); ok {
		r.hits.Add(1)
		return compiled, nil
	}
	return r.programs.Do(ctx, key, func() (*unit, int64, error) {
		r.compiles.Add(1)
		compiled, err := r.build(key)
		return compiled, int64(len(key.filename) + programBytesPerSourceByte*len(key.source)), err
	})
}

func (r *Registry) build(key programKey) (*unit, error) {
	switch key.format {
	case formatJSON:
		if failure := jsoncheck.Check(key.filename, key.source, r.limits.JSONDepth); failure != nil {
			if failure.Code == "" {
				failure.Message = key.filename + ": " + failure.Message
			}
			return nil, failure
		}
		return &unit{}, nil
	case formatModule:
		return nil, refuseESModule(key.filename)
	}
	script, err := syntax.CompileCommonJS(key.filename, key.source, r.limits.SyntaxDepth)
	if failure, ok := errors.AsType[*fault.Fault](err); ok && failure.Class == fault.SyntaxError {
		failure.Hint = func() string { return syntaxHint(failure) }
	}
	return &unit{script: script}, err
}
