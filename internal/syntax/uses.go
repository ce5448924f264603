package syntax

import (
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
	"github.com/dop251/goja/unistring"
)

// Uses is what a file can do with its wrapper's arguments. Most files only call
// require and touch module.exports, and the loader builds no more than that for them.
type Uses struct {
	Require, Module bool
	Paths           bool // __filename or __dirname
	// Reflection means that the file may see more of the loader than that.
	Reflection bool
}

// usage counts mentions of require and module, and those among them that are plain.
// It ignores shadowing, which can only make it too cautious.
type usage struct {
	nodes int

	require, module, plain int
	paths                  bool
	dynamic                bool // names can be reached without being written
	functions              int  // enclosing functions, the wrapper included
	ownArguments           int  // those of them that are not arrows
	tagged                 bool // it has a tagged template
	branches               int  // enclosing statements and operators that may skip their parts
	eager                  []string
}

func (u *usage) uses() Uses {
	reflection := u.dynamic || u.plain < u.require+u.module
	return Uses{Require: reflection || u.require > 0, Module: reflection || u.module > 0, Paths: reflection || u.paths, Reflection: reflection}
}

func (u *usage) enter(node ast.Node) {
	if u.functions == 1 && IsBranch(node) {
		u.branches++
	}
	switch n := node.(type) {
	case *ast.Identifier:
		u.mention(n.Name)
	case *ast.PropertyShort:
		u.mention(n.Name.Name)
	case *ast.DotExpression:
		u.member(n.Left, n.Identifier.Name)
	case *ast.BracketExpression:
		if key, ok := n.Member.(*ast.StringLiteral); ok {
			u.member(n.Left, key.Value)
		}
	case *ast.TemplateLiteral:
		u.tagged = u.tagged || n.Tag != nil
		u.called(n.Tag)
	case *ast.CallExpression:
		u.called(n.Callee)
		if IsName(n.Callee, "require") {
			u.plain++
			if request, ok := StaticArgument(n); ok && u.functions == 1 && u.branches == 0 {
				u.eager = append(u.eager, request)
			}
		}
	case *ast.UnaryExpression:
		if n.Operator == token.TYPEOF || n.Operator == token.NOT {
			u.tested(n.Operand)
		}
	case *ast.BinaryExpression:
		if n.Operator == token.LOGICAL_AND {
			u.tested(n.Left)
		}
	case *ast.IfStatement:
		u.tested(n.Test)
	case *ast.ConditionalExpression:
		u.tested(n.Test)
	case *ast.FunctionLiteral:
		u.functions++
		u.ownArguments++
	case *ast.ArrowFunctionLiteral:
		u.functions++
	}
}

func (u *usage) leave(node ast.Node) {
	switch node.(type) {
	case *ast.FunctionLiteral:
		u.functions--
		u.ownArguments--
	case *ast.ArrowFunctionLiteral:
		u.functions--
	default:
		if u.functions == 1 && IsBranch(node) {
			u.branches--
		}
	}
}

// IsBranch reports whether a node may skip some of its parts.
func IsBranch(node ast.Node) bool {
	switch n := node.(type) {
	case *ast.IfStatement, *ast.ConditionalExpression, *ast.SwitchStatement, *ast.CatchStatement, *ast.FieldDefinition:
		return true
	case *ast.BinaryExpression:
		return n.Operator == token.LOGICAL_AND || n.Operator == token.LOGICAL_OR || n.Operator == token.COALESCE
	}
	return false
}

func (u *usage) mention(name unistring.String) {
	switch name {
	case "require":
		u.require++
	case "module":
		u.module++
	case "__filename", "__dirname":
		u.paths = true
	case "eval":
		u.dynamic = true
	case "arguments":
		u.dynamic = u.dynamic || u.ownArguments == 1
	}
}

func (u *usage) member(object ast.Expression, name unistring.String) {
	if name == "exports" && IsName(object, "module") {
		u.plain++
	}
}

// called notes a function that gets the module as this.
func (u *usage) called(callee ast.Expression) {
	switch n := callee.(type) {
	case *ast.Optional:
		u.called(n.Expression)
	case *ast.DotExpression:
		u.dynamic = u.dynamic || IsName(n.Left, "module")
	case *ast.BracketExpression:
		u.dynamic = u.dynamic || IsName(n.Left, "module")
	}
}

// tested notes an expression whose value is looked at and goes nowhere.
func (u *usage) tested(e ast.Expression) {
	if and, ok := e.(*ast.BinaryExpression); ok && and.Operator == token.LOGICAL_AND {
		e = and.Right
	}
	if IsName(e, "module") || IsName(e, "require") {
		u.plain++
	}
}

// IsName reports whether e is the identifier name.
func IsName(e ast.Expression, name unistring.String) bool {
	identifier, ok := e.(*ast.Identifier)
	return ok && identifier.Name == name
}

// StaticArgument returns a call's first argument if that is a constant string.
func StaticArgument(call *ast.CallExpression) (string, bool) {
	if len(call.ArgumentList) == 0 {
		return "", false
	}
	return StaticText(call.ArgumentList[0])
}

// StaticText returns the value of a string, or of a template with nothing to fill in.
func StaticText(e ast.Expression) (string, bool) {
	switch literal := e.(type) {
	case *ast.StringLiteral:
		return literal.Value.String(), true
	case *ast.TemplateLiteral:
		if literal.Tag == nil && len(literal.Elements) == 1 {
			return literal.Elements[0].Parsed.String(), true
		}
	}
	return "", false
}
