package lower

import (
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/token"
	"github.com/dop251/goja/unistring"

	"github.com/cjs/cjs/internal/syntax"
)

// caught is the parameter of every catch clause that lowering adds.
const caught = "%error"

// variable is one that lowering adds. Its name starts with "%", and its code is all at one position.
type variable struct {
	name string
	at   file.Idx
}

func (v variable) declare(value ast.Expression) ast.Statement {
	return lexical(token.CONST, v.at, &ast.Binding{Target: syntax.Name(v.name, v.at), Initializer: value})
}

func (v variable) get(property string) ast.Expression {
	return &ast.DotExpression{Left: syntax.Name(v.name, v.at), Identifier: *syntax.Name(property, v.at)}
}

func (v variable) call(method string, arguments ...ast.Expression) ast.Expression {
	return syntax.Call(v.get(method), v.at, arguments...)
}

func lexical(keyword token.Token, at file.Idx, bindings ...*ast.Binding) ast.Statement {
	return &ast.LexicalDeclaration{Idx: at, Token: keyword, List: bindings}
}

func block(at file.Idx, statements ...ast.Statement) *ast.BlockStatement {
	return &ast.BlockStatement{LeftBrace: at, List: statements, RightBrace: at}
}

// discard evaluates an object and, unlike an expression statement, leaves a script's result alone.
func discard(object ast.Expression, at file.Idx) ast.Statement {
	return &ast.VariableStatement{Var: at, List: []*ast.Binding{{Target: &ast.ObjectPattern{LeftBrace: at, RightBrace: at}, Initializer: object}}}
}

func tryCatch(body *ast.BlockStatement, handler ...ast.Statement) *ast.TryStatement {
	at := body.LeftBrace
	return &ast.TryStatement{Try: at, Body: body, Catch: &ast.CatchStatement{Catch: at, Parameter: syntax.Name(caught, at), Body: block(at, handler...)}}
}

// named builds `{[name]: value}[name]`, which gives an anonymous function or class the name that it would have had.
func named(name unistring.String, value ast.Expression) ast.Expression {
	switch v := value.(type) {
	case *ast.ArrowFunctionLiteral:
	case *ast.FunctionLiteral:
		if v.Name != nil {
			return value
		}
	case *ast.ClassLiteral:
		if v.Name != nil {
			return value
		}
	default:
		return value
	}
	at := value.Idx0()
	property := &ast.PropertyKeyed{Key: syntax.Text(name, at), Kind: ast.PropertyKindValue, Value: value, Computed: true}
	holder := &ast.ObjectLiteral{LeftBrace: at, RightBrace: at, Value: []ast.Property{property}}
	return &ast.BracketExpression{Left: holder, Member: syntax.Text(name, at), LeftBracket: at, RightBracket: at}
}

// countDirectives counts the statements such as "use strict" that must stay first.
func countDirectives(list []ast.Statement) int {
	for i, statement := range list {
		if s, ok := statement.(*ast.ExpressionStatement); !ok {
			return i
		} else if _, ok := s.Expression.(*ast.StringLiteral); !ok {
			return i
		}
	}
	return len(list)
}
