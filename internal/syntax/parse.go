// Package syntax turns a file into a program that any number of runtimes can share.
// It works on the syntax tree and never on the text, so positions and the source
// of functions stay as the author wrote them.
package syntax

import (
	"errors"
	"reflect"
	"strings"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"

	"github.com/cjs/cjs/internal/fault"
)

// Tree is a file parsed as the body of a function.
type Tree struct {
	Function *ast.FunctionLiteral
	File     *file.File
	Strict   bool

	options      Options
	helpers      []string
	templates    []template
	branchTables []branchTable
	shortcuts    shortcuts
}

// Options are the caller's say in a compilation.
type Options struct {
	MaxDepth int
	// Internal marks one of our own scripts, whose matches stay out of RegExp.$1, and which may override what is frozen.
	Internal bool
	// EditProgram, if set, may change a global script's tree before anything is made up for.
	EditProgram func(*Tree)
	// Observe, if set, is shown the tree just before it is compiled.
	Observe func(*Tree)
}

// Parse reads source as the body of a function with the given parameters.
func Parse(filename, source string, options Options, parameters ...string) (*Tree, error) {
	program, err := parseText(filename, source, options.MaxDepth)
	if err != nil {
		if stopsAtReturn(err, source) {
			return parseInside("(function(){", filename, source, options, parameters)
		}
		return nil, options.explain(err, filename, source, 0)
	}
	body := &ast.BlockStatement{LeftBrace: 1, List: program.Body, RightBrace: file.Idx(len(source) + 1)}
	return &Tree{Function: function(parameters, body, program.DeclarationList), File: program.File, options: options}, nil
}

// stopsAtReturn reports whether the parser gave up at a return, which it may take inside a function.
// If that was not the trouble, the second parse fails as the first did.
func stopsAtReturn(err error, source string) bool {
	syntax, ok := errors.AsType[*goja.CompilerSyntaxError](err)
	return ok && strings.HasPrefix(source[min(max(syntax.Offset, 0), len(source)):], "return")
}

// ParseAsync is Parse for a body that may use await.
func ParseAsync(filename, source string, options Options, parameters ...string) (*Tree, error) {
	return parseInside("(async function(){", filename, source, options, parameters)
}

// parseInside is for statements that the parser takes only inside a function.
func parseInside(header, filename, source string, options Options, parameters []string) (*Tree, error) {
	text := header + WithoutShebang(source) + "\n})"
	program, err := parseText(filename, text, options.MaxDepth)
	if err != nil {
		return nil, options.explain(err, filename, source, len(header))
	}
	var whole *ast.FunctionLiteral
	if statement, ok := program.Body[0].(*ast.ExpressionStatement); ok && len(program.Body) == 1 {
		whole, _ = statement.Expression.(*ast.FunctionLiteral)
	}
	if whole == nil || int(whole.Body.RightBrace) != len(text)-1 {
		return nil, fault.New(fault.SyntaxError, "", "Unexpected token }").At(fault.Place{File: filename})
	}
	tree := &Tree{Function: function(parameters, whole.Body, whole.DeclarationList), File: program.File, options: options}
	return tree, tree.Relocate(source, func(offset int) int { return offset - len(header) })
}

// WithoutShebang turns a shebang into a comment of the same length, for text that will not come first.
func WithoutShebang(source string) string {
	if rest, ok := strings.CutPrefix(source, "#!"); ok {
		return "//" + rest
	}
	return source
}

// SetSource names the text that positions point into, for a tree parsed from an edit that moved nothing.
func (t *Tree) SetSource(source string) { t.File = file.NewFile(t.File.Name(), source, 1) }

// Relocate makes the tree's positions point into source, by way of move, which takes and returns offsets.
// Stack traces and errors then need no source map.
func (t *Tree) Relocate(source string, move func(offset int) int) error {
	if err := t.Walk(Visitor{}); err != nil {
		return err
	}
	t.SetSource(source)
	relocate(reflect.ValueOf(t.Function.Body), move)
	return nil
}

func relocate(v reflect.Value, move func(int) int) {
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		relocate(v.Elem(), move)
	case reflect.Slice:
		if v.Type() == reflect.TypeFor[[]*ast.VariableDeclaration]() {
			return // these repeat nodes of the body
		}
		for i := range v.Len() {
			relocate(v.Index(i), move)
		}
	case reflect.Struct:
		for i := range v.NumField() {
			relocate(v.Field(i), move)
		}
	case reflect.Int:
		if v.Type() == reflect.TypeFor[file.Idx]() && v.CanSet() && v.Int() > 0 {
			v.SetInt(int64(max(0, move(int(v.Int())-1)) + 1))
		}
	default:
	}
}

// Walk visits the tree. It fails if the tree is deeper than the limit, which the
// engine's compiler would answer by overflowing Go's stack.
func (t *Tree) Walk(visitor Visitor) error {
	if visitor.walk(t.Function, t.options.MaxDepth) != nil {
		return t.options.TooDeep(t.File.Name())
	}
	return nil
}

// TooDeep returns the failure for a file that passes MaxDepth.
func (o Options) TooDeep(filename string) error {
	return fault.Limit(filename, "syntax is nested deeper than", "SyntaxDepth", int64(o.MaxDepth))
}

// Place returns where a node's position is in the file.
func (t *Tree) Place(at file.Idx) fault.Place {
	return fault.PlaceOf(t.File.Name(), t.File.Source(), int(at)-1)
}

// parserLimit is the deepest nesting that goja parses.
const parserLimit = 10_000

// passedParserLimit goes by the text, since goja gives this error no type or code. A test holds the wording.
func passedParserLimit(err *goja.CompilerSyntaxError) bool {
	return err.Message == "Maximum nesting depth exceeded"
}

func (o Options) explain(err error, filename, source string, headerSize int) error {
	syntax, ok := errors.AsType[*goja.CompilerSyntaxError](err)
	if !ok {
		return fault.New(fault.SyntaxError, "", "%v", err).At(fault.Place{File: filename})
	}
	if passedParserLimit(syntax) {
		return Options{MaxDepth: min(o.MaxDepth, parserLimit)}.TooDeep(filename)
	}
	return fault.New(fault.SyntaxError, "", "%s", syntax.Message).At(fault.PlaceOf(filename, source, syntax.Offset-headerSize))
}
