package survey

import (
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"

	"github.com/cjs/cjs/internal/fault"
	"github.com/cjs/cjs/internal/syntax"
)

// reach is how surely code runs, from most to least.
type reach int

const (
	certain  reach = iota
	possible       // in a function or a branch
	optional       // in a try block, so it may fail
)

// site is a place in a file.
type site struct {
	place fault.Place
	reach reach
	// unused is set if the code does not run under NODE_ENV=production.
	unused bool
}

func (s *scanner) siteOf(node ast.Node, at file.Idx) site {
	return site{place: s.tree.Place(at), reach: s.reachOf(node), unused: s.skipsInProduction(node)}
}

// reachOf judges the node that is being visited.
func (s *scanner) reachOf(node ast.Node) reach {
	result := certain
	for i, parent := range slices.Backward(s.ancestors) {
		switch p := parent.(type) {
		case *ast.TryStatement:
			if p.Catch != nil && node == p.Body {
				return optional
			}
		case *ast.FunctionLiteral, *ast.ArrowFunctionLiteral:
			// A try block covers a callback or a function that is called on the spot, and not one that is only defined.
			if _, called := s.ancestors[i-1].(*ast.CallExpression); !called {
				return possible
			}
			result = possible
		case *ast.ForStatement, *ast.ForInStatement, *ast.ForOfStatement, *ast.WhileStatement:
			result = possible
		default:
			if syntax.IsBranch(parent) {
				result = possible
			}
		}
		node = parent
	}
	return result
}

// handlesRejection reports whether the call being visited starts a chain with .catch(…) or .then(…, …).
func (s *scanner) handlesRejection() bool {
	for i := len(s.ancestors) - 1; i > 0; i -= 2 {
		member, _ := s.ancestors[i].(*ast.DotExpression)
		call, _ := s.ancestors[i-1].(*ast.CallExpression)
		if member == nil || call == nil {
			return false
		}
		if name := member.Identifier.Name; name == "catch" || name == "then" && len(call.ArgumentList) > 1 {
			return true
		}
	}
	return false
}
