package survey

import (
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"

	"github.com/cjs/cjs/internal/syntax"
)

// guards is where a file has tested for globals, as far as it has been read.
type guards struct {
	tests map[ast.Node][]string // the globals that a condition or a statement tests for
	flags map[string][]string   // the same for a variable or a function, as in `const hasFetch = typeof fetch !== 'undefined'`
}

func (s *scanner) isTypeofOperand() bool {
	if len(s.ancestors) == 0 {
		return false
	}
	parent, ok := s.ancestors[len(s.ancestors)-1].(*ast.UnaryExpression)
	return ok && parent.Operator == token.TYPEOF
}

// noteFlag takes the mention of a flag for the test that it stands for.
func (s *scanner) noteFlag(identifier *ast.Identifier) {
	for _, name := range s.guards.flags[identifier.Name.String()] {
		s.noteTest(identifier, name)
	}
}

// noteTest marks the expressions around a test, up to its statement.
func (s *scanner) noteTest(node ast.Node, name string) {
	add := func(names []string) []string {
		if slices.Contains(names, name) {
			return names
		}
		return append(names, name)
	}
	flag := func(target ast.Node) {
		if identifier, ok := target.(*ast.Identifier); ok && identifier != nil {
			s.guards.flags[identifier.Name.String()] = add(s.guards.flags[identifier.Name.String()])
		}
	}
	bind := func(bindings []*ast.Binding) {
		for _, binding := range bindings {
			if binding.Initializer != nil && slices.Contains(s.guards.tests[binding.Initializer], name) {
				flag(binding.Target)
			}
		}
	}
	for i, parent := range slices.Backward(s.ancestors) {
		s.guards.tests[node] = add(s.guards.tests[node])
		switch p := parent.(type) {
		case *ast.VariableStatement:
			bind(p.List)
			return
		case *ast.LexicalDeclaration:
			bind(p.List)
			return
		case *ast.ReturnStatement:
			if i < 2 {
				return
			}
			if function, ok := s.ancestors[i-2].(*ast.FunctionLiteral); ok {
				flag(function.Name)
			}
			return
		case *ast.IfStatement:
			// What follows is guarded too, if this leaves or supplies a stand-in.
			if i > 0 && node == p.Test && (leaves(p.Consequent) || assigns(p.Consequent, name)) {
				s.guards.tests[s.ancestors[i-1]] = add(s.guards.tests[s.ancestors[i-1]])
			}
			return
		case ast.Statement:
			return
		}
		node = parent
	}
}

func lastStatement(statement ast.Statement) ast.Statement {
	if block, ok := statement.(*ast.BlockStatement); ok && len(block.List) > 0 {
		return block.List[len(block.List)-1]
	}
	return statement
}

// leaves does not count a throw: code that throws for want of a global needs it.
func leaves(statement ast.Statement) bool {
	_, ok := lastStatement(statement).(*ast.ReturnStatement)
	return ok
}

func assigns(statement ast.Statement, name string) bool {
	last, ok := lastStatement(statement).(*ast.ExpressionStatement)
	if !ok {
		return false
	}
	assignment, ok := last.Expression.(*ast.AssignExpression)
	return ok && lastName(assignment.Left) == name
}

// isGuarded reports whether a test for a global decides if the node that is being visited runs.
func (s *scanner) isGuarded(node ast.Node, name string) bool {
	if !s.tested[name] {
		return false
	}
	for _, parent := range slices.Backward(s.ancestors) {
		var test ast.Node
		switch p := parent.(type) {
		case *ast.IfStatement:
			test = p.Test
		case *ast.ConditionalExpression:
			test = p.Test
		case *ast.BinaryExpression:
			if syntax.IsBranch(p) {
				test = p.Left
			}
		case *ast.BlockStatement:
			test = p
		}
		if test != node && slices.Contains(s.guards.tests[test], name) {
			return true
		}
		node = parent
	}
	return false
}
