// Package lower compiles what goja cannot take as it stands: ES modules, import(), TypeScript and newer syntax.
//
// Import and export statements are blanked out of the text, which keeps every other position,
// and the rest is done on goja's syntax tree. Only what is still beyond goja goes through
// esbuild, which renames variables and reprints functions.
package lower

import (
	"errors"

	"github.com/cjs/cjs/esm/internal/lex"
	"github.com/cjs/cjs/internal/fault"
	"github.com/cjs/cjs/internal/seam"
	"github.com/cjs/cjs/internal/syntax"
)

// job is one attempt to compile a file.
type job struct {
	source  seam.Source
	format  seam.Format // without TypeScript
	options syntax.Options
	bundler bool

	text          string // the source, or what esbuild made of it
	tokens        lex.Tokens
	origin        func(offset int) int // from text to the source; nil if they are the same
	ownGenerators bool                 // esbuild's helpers for async generators can be told by name
}

// Compile compiles a source in any format.
func Compile(source seam.Source, options syntax.Options, bundler bool) (*seam.Unit, error) {
	format, typed := source.Format.Untyped()
	j := &job{source: source, format: format, options: options, bundler: bundler, text: source.Text, tokens: lex.Scan(source.Text)}
	if !typed {
		if unit, err := j.compile(); !isSyntaxError(err) || errors.Is(err, syntax.ErrInvalidRegExp) {
			return unit, err
		}
	}
	if err := j.transform(typed); err != nil {
		return nil, err
	}
	return j.compile()
}

func (j *job) compile() (*seam.Unit, error) {
	found, err := j.findStatements()
	switch {
	case err != nil:
		return nil, err
	case j.format == seam.ESModule, j.format == "" && found.firstModuleSyntax >= 0:
		return j.compileModule(found)
	case found.firstModuleSyntax >= 0:
		return nil, j.syntaxError(found.firstModuleSyntax, "Cannot use import or export outside a module").
			Hinting(`The file is CommonJS by its extension, or because its package.json says "type": "commonjs".`)
	}
	unit, err := j.compileCommonJS(found)
	if j.format == "" && isSyntaxError(err) {
		// A top-level await, or `const require`, also marks an ES module.
		if module, moduleErr := j.compileModule(found); moduleErr == nil {
			return module, nil
		}
	}
	return unit, err
}

func (j *job) compileCommonJS(found *statements) (*seam.Unit, error) {
	tree, err := syntax.Parse(j.source.Filename, string(found.edited), j.options, syntax.WrapperParameters()...)
	if err != nil {
		return nil, j.inSource(err)
	}
	expressions := newExpressions(j, tree, found)
	if err := tree.Walk(syntax.Visitor{Enter: expressions.enter, Replace: expressions.replace}); err != nil {
		return nil, err
	}
	if err := expressions.verify(); err != nil {
		return nil, err
	}
	script, err := j.finish(tree)
	return &seam.Unit{Script: script, Lowered: true}, err
}

// finish points the tree at the source, and compiles it.
func (j *job) finish(tree *syntax.Tree) (*syntax.Script, error) {
	if err := j.replaceGeneratorHelpers(tree); err != nil {
		return nil, err
	}
	if j.origin == nil {
		tree.SetSource(j.source.Text)
	} else if err := tree.Relocate(j.source.Text, j.origin); err != nil {
		return nil, err
	}
	return tree.Compile()
}

func isSyntaxError(err error) bool {
	failure, ok := errors.AsType[*fault.Fault](err)
	return ok && failure.Class == fault.SyntaxError
}

func (j *job) sourceOffset(offset int) int {
	if j.origin == nil {
		return offset
	}
	return j.origin(offset)
}

func (j *job) syntaxError(offset int, format string, args ...any) *fault.Fault {
	return fault.New(fault.SyntaxError, "", format, args...).At(j.source.Place(j.sourceOffset(offset)))
}

// inSource moves a parser's error from the text to the source.
func (j *job) inSource(err error) error {
	if failure, ok := errors.AsType[*fault.Fault](err); ok && failure.Place.Line > 0 {
		failure.Place = j.source.Place(j.sourceOffset(failure.Place.Offset))
	}
	return err
}
