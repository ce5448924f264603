package syntax

import (
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
)

// ownNameMender makes up for goja where a sloppy function expression assigns to its own name, which does nothing.
// If the value is not used, goja leaves it on the stack, and that shifts later values and variables.
// It ignores shadowing, since the mend changes no meaning.
type ownNameMender struct {
	declared  *ast.FunctionLiteral    // by the declaration entered last
	functions []*ast.FunctionLiteral  // the open sloppy expressions that have a name
	defaults  map[ast.Expression]bool // which only look like assignments
}

func (m *ownNameMender) enter(node ast.Node, strict bool) {
	switch n := node.(type) {
	case *ast.FunctionDeclaration:
		m.declared = n.Function
	case *ast.FunctionLiteral:
		if n.Name != nil && n != m.declared && !strict {
			m.functions = append(m.functions, n)
		}
	case *ast.ArrayPattern:
		for _, element := range n.Elements {
			m.noteDefault(element)
		}
	case *ast.ObjectPattern:
		for _, property := range n.Properties {
			if keyed, ok := property.(*ast.PropertyKeyed); ok {
				m.noteDefault(keyed.Value)
			}
		}
	}
}

func (m *ownNameMender) noteDefault(element ast.Expression) {
	if m.assigns(element) {
		if m.defaults == nil {
			m.defaults = map[ast.Expression]bool{}
		}
		m.defaults[element] = true
	}
}

func (m *ownNameMender) leave(node ast.Node) {
	if last := len(m.functions) - 1; last >= 0 && node == ast.Node(m.functions[last]) {
		m.functions = m.functions[:last]
	}
}

// replace wraps such an assignment in a chain with no links, which always takes its operand's value.
func (m *ownNameMender) replace(e ast.Expression) ast.Expression {
	if m.assigns(e) && !m.defaults[e] {
		return &ast.OptionalChain{Expression: e}
	}
	return e
}

func (m *ownNameMender) assigns(e ast.Expression) bool {
	if len(m.functions) == 0 {
		return false
	}
	var target ast.Expression
	switch n := e.(type) {
	case *ast.AssignExpression:
		target = n.Left
	case *ast.UnaryExpression:
		if n.Operator == token.INCREMENT || n.Operator == token.DECREMENT {
			target = n.Operand
		}
	}
	name, ok := target.(*ast.Identifier)
	return ok && slices.ContainsFunc(m.functions, func(function *ast.FunctionLiteral) bool { return function.Name.Name == name.Name })
}
