package survey

import (
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"

	"github.com/cjs/cjs/internal/syntax"
)

// skipsInProduction reports whether the node that is being visited is in a branch that NODE_ENV=production never takes.
func (s *scanner) skipsInProduction(node ast.Node) bool {
	if !s.production {
		return false
	}
	for _, parent := range slices.Backward(s.ancestors) {
		var test ast.Expression
		var ifTrue, ifFalse ast.Node
		switch p := parent.(type) {
		case *ast.IfStatement:
			test, ifTrue, ifFalse = p.Test, p.Consequent, p.Alternate
		case *ast.ConditionalExpression:
			test, ifTrue, ifFalse = p.Test, p.Consequent, p.Alternate
		case *ast.BinaryExpression:
			if test = p.Left; p.Operator == token.LOGICAL_AND {
				ifTrue = p.Right
			} else if p.Operator == token.LOGICAL_OR {
				ifFalse = p.Right
			}
		}
		if node == ifTrue && s.isInProduction(test, false) || node == ifFalse && s.isInProduction(test, true) {
			return true
		}
		node = parent
	}
	return false
}

// isInProduction reports whether a condition surely comes out as want under NODE_ENV=production.
func (s *scanner) isInProduction(condition ast.Expression, want bool) bool {
	if not, ok := condition.(*ast.UnaryExpression); ok && not.Operator == token.NOT {
		return s.isInProduction(not.Operand, !want)
	}
	binary, ok := condition.(*ast.BinaryExpression)
	if !ok || !s.production {
		return false
	}
	switch operator := binary.Operator; {
	case operator == token.LOGICAL_AND && want, operator == token.LOGICAL_OR && !want:
		return s.isInProduction(binary.Left, want) && s.isInProduction(binary.Right, want)
	case operator == token.LOGICAL_AND, operator == token.LOGICAL_OR:
		return s.isInProduction(binary.Left, want) || s.isInProduction(binary.Right, want)
	case operator == token.EQUAL, operator == token.STRICT_EQUAL:
	case operator == token.NOT_EQUAL, operator == token.STRICT_NOT_EQUAL:
		want = !want
	default:
		return false
	}
	variable, other := binary.Left, binary.Right
	if !s.isNodeEnv(variable) {
		variable, other = other, variable
	}
	text, constant := constantText(other)
	return constant && s.isNodeEnv(variable) && (text == "production") == want
}

func (s *scanner) isNodeEnv(e ast.Expression) bool {
	return syntax.IsName(ownerOf(ownerOf(e, "NODE_ENV"), "env"), "process") && !s.scopes.Declares("process")
}

// ownerOf returns a for a.key and a['key'], and otherwise nil.
func ownerOf(e ast.Expression, key string) ast.Expression {
	switch n := e.(type) {
	case *ast.DotExpression:
		if n.Identifier.Name.String() == key {
			return n.Left
		}
	case *ast.BracketExpression:
		if text, ok := constantText(n.Member); ok && text == key {
			return n.Left
		}
	}
	return nil
}
