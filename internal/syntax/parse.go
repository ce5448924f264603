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
	"github.com/dop251/goja/parser"

	"github.com/cjs/cjs/internal/fault"
)

// Tree is a file parsed as the body of a function.
type Tree struct {
	Function *ast.FunctionLiteral
	File     *file.File
	maxDepth int
}

// Parse reads source as the body of a function with the given parameters.
func Parse(filename, source string, maxDepth int, parameters ...string) (*Tree, error) {
	program, err := goja.Parse(filename, source, parser.WithDisableSourceMaps)
	if err != nil {
		if strings.Contains(err.Error(), "Illegal return statement") {
			return parseInside("(function(){", filename, source, maxDepth, parameters)
		}
		return nil, explain(err, filename, source, 0)
	}
	body := &ast.BlockStatement{LeftBrace: 1, List: program.Body, RightBrace: file.Idx(len(source) + 1)}
	return &Tree{Function: function(parameters, body, program.DeclarationList), File: program.File, maxDepth: maxDepth}, nil
}

// ParseAsync is Parse for a body that may use await.
func ParseAsync(filename, source string, maxDepth int, parameters ...string) (*Tree, error) {
	return parseInside("(async function(){", filename, source, maxDepth, parameters)
}

// parseInside is for statements that the parser takes only inside a function.
func parseInside(header, filename, source string, maxDepth int, parameters []string) (*Tree, error) {
	text := header + WithoutShebang(source) + "\n})"
	program, err := goja.Parse(filename, text, parser.WithDisableSourceMaps)
	if err != nil {
		return nil, explain(err, filename, source, len(header))
	}
	var whole *ast.FunctionLiteral
	if statement, ok := program.Body[0].(*ast.ExpressionStatement); ok && len(program.Body) == 1 {
		whole, _ = statement.Expression.(*ast.FunctionLiteral)
	}
	if whole == nil || int(whole.Body.RightBrace) != len(text)-1 {
		return nil, fault.New(fault.SyntaxError, "", "Unexpected token }").At(fault.Place{File: filename})
	}
	tree := &Tree{Function: function(parameters, whole.Body, whole.DeclarationList), File: file.NewFile(filename, source, 1), maxDepth: maxDepth}
	if err := tree.Walk(Visitor{}); err != nil {
		return nil, err
	}
	shift(reflect.ValueOf(whole.Body), int64(len(header)))
	return tree, nil
}

// WithoutShebang turns a shebang into a comment of the same length, for text that will not come first.
func WithoutShebang(source string) string {
	if rest, ok := strings.CutPrefix(source, "#!"); ok {
		return "//" + rest
	}
	return source
}

// shift moves every position back, so that they count from the start of the file again.
func shift(v reflect.Value, by int64) {
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		shift(v.Elem(), by)
	case reflect.Slice:
		if v.Type() == reflect.TypeFor[[]*ast.VariableDeclaration]() {
			return // these repeat nodes of the body
		}
		for i := range v.Len() {
			shift(v.Index(i), by)
		}
	case reflect.Struct:
		for i := range v.NumField() {
			shift(v.Field(i), by)
		}
	case reflect.Int:
		if v.Type() == reflect.TypeFor[file.Idx]() && v.CanSet() && v.Int() > 0 {
			v.SetInt(max(1, v.Int()-by))
		}
	default:
	}
}

// Walk visits the tree. It fails if the tree is deeper than the limit, which the
// engine's compiler would answer by overflowing Go's stack.
func (t *Tree) Walk(visitor Visitor) error {
	if visitor.walk(t.Function, t.maxDepth) != nil {
		return t.tooDeep()
	}
	return nil
}

func (t *Tree) tooDeep() error {
	return fault.Limit(t.File.Name(), "syntax is nested deeper than", "SyntaxDepth", int64(t.maxDepth))
}

// Place returns where a node's position is in the file.
func (t *Tree) Place(at file.Idx) fault.Place {
	return fault.PlaceOf(t.File.Name(), t.File.Source(), int(at)-1)
}

func explain(err error, filename, source string, headerSize int) error {
	syntax, ok := errors.AsType[*goja.CompilerSyntaxError](err)
	if !ok {
		return fault.New(fault.SyntaxError, "", "%v", err).At(fault.Place{File: filename})
	}
	return fault.New(fault.SyntaxError, "", "%s", syntax.Message).At(fault.PlaceOf(filename, source, syntax.Offset-headerSize))
}
