package syntax

import (
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/token"
)

// TargetHelper clears new.target in the function that calls it, unless that is being constructed.
const TargetHelper = "%target"

// targetMender makes up for goja, where a plain call inherits the new.target of its caller.
// So a function that reads it starts with new.target && %target().
type targetMender struct {
	owners      []targetOwner
	constructor *ast.FunctionLiteral // of the class entered last
}

// targetOwner is a function other than an arrow.
type targetOwner struct {
	mayInherit *ast.FunctionLiteral // nil for one that goja gets right
	suspends   bool
	reads      bool // in its body
	arrows     int  // that are open in it
}

func (m *targetMender) top() *targetOwner { return &m.owners[len(m.owners)-1] }

func (m *targetMender) enter(node ast.Node) {
	switch n := node.(type) {
	case *ast.MethodDefinition:
		if isConstructor(n) {
			m.constructor = n.Body
		}
	case *ast.ArrowFunctionLiteral:
		m.top().arrows++
	case *ast.FunctionLiteral:
		owner := targetOwner{suspends: n.Async || n.Generator}
		if n != m.constructor && len(m.owners) > 0 { // only Go calls the outermost
			owner.mayInherit = n
		}
		m.owners = append(m.owners, owner)
	}
}

func (m *targetMender) leave(node ast.Node, insideWith bool) {
	switch n := node.(type) {
	case *ast.ArrowFunctionLiteral:
		m.top().arrows--
	case *ast.FunctionLiteral:
		if body := n.Body; m.top().reads && !insideWith {
			body.List = slices.Insert(body.List, CountDirectives(body.List), ast.Statement(Statement(dropInheritedTarget(body.LeftBrace))))
		}
		m.owners = m.owners[:len(m.owners)-1]
	}
}

func (m *targetMender) replace(target *ast.MetaProperty, insideWith bool) ast.Expression {
	owner := m.top()
	switch {
	case owner.mayInherit == nil:
	case owner.suspends:
		return sequence(undefined(target.Idx))
	case target.Idx > owner.mayInherit.Body.LeftBrace:
		owner.reads = true
	case !insideWith && owner.arrows == 0: // among the parameters, before the body starts
		return sequence(dropInheritedTarget(target.Idx), target)
	}
	return target
}

func dropInheritedTarget(at file.Idx) ast.Expression {
	target := &ast.MetaProperty{Meta: Name("new", at), Property: Name("target", at), Idx: at}
	return &ast.BinaryExpression{Operator: token.LOGICAL_AND, Left: target, Right: Call(Name(TargetHelper, at), at)}
}
