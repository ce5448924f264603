package syntax

import (
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
	"github.com/dop251/goja/unistring"
)

// ownNameMender makes up for goja where a sloppy function expression assigns to its own name, which does nothing.
// If the value is not used, goja leaves it on the stack, and that shifts later values and variables.
// If nothing reads the name, goja may also drop its scope but still count it, and read outer variables from the wrong one.
// This ignores shadowing, since the mends change no meaning.
type ownNameMender struct {
	declared  *ast.FunctionLiteral    // by the declaration entered last
	functions []*ast.FunctionLiteral  // the open sloppy expressions that have a name
	assigned  Names                   // the names of those that are assigned to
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
	if m.ownTarget(element) != nil {
		if m.defaults == nil {
			m.defaults = map[ast.Expression]bool{}
		}
		m.defaults[element] = true
	}
}

func (m *ownNameMender) leave(node ast.Node) {
	if last := len(m.functions) - 1; last >= 0 && node == ast.Node(m.functions[last]) {
		function := m.functions[last]
		m.functions = m.functions[:last]
		if name := *function.Name; m.assigned.has(name.Name) {
			deadRead := &ast.IfStatement{If: name.Idx, Test: integer(0, name.Idx), Consequent: Statement(&name)}
			function.Body.List = append(function.Body.List, deadRead)
			m.assigned = slices.DeleteFunc(m.assigned, func(assigned unistring.String) bool { return assigned == name.Name })
		}
	}
}

// replace wraps such an assignment in a chain with no links, which always takes its operand's value.
func (m *ownNameMender) replace(e ast.Expression) ast.Expression {
	target := m.ownTarget(e)
	if target == nil || m.defaults[e] {
		return e
	}
	if !m.assigned.has(target.Name) {
		m.assigned = append(m.assigned, target.Name)
	}
	return &ast.OptionalChain{Expression: e}
}

// ownTarget returns the name of an open function if e assigns to one, and otherwise nil.
func (m *ownNameMender) ownTarget(e ast.Expression) *ast.Identifier {
	if len(m.functions) == 0 {
		return nil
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
	if ok && slices.ContainsFunc(m.functions, func(function *ast.FunctionLiteral) bool { return function.Name.Name == name.Name }) {
		return name
	}
	return nil
}
