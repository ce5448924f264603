package cjs

import (
	"context"
	"errors"

	"github.com/cjs/cjs/internal/fault"
	"github.com/cjs/cjs/internal/jsoncheck"
	"github.com/cjs/cjs/internal/seam"
	"github.com/cjs/cjs/internal/syntax"
)

// isFileContent reports whether text is what was read for filename. Anything else is a script's
// own making, and stays out of the shared cache.
func (l *Loader) isFileContent(text, filename string) bool {
	rec := l.records[filename]
	return rec != nil && rec.source != nil && rec.source.text == text
}

func (l *Loader) compile(key seam.Source, shared bool) (*seam.Unit, error) {
	if !shared {
		return l.registry.build(key, l.registry.syntaxOptions())
	}
	return l.registry.compile(l.Context(), key)
}

// programBytesPerSourceByte is about what real packages' programs take, with their source.
const programBytesPerSourceByte = 8

func (r *Registry) compile(ctx context.Context, key seam.Source) (*seam.Unit, error) {
	if compiled, ok := r.programs.Get(key); ok {
		r.hits.Add(1)
		return compiled, nil
	}
	return r.programs.Do(ctx, key, func() (*seam.Unit, int64, error) {
		r.compiles.Add(1)
		compiled, err := r.build(key, r.syntaxOptions())
		return compiled, int64(len(key.Filename) + programBytesPerSourceByte*len(key.Text)), err
	})
}

func (r *Registry) syntaxOptions() syntax.Options {
	return syntax.Options{MaxDepth: r.limits.SyntaxDepth}
}

// formatNames stands for the scan of a CommonJS file for the names that it exports.
const formatNames seam.Format = "names"

// build compiles a source. For JSON the result is empty, and says only that the text is safe to parse.
func (r *Registry) build(key seam.Source, options syntax.Options) (*seam.Unit, error) {
	plain, typed := key.Format.Untyped()
	switch {
	case key.Format == seam.JSON:
		return &seam.Unit{}, r.checkJSON(key)
	case key.Format == formatScript:
		program, err := syntax.CompileShared(key.Filename, key.Text, options)
		return &seam.Unit{Program: program}, err
	case r.engine == nil && plain == seam.ESModule:
		return nil, refuseESModule(key.Filename)
	case r.engine != nil && key.Format == formatNames:
		names, reexports := r.engine.ScanExports(key.Text)
		return &seam.Unit{Names: names, Reexports: reexports}, nil
	case r.engine != nil && (typed || plain == seam.ESModule):
		return r.engine.Compile(key, options)
	}
	script, err := syntax.CompileFunction(key.Filename, key.Text, options, syntax.WrapperParameters()...)
	if r.engine != nil && (isSyntaxFault(err) || err == nil && script.Uses.NewerRegExp) {
		return r.engine.Compile(key, options)
	}
	if failure, ok := errors.AsType[*fault.Fault](err); ok && failure.Class == fault.SyntaxError {
		failure.Hint = func() string { return syntaxHint(failure) }
	}
	return &seam.Unit{Script: script}, err
}

func isSyntaxFault(err error) bool {
	failure, ok := causeOf[*fault.Fault](err)
	return ok && failure.Class == fault.SyntaxError
}

func (r *Registry) checkJSON(key seam.Source) error {
	failure := jsoncheck.Check(key.Filename, key.Text, r.limits.JSONDepth)
	if failure == nil {
		return nil
	}
	if failure.Code == "" {
		failure.Message = key.Filename + ": " + failure.Message
	}
	return failure
}
