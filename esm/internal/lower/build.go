package lower

import (
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/token"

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
