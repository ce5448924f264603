package syntax

import (
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
)

// shortcuts gathers, during a walk, the nodes that goja would run slowly. They are rewritten
// last of all, so that nothing else sees the result, and it does not count as nesting.
type shortcuts struct {
	switches    []longSwitch
	assignments []*ast.AssignExpression
	calls       []*ast.CallExpression
	depth       int // enclosing switches
}

func (s *shortcuts) enter(node ast.Node) {
	if _, ok := node.(*ast.SwitchStatement); ok {
		s.depth++
	}
}

// leave is told if node is inside a with statement, whose object may claim a helper's name.
func (s *shortcuts) leave(node ast.Node, insideWith bool) {
	switch n := node.(type) {
	case *ast.SwitchStatement:
		if s.depth--; !insideWith && len(n.Body) > lookupCost {
			s.switches = append(s.switches, longSwitch{n, s.depth})
		}
	case *ast.AssignExpression:
		switch n.Right.(type) {
		case *ast.TemplateLiteral, *ast.ConditionalExpression:
			if !insideWith && n.Operator == token.ASSIGN {
				s.assignments = append(s.assignments, n)
			}
		}
	case *ast.CallExpression:
		if !insideWith && isReduce(n) {
			s.calls = append(s.calls, n)
		}
	}
}

func (s *shortcuts) take(t *Tree) {
	for _, choice := range s.switches {
		t.tabulate(choice)
	}
	for _, assignment := range s.assignments {
		t.link(&assignment.Right, assignment.Left)
	}
	for _, call := range s.calls {
		t.linkReducer(call.ArgumentList[0])
	}
}
