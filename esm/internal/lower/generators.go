package lower

import (
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"

	"github.com/cjs/cjs/esm/internal/lex"
	"github.com/cjs/cjs/internal/seam"
	"github.com/cjs/cjs/internal/syntax"
)

func isGeneratorHelper(name string) bool {
	return name == "__asyncGenerator" || name == "__await" || name == "__yieldStar"
}

// namesGeneratorHelper reports whether a source has such a variable of its own, which esbuild's could be taken for.
func namesGeneratorHelper(source lex.Tokens) bool {
	return slices.ContainsFunc(source, func(t lex.Token) bool { return isGeneratorHelper(t.Text) })
}

// replaceGeneratorHelpers has the async generators that esbuild lowered use our runner.
func (j *job) replaceGeneratorHelpers(tree *syntax.Tree) error {
	if !j.ownGenerators {
		return nil
	}
	replaced := false
	for _, statement := range tree.Function.Body.List {
		if variables, ok := statement.(*ast.VariableStatement); ok {
			if name, ok := variables.List[0].Target.(*ast.Identifier); ok && isGeneratorHelper(name.Name.String()) {
				variables.List[0].Initializer = &ast.DotExpression{Left: tree.Helper(seam.HelperGenerators, name.Idx), Identifier: *name}
				replaced = true
			}
		}
	}
	if !replaced {
		return nil
	}
	return keepSuper(tree)
}

// keepSuper mends the bodies that esbuild moved out of a method although they use super.
func keepSuper(tree *syntax.Tree) error {
	owners, usesSuper := []ast.Node{nil}, map[ast.Node]bool{}
	return tree.Walk(syntax.Visitor{
		Enter: func(node ast.Node) {
			switch node.(type) {
			case *ast.FunctionLiteral, *ast.ClassLiteral:
				owners = append(owners, node)
			case *ast.SuperExpression:
				usesSuper[owners[len(owners)-1]] = true
			}
		},
		Leave: func(node ast.Node) {
			if node == owners[len(owners)-1] {
				owners = owners[:len(owners)-1]
			}
			call, ok := node.(*ast.CallExpression)
			if ok && syntax.IsName(call.Callee, "__asyncGenerator") && usesSuper[call.ArgumentList[2]] {
				call.ArgumentList = append(call.ArgumentList[:2], asMethod(call.ArgumentList[2], call.Idx0())...)
			}
		},
	})
}

// asMethod builds `{*body() {…}}, (key) => super[key], (key, value) => super[key] = value`.
func asMethod(body ast.Expression, at file.Idx) []ast.Expression {
	member := func() ast.Expression {
		return &ast.BracketExpression{Left: &ast.SuperExpression{Idx: at}, Member: syntax.Name("key", at), LeftBracket: at, RightBracket: at}
	}
	arrow := func(result ast.Expression) ast.Expression {
		parameters := &ast.ParameterList{Opening: at, Closing: at, List: []*ast.Binding{{Target: syntax.Name("key", at)}, {Target: syntax.Name("value", at)}}}
		return &ast.ArrowFunctionLiteral{Start: at, ParameterList: parameters, Body: &ast.ExpressionBody{Expression: result}}
	}
	method := &ast.PropertyKeyed{Key: syntax.Text("body", at), Kind: ast.PropertyKindMethod, Value: body}
	return []ast.Expression{
		&ast.ObjectLiteral{LeftBrace: at, RightBrace: at, Value: []ast.Property{method}},
		arrow(member()), arrow(syntax.Assign(member(), syntax.Name("value", at))),
	}
}
