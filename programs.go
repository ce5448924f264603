package cjs

import (
	"context"
	"crypto/sha256"
	"errors"
	"strings"

	"github.com/cjs/cjs/internal/fault"
	"github.com/cjs/cjs/internal/jsoncheck"
	"github.com/cjs/cjs/internal/seam"
	"github.com/cjs/cjs/internal/syntax"
)

// isFileContent reports whether text is what was read for filename. Anything else is a script's
// own making, and stays out of the shared cache.
func (l *Loader) isFileContent(text, filename string) bool {
	rec := l.findRecord(filename)
	return rec != nil && rec.source != nil && rec.source.text == text
}

// programKey is all that a program depends on.
type programKey struct {
	filename string
	format   seam.Format
	digest   digest // of the text
}

type digest [sha256.Size]byte

func (l *Loader) compile(key seam.Source, shared bool) (*seam.Unit, error) {
	if !shared {
		return l.registry.build(key, l.registry.syntaxOptions())
	}
	var sum digest
	if rec := l.findRecord(key.Filename); rec != nil && rec.source != nil && rec.source.text == key.Text {
		sum = rec.source.digest
	} else {
		sum = sha256.Sum256([]byte(key.Text))
	}
	compiled, fresh, err := l.registry.compile(l.Context(), key, sum)
	if fresh && err == nil {
		l.prefetch(key.Filename, compiled)
	}
	return compiled, err
}

// programBytesPerSourceByte is about what real packages' programs take, with their source.
const programBytesPerSourceByte = 8

// compile also reports whether it was this call that compiled the source.
func (r *Registry) compile(ctx context.Context, source seam.Source, sum digest) (compiled *seam.Unit, fresh bool, err error) {
	key := programKey{source.Filename, source.Format, sum}
	if compiled, ok := r.programs.Get(key); ok {
		r.hits.Add(1)
		return compiled, false, nil
	}
	compiled, err = r.programs.Do(ctx, key, func() (*seam.Unit, int64, error) {
		r.compiles.Add(1)
		fresh = true
		compiled, err := r.build(source, r.syntaxOptions())
		return compiled, int64(len(source.Filename) + programBytesPerSourceByte*len(source.Text)), err
	})
	return compiled, fresh, err
}

func (r *Registry) syntaxOptions() syntax.Options {
	return syntax.Options{MaxDepth: r.limits.SyntaxDepth}
}

// formatNames stands for the scan of a CommonJS file for the names that it exports.
const formatNames seam.Format = "names"

// build compiles a source.
func (r *Registry) build(key seam.Source, options syntax.Options) (*seam.Unit, error) {
	plain, typed := key.Format.Untyped()
	switch {
	case key.Format == seam.JSON:
		return r.buildJSON(key, options)
	case key.Format == seam.GlobalScript:
		program, err := syntax.CompileShared(key.Filename, key.Text, options)
		if r.mayLower(err) {
			return r.engine.Compile(key, options)
		}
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
	if r.mayLower(err) {
		return r.engine.Compile(key, options)
	}
	if failure, ok := errors.AsType[*fault.Fault](err); ok && failure.Class == fault.SyntaxError {
		failure.Hint = func() string { return syntaxHint(failure) }
	}
	return &seam.Unit{Script: script}, err
}

// buildObserved shows observe the tree, so the result is not for sharing. observe may be nil.
func (r *Registry) buildObserved(source seam.Source, observe func(*syntax.Tree)) (*seam.Unit, error) {
	options := r.syntaxOptions()
	options.Observe = observe
	return r.build(source, options)
}

// mayLower reports whether goja may have failed on syntax that the esm package handles.
func (r *Registry) mayLower(err error) bool {
	return r.engine != nil && isSyntaxFault(err) && !errors.Is(err, syntax.ErrInvalidRegExp)
}

func isSyntaxFault(err error) bool {
	failure, ok := causeOf[*fault.Fault](err)
	return ok && failure.Class == fault.SyntaxError
}

// buildJSON checks that a text is safe to parse. A small one is also compiled as a literal,
// which each runtime evaluates several times as fast as it would parse the text.
func (r *Registry) buildJSON(key seam.Source, options syntax.Options) (*seam.Unit, error) {
	if failure := jsoncheck.Check(key.Filename, key.Text, r.limits.JSONDepth); failure != nil {
		if failure.Code == "" {
			failure.Message = key.Filename + ": " + failure.Message
		}
		return nil, failure
	}
	compiled := &seam.Unit{}
	// In a literal, the key __proto__ would set the prototype, however it is escaped.
	const small = 16 << 10
	if len(key.Text) <= small && !strings.Contains(key.Text, "__proto__") && !strings.Contains(key.Text, `\u`) {
		compiled.Literal, _ = syntax.CompileProgram(key.Filename, "("+key.Text+")", syntax.Options{MaxDepth: options.MaxDepth})
	}
	return compiled, nil
}
