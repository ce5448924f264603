package syntax

import (
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/token"
	"github.com/dop251/goja/unistring"
)

// Names that the loader adds start with "%", so no source can spell or shadow them.

// Name builds an identifier.
func Name(name string, at file.Idx) *ast.Identifier {
	return &ast.Identifier{Name: unistring.NewFromString(name), Idx: at}
}

// Call builds a call.
func Call(callee ast.Expression, at file.Idx, arguments ...ast.Expression) *ast.CallExpression {
	return &ast.CallExpression{Callee: callee, LeftParenthesis: at, ArgumentList: arguments, RightParenthesis: at}
}

// Text builds a string literal.
func Text(value unistring.String, at file.Idx) *ast.StringLiteral {
	return &ast.StringLiteral{Idx: at, Value: value}
}

func integer(value int, at file.Idx) *ast.NumberLiteral {
	return &ast.NumberLiteral{Idx: at, Value: int64(value)}
}

func undefined(at file.Idx) ast.Expression {
	return &ast.UnaryExpression{Operator: token.VOID, Idx: at, Operand: integer(0, at)}
}

func sequence(parts ...ast.Expression) ast.Expression {
	return &ast.SequenceExpression{Sequence: parts}
}

// Array builds an array literal.
func Array(at file.Idx, elements ...ast.Expression) *ast.ArrayLiteral {
	return &ast.ArrayLiteral{LeftBracket: at, Value: elements, RightBracket: at}
}

// Assign builds an assignment.
func Assign(target, value ast.Expression) *ast.AssignExpression {
	return &ast.AssignExpression{Operator: token.ASSIGN, Left: target, Right: value}
}

// Statement builds an expression statement.
func Statement(e ast.Expression) *ast.ExpressionStatement {
	return &ast.ExpressionStatement{Expression: e}
}

// Returning builds a function that returns result.
func Returning(result ast.Expression, parameters ...string) *ast.FunctionLiteral {
	return function(parameters, block(&ast.ReturnStatement{Return: 1, Argument: result}), nil)
}

func block(statements ...ast.Statement) *ast.BlockStatement {
	return &ast.BlockStatement{LeftBrace: 1, List: statements, RightBrace: 1}
}

func function(parameters []string, body *ast.BlockStatement, declarations []*ast.VariableDeclaration) *ast.FunctionLiteral {
	list := &ast.ParameterList{Opening: 1, Closing: 1}
	for _, name := range parameters {
		list.List = append(list.List, &ast.Binding{Target: Name(name, 1)})
	}
	return &ast.FunctionLiteral{Function: 1, ParameterList: list, Body: body, DeclarationList: declarations}
}

// CountDirectives counts the statements such as "use strict" that must stay first.
func CountDirectives(list []ast.Statement) int {
	for i, statement := range list {
		if s, ok := statement.(*ast.ExpressionStatement); !ok {
			return i
		} else if _, ok := s.Expression.(*ast.StringLiteral); !ok {
			return i
		}
	}
	return len(list)
}
