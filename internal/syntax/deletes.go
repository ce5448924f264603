package syntax

import (
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
)

// deletesValue reports whether e is a delete of something that is no reference, which goja would not evaluate.
func deletesValue(e *ast.UnaryExpression) bool {
	if e.Operator != token.DELETE {
		return false
	}
	switch e.Operand.(type) {
	case *ast.Identifier, *ast.DotExpression, *ast.BracketExpression, *ast.PrivateDotExpression, *ast.OptionalChain:
		return false
	}
	return true
}

func evaluateDeleted(e *ast.UnaryExpression) ast.Expression {
	return sequence(e.Operand, &ast.BooleanLiteral{Idx: e.Idx, Value: true})
}
