// Package lower compiles what goja cannot take as it stands: ES modules, import(), TypeScript and newer syntax.
//
// Import and export statements are blanked out of the text and using is overwritten, which keeps
// every other position. The rest is done on goja's syntax tree, to those constructs alone.
package lower

import (
	"errors"

	"github.com/cjs/cjs/esm/internal/lex"
	"github.com/cjs/cjs/internal/fault"
	"github.com/cjs/cjs/internal/fileurl"
	"github.com/cjs/cjs/internal/seam"
	"github.com/cjs/cjs/internal/syntax"
)

// job is one attempt to compile a file.
type job struct {
	source    seam.Source
	format    seam.Format // without TypeScript
	options   syntax.Options
	bundler   bool
	parentURL string // of a global script

	text   string // the source, or its JavaScript
	tokens lex.Tokens
	origin func(offset int) int // from text to the source; nil if they are the same
}

// Compile compiles a source in any format.
func Compile(source seam.Source, options syntax.Options, bundler bool) (*seam.Unit, error) {
	if source.Format == seam.GlobalScript {
		program, err := syntax.Share(func() (*syntax.Tree, error) { return Script(source, fileurl.FromPath(source.Filename), options) })
		return &seam.Unit{Program: program, Lowered: true}, err
	}
	format, typed := source.Format.Untyped()
	j := &job{source: source, format: format, options: options, bundler: bundler, text: source.Text, tokens: lex.Scan(source.Text)}
	if typed {
		if err := j.stripTypes(); err != nil {
			return nil, err
		}
		return j.compile()
	}
	unit, err := j.compile()
	if !isSyntaxError(err) || !bundler || !j.hasDecorators() {
		return unit, err
	}
	if err := j.transform(false); err != nil {
		return nil, err
	}
	return j.compile()
}

func (j *job) hasDecorators() bool {
	for i, t := range j.tokens {
		if t.Text == "@" || t.Text == "accessor" && j.tokens.Match(i+1, "NAME") {
			return true
		}
	}
	return false
}

// Script lowers a global script, whose import() resolves from parentURL.
func Script(source seam.Source, parentURL string, options syntax.Options) (*syntax.Tree, error) {
	j := &job{source: source, format: seam.GlobalScript, options: options, parentURL: parentURL, text: source.Text, tokens: lex.Scan(source.Text)}
	found, err := j.findStatements()
	if err != nil {
		return nil, err
	}
	if found.firstModuleSyntax >= 0 {
		return nil, j.syntaxError(found.firstModuleSyntax, "Cannot use import or export outside a module")
	}
	tree, err := syntax.ParseProgram(source.Filename, string(found.edited), options)
	if err != nil {
		return nil, j.inSource(err)
	}
	if err := j.lowerImports(tree, found); err != nil {
		return nil, err
	}
	tree.SetSource(source.Text)
	return tree, j.lowerSyntax(tree, found)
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
		module, moduleErr := j.compileModule(found)
		if moduleErr == nil || found.awaits && offsetOf(moduleErr) > offsetOf(err) {
			return module, moduleErr
		}
	}
	return unit, err
}

func (j *job) compileCommonJS(found *statements) (*seam.Unit, error) {
	tree, err := syntax.Parse(j.source.Filename, string(found.edited), j.options, syntax.WrapperParameters()...)
	if err != nil {
		return nil, j.inSource(err)
	}
	if err := j.lowerImports(tree, found); err != nil {
		return nil, err
	}
	script, err := j.finish(tree, found)
	return &seam.Unit{Script: script, Lowered: true}, err
}

func (j *job) lowerImports(tree *syntax.Tree, found *statements) error {
	expressions := newExpressions(j, tree, found)
	if !expressions.edited {
		return nil
	}
	if err := tree.Walk(syntax.Visitor{Enter: expressions.enter, Replace: expressions.replace}); err != nil {
		return err
	}
	return expressions.verify()
}

// finish lowers the newer syntax, points the tree at the source, and compiles it.
func (j *job) finish(tree *syntax.Tree, found *statements) (*syntax.Script, error) {
	if err := j.lowerSyntax(tree, found); err != nil {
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

func offsetOf(err error) int {
	if failure, ok := errors.AsType[*fault.Fault](err); ok {
		return failure.Place.Offset
	}
	return 0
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
