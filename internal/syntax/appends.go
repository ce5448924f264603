package syntax

import (
	"slices"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
)

// goja copies every part of a template literal, where + only links its operands. So a text that grows by
// text = `${text}…` takes quadratic time, and becomes text = "" + %substitute(text) + `…`.
// Other templates stay, since one copy is cheaper for short parts.

// substituteHelper converts a value as a template does, which asks an object for toString first, unlike +.
const substituteHelper = "%substitute"

func newSubstituteHelper(vm *goja.Runtime) goja.Value {
	return vm.ToValue(func(call goja.FunctionCall) goja.Value {
		primitive := call.Argument(0).ToString()
		if _, ok := primitive.(*goja.Symbol); ok {
			panic(vm.NewTypeError("Cannot convert a Symbol value to a string"))
		}
		return primitive
	})
}

func isReduce(call *ast.CallExpression) bool {
	method, ok := call.Callee.(*ast.DotExpression)
	return ok && len(call.ArgumentList) > 0 && (method.Identifier.Name == "reduce" || method.Identifier.Name == "reduceRight")
}

// linkReducer rewrites what a callback of reduce returns, whose first parameter is what grows.
func (t *Tree) linkReducer(callback ast.Expression) {
	var parameters []*ast.Binding
	var body ast.Node
	switch callback := callback.(type) {
	case *ast.ArrowFunctionLiteral:
		parameters, body = callback.ParameterList.List, callback.Body
	case *ast.FunctionLiteral:
		parameters, body = callback.ParameterList.List, callback.Body
	}
	if len(parameters) == 0 {
		return
	}
	switch body := body.(type) {
	case *ast.ExpressionBody:
		t.link(&body.Expression, parameters[0].Target)
	case *ast.BlockStatement:
		for _, statement := range body.List {
			if result, ok := statement.(*ast.ReturnStatement); ok {
				t.link(&result.Argument, parameters[0].Target)
			}
		}
	}
}

// link rewrites the templates that give value, if they contain growing. Their meaning is the same whatever that is.
func (t *Tree) link(value *ast.Expression, growing ast.Expression) {
	switch n := (*value).(type) {
	case *ast.ConditionalExpression:
		t.link(&n.Consequent, growing)
		t.link(&n.Alternate, growing)
	case *ast.TemplateLiteral:
		i := slices.IndexFunc(n.Expressions, func(part ast.Expression) bool { return looksSame(part, growing) })
		if i < 0 || n.Tag != nil {
			return
		}
		before, after := *n, *n
		before.Elements, before.Expressions = n.Elements[:i+1], n.Expressions[:i]
		after.Elements, after.Expressions = n.Elements[i+1:], n.Expressions[i+1:]
		at := n.Expressions[i].Idx0()
		*value = plus(plus(&before, Call(t.Helper(substituteHelper, at), at, n.Expressions[i])), &after)
	}
}

func plus(left, right ast.Expression) ast.Expression {
	return &ast.BinaryExpression{Operator: token.PLUS, Left: left, Right: right}
}

// looksSame reports whether two expressions seem to name one variable or property.
func looksSame(a, b ast.Expression) bool {
	switch a := a.(type) {
	case *ast.Identifier:
		return IsName(b, a.Name)
	case *ast.DotExpression:
		b, ok := b.(*ast.DotExpression)
		return ok && a.Identifier.Name == b.Identifier.Name
	case *ast.PrivateDotExpression:
		b, ok := b.(*ast.PrivateDotExpression)
		return ok && a.Identifier.Name == b.Identifier.Name
	case *ast.BracketExpression:
		b, ok := b.(*ast.BracketExpression)
		return ok && looksSame(a.Left, b.Left)
	}
	return false
}
