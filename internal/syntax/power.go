package syntax

import (
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/token"

	"github.com/cjs/cjs/internal/builtins/numbers/elementary"
)

const (
	// PowerHelper is the global function that stands for **, since goja's makes 10 ** 33 differ from 1e33.
	PowerHelper = "%power"
	// Scratch is a global variable for what a rewrite needs twice. It is read back before any other code can run.
	Scratch = "%scratch"
)

// replacePower rewrites ** and **=, and returns any other expression as it is.
// It is not for the inside of a with statement, whose object may claim the helper's name.
func replacePower(e ast.Expression) ast.Expression {
	switch n := e.(type) {
	case *ast.BinaryExpression:
		if n.Operator == token.EXPONENT {
			return power(n.Left, n.Right)
		}
	case *ast.AssignExpression:
		if n.Operator == token.EXPONENT {
			if write, read := splitTarget(n.Left); write != nil {
				return Assign(write, power(read, n.Right))
			}
		}
	}
	return e
}

func power(base, exponent ast.Expression) ast.Expression {
	at := base.Idx0()
	if x, ok := literalNumber(base); ok {
		if y, ok := literalNumber(exponent); ok {
			return &ast.NumberLiteral{Idx: at, Value: elementary.Pow(x, y)}
		}
	}
	return Call(Name(PowerHelper, at), at, base, exponent)
}

func literalNumber(e ast.Expression) (float64, bool) {
	if literal, ok := e.(*ast.NumberLiteral); ok {
		switch value := literal.Value.(type) {
		case int64:
			return float64(value), true
		case float64:
			return value, true
		}
	}
	return 0, false
}

// splitTarget returns one expression that evaluates target's parts and is assigned to, and one that then reads it.
// Both are nil if target cannot be assigned to.
func splitTarget(target ast.Expression) (write, read ast.Expression) {
	at := target.Idx0()
	switch n := target.(type) {
	case *ast.Identifier:
		return n, n
	case *ast.DotExpression:
		if _, ok := n.Left.(*ast.SuperExpression); ok {
			return n, n
		}
		return &ast.DotExpression{Left: keep(at, n.Left), Identifier: n.Identifier}, &ast.DotExpression{Left: kept(at, 0), Identifier: n.Identifier}
	case *ast.PrivateDotExpression:
		return &ast.PrivateDotExpression{Left: keep(at, n.Left), Identifier: n.Identifier}, &ast.PrivateDotExpression{Left: kept(at, 0), Identifier: n.Identifier}
	case *ast.BracketExpression:
		if _, ok := n.Left.(*ast.SuperExpression); ok {
			return element(at, n.Left, keep(at, n.Member)), element(at, n.Left, kept(at, 0))
		}
		return element(at, keep(at, n.Left, n.Member), kept(at, 1)), element(at, kept(at, 0), kept(at, 1))
	}
	return nil, nil
}

// keep evaluates parts into Scratch, and gives the first.
func keep(at file.Idx, parts ...ast.Expression) ast.Expression {
	return element(at, Assign(Name(Scratch, at), Array(at, parts...)), &ast.NumberLiteral{Idx: at, Value: int64(0)})
}

func kept(at file.Idx, index int64) ast.Expression {
	return element(at, Name(Scratch, at), &ast.NumberLiteral{Idx: at, Value: index})
}

func element(at file.Idx, object, key ast.Expression) ast.Expression {
	return &ast.BracketExpression{Left: object, Member: key, LeftBracket: at, RightBracket: at}
}
