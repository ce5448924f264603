package syntax

import "github.com/dop251/goja/ast"

// DelegationHelper is given the operand of each yield*, and returns it. Its first call bounds the depth of
// delegation, which would cost every new runtime the making of the generators' prototypes.
const DelegationHelper = "%delegate"

func announceDelegation(n *ast.YieldExpression) {
	if n.Delegate {
		at := n.Argument.Idx0()
		n.Argument = &ast.CallExpression{Callee: Name(DelegationHelper, at), LeftParenthesis: at, ArgumentList: []ast.Expression{n.Argument}, RightParenthesis: at}
	}
}
