package syntax

import (
	"errors"
	"unicode/utf16"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/unistring"

	"github.com/cjs/cjs/internal/fault"
	"github.com/cjs/cjs/internal/regexp/parse"
)

// RegExpHelper is the global function that evaluates a literal, so that goja never compiles one. It takes
// the source, the flags as a parse.Flags, and a third argument if the literal is in one of our own scripts.
const RegExpHelper = "%regexp"

// regExpLiterals checks the literals of a file, and replaces them.
type regExpLiterals struct {
	tree    *Tree
	withs   int // enclosing with statements
	failure error
}

func (r *regExpLiterals) enter(node ast.Node) {
	if _, ok := node.(*ast.WithStatement); ok {
		r.withs++
	}
}

func (r *regExpLiterals) leave(node ast.Node) {
	if _, ok := node.(*ast.WithStatement); ok {
		r.withs--
	}
}

func (r *regExpLiterals) replace(literal *ast.RegExpLiteral) ast.Expression {
	if r.failure != nil {
		return literal
	}
	flags, err := r.check(literal)
	r.failure = err
	at := literal.Idx
	source := Text(unistring.NewFromString(literal.Pattern), at)
	// A with statement's object may claim every name, the helper's too.
	if r.withs > 0 {
		recompile := &ast.DotExpression{Left: &ast.RegExpLiteral{Idx: at, Pattern: "(?:)"}, Identifier: *Name("compile", at)}
		return Call(recompile, at, source, Text(unistring.String(flags.String()), at))
	}
	arguments := []ast.Expression{source, &ast.NumberLiteral{Idx: at, Value: int64(flags)}}
	if r.tree.options.Internal {
		arguments = append(arguments, &ast.BooleanLiteral{Idx: at, Value: true})
	}
	return Call(Name(RegExpHelper, at), at, arguments...)
}

func (r *regExpLiterals) check(literal *ast.RegExpLiteral) (parse.Flags, error) {
	options := r.tree.options
	if len(literal.Pattern) > options.MaxDepth && groupDepth(literal.Pattern) > options.MaxDepth {
		return 0, options.TooDeep(r.tree.File.Name())
	}
	var failure *fault.Fault
	flags, ok := parse.ParseFlags(literal.Flags)
	if !ok {
		failure = fault.New(fault.SyntaxError, "", "Invalid regular expression flags")
	} else if err := parse.Check(utf16.Encode([]rune(literal.Pattern)), flags); err != nil {
		failure = fault.New(fault.SyntaxError, "", "Invalid regular expression: /%s/%s: %v", literal.Pattern, flags, err)
	} else {
		return flags, nil
	}
	failure.Cause = ErrInvalidRegExp
	return 0, failure.At(r.tree.Place(literal.Idx))
}

// ErrInvalidRegExp is the cause of a syntax error in a literal, which no lowering would mend.
var ErrInvalidRegExp = errors.New("invalid regular expression")

// groupDepth returns how deeply a pattern's groups and classes nest. Its parser recurses on both.
func groupDepth(pattern string) (deepest int) {
	groups, classes := 0, 0
	for i := 0; i < len(pattern); i++ {
		switch c := pattern[i]; {
		case c == '\\':
			i++
		case c == '[':
			classes++
		case c == ']':
			classes = 0
		case c == '(' && classes == 0:
			groups++
		case c == ')' && classes == 0:
			groups--
		}
		deepest = max(deepest, groups+classes)
	}
	return deepest
}
