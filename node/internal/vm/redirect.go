package vm

import (
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
	"github.com/dop251/goja/unistring"

	"github.com/cjs/cjs/internal/syntax"
)

// redirector mends what a with statement does otherwise than a global scope, and keeps the script's value.
type redirector struct {
	script  *ast.FunctionLiteral
	scopes  syntax.Scopes
	strict  []bool // for the script, and each open function or class
	withs   int
	blocks  int
	cleanup []*ast.BlockStatement // of each open try statement
	finally int
}

func redirect(tree *syntax.Tree) {
	r := &redirector{script: tree.Function, scopes: syntax.Scopes{Watch: func(unistring.String) bool { return true }}}
	// The tree is walked again when it is compiled, which reports one that is too deep.
	_ = tree.Walk(syntax.Visitor{Enter: r.enter, Leave: r.leave, Replace: r.replace})
}

func (r *redirector) isStrict() bool { return len(r.strict) > 0 && r.strict[len(r.strict)-1] }

func (r *redirector) atTop() bool { return len(r.strict) == 1 }

// isScript is true of the two nodes whose names are the context's.
func (r *redirector) isScript(node ast.Node) bool {
	return node == ast.Node(r.script) || node == ast.Node(r.script.Body)
}

func (r *redirector) enter(node ast.Node) {
	if !r.isScript(node) {
		r.scopes.Enter(node)
	}
	switch n := node.(type) {
	case *ast.FunctionLiteral:
		r.strict = append(r.strict, r.isStrict() || syntax.SaysUseStrict(n.Body.List))
	case *ast.ArrowFunctionLiteral:
		body, ok := n.Body.(*ast.BlockStatement)
		r.strict = append(r.strict, r.isStrict() || ok && syntax.SaysUseStrict(body.List))
	case *ast.ClassLiteral:
		r.strict = append(r.strict, true)
	case *ast.TryStatement:
		r.cleanup = append(r.cleanup, n.Finally)
	}
	r.count(node, +1)
}

func (r *redirector) leave(node ast.Node) {
	if !r.isScript(node) {
		r.scopes.Leave()
	}
	r.count(node, -1)
	switch n := node.(type) {
	case *ast.FunctionLiteral, *ast.ArrowFunctionLiteral, *ast.ClassLiteral:
		r.strict = r.strict[:len(r.strict)-1]
	case *ast.TryStatement:
		r.cleanup = r.cleanup[:len(r.cleanup)-1]
	case *ast.ExpressionStatement:
		if r.atTop() && r.finally == 0 {
			n.Expression = syntax.Assign(syntax.Name(resultName, n.Idx0()), plain(n.Expression))
		}
	case *ast.BlockStatement:
		if r.atTop() && !r.isStrict() && !r.isScript(n) {
			n.List = publishFunctions(n.List)
		}
	}
}

func (r *redirector) count(node ast.Node, change int) {
	if _, ok := node.(*ast.WithStatement); ok {
		r.withs += change
	}
	if r.atTop() && !r.isScript(node) && len(syntax.Names{}.Block(node)) > 0 {
		r.blocks += change
	}
	if block, ok := node.(*ast.BlockStatement); ok && slices.Contains(r.cleanup, block) {
		r.finally += change
	}
}

// publishFunctions makes each function in a sloppy block a global too.
func publishFunctions(statements []ast.Statement) (result []ast.Statement) {
	for _, statement := range statements {
		result = append(result, statement)
		if d, ok := statement.(*ast.FunctionDeclaration); ok && !d.Function.Async && !d.Function.Generator && !isHidden(d.Function.Name.Name) {
			name := *d.Function.Name
			result = append(result, syntax.Statement(syntax.Assign(&ast.DotExpression{Left: named(globalName), Identifier: name}, &name)))
		}
	}
	return result
}

// free returns e's name if the context may have to supply it.
func (r *redirector) free(e ast.Expression) (unistring.String, bool) {
	id, ok := e.(*ast.Identifier)
	if !ok {
		return "", false
	}
	// import is a call that is yet to be lowered.
	return id.Name, !isHidden(id.Name) && id.Name != "import" && !r.scopes.Declares(id.Name)
}

func (r *redirector) replace(e ast.Expression) ast.Expression {
	switch n := e.(type) {
	case *ast.ThisExpression:
		return contextThis(n)
	case *ast.UnaryExpression:
		if name, ok := r.free(n.Operand); ok && n.Operator == token.TYPEOF {
			return ask("endProbe", sequence(ask("probe", quoted(name)), n))
		}
	case *ast.AssignExpression:
		return r.guardAssignment(n)
	case *ast.CallExpression:
		// With no local names to see, a sloppy eval is the context's own, whose vars are global.
		if name, ok := r.free(n.Callee); ok && name == "eval" && (!r.atTop() || r.isStrict() || r.blocks+r.withs > 0) {
			return sequence(ask("expectDirectEval"), n)
		}
		n.Callee = r.withoutReceiver(n.Callee)
	case *ast.TemplateLiteral:
		n.Tag = r.withoutReceiver(n.Tag)
	}
	return e
}

func (r *redirector) withoutReceiver(callee ast.Expression) ast.Expression {
	if _, ok := r.free(callee); ok && r.withs == 0 {
		return plain(callee)
	}
	return callee
}

// guardAssignment has strict code fail on a name that is missing or read-only, once the value is known.
func (r *redirector) guardAssignment(n *ast.AssignExpression) ast.Expression {
	name, ok := r.free(n.Left)
	if !ok || !r.isStrict() || r.withs > 0 || n.Operator != token.ASSIGN {
		return n
	}
	switch n.Right.(type) {
	case *ast.FunctionLiteral, *ast.ArrowFunctionLiteral, *ast.ClassLiteral: // which take their name from the assignment
		n.Right = namedAs(name, n.Right)
	}
	n.Right = ask("checkAssignment", quoted(name), n.Right)
	return n
}

// namedAs builds ({ name: value }).name.
func namedAs(name unistring.String, value ast.Expression) ast.Expression {
	holder := &ast.ObjectLiteral{LeftBrace: 1, RightBrace: 1, Value: []ast.Property{&ast.PropertyKeyed{Key: quoted(name), Kind: ast.PropertyKindValue, Value: value}}}
	return &ast.DotExpression{Left: holder, Identifier: *named(name.String())}
}
