package lower

import (
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
	"github.com/dop251/goja/unistring"

	"github.com/cjs/cjs/internal/syntax"
)

// importsName is the object that holds a module's imports. Its properties are
// read-only, so assigning to an import throws as it should.
const importsName = "%imports"

// moduleBody rewrites an ES module's code: imports become properties, and top-level awaits become yields.
type moduleBody struct {
	*expressions
	found     *statements
	imports   map[unistring.String]bool
	scopes    syntax.Scopes
	functions int                       // around the current node, not counting the module
	assigned  map[unistring.String]bool // anywhere, in any scope
	err       error
}

func newModuleBody(j *job, tree *syntax.Tree, found *statements) *moduleBody {
	b := &moduleBody{expressions: newExpressions(j, tree, found), found: found, imports: map[unistring.String]bool{}, assigned: map[unistring.String]bool{}}
	for name := range found.info.Imports {
		b.imports[unistring.NewFromString(name)] = true
	}
	b.scopes.Watch = func(name unistring.String) bool { return b.imports[name] || name == "arguments" }
	return b
}

func (b *moduleBody) rewrite() error {
	if err := b.tree.Walk(syntax.Visitor{Enter: b.enter, Leave: b.leave, Replace: b.replace}); err != nil {
		return err
	}
	if b.err != nil {
		return b.err
	}
	return b.verify()
}

func (b *moduleBody) isConstant(name unistring.String) bool {
	return !b.assigned[name] && !b.assigned["eval"]
}

func (b *moduleBody) enter(node ast.Node) {
	if node == ast.Node(b.tree.Function) {
		return
	}
	b.expressions.enter(node)
	b.scopes.Enter(node)
	switch n := node.(type) {
	case *ast.FunctionLiteral, *ast.ArrowFunctionLiteral:
		b.functions++
	case *ast.AssignExpression:
		b.assign(n.Left)
	case *ast.ForIntoExpression:
		b.assign(n.Expression)
	case *ast.UnaryExpression:
		if n.Operator == token.INCREMENT || n.Operator == token.DECREMENT {
			b.assign(n.Operand)
		}
		// goja would refuse it, but not once an import has become a property.
		if _, bare := n.Operand.(*ast.Identifier); bare && n.Operator == token.DELETE && b.err == nil {
			b.err = b.syntaxError(int(n.Operand.Idx0())-1, "Delete of an unqualified identifier in strict mode.")
		}
	case *ast.CallExpression:
		if syntax.IsName(n.Callee, "eval") {
			b.assign(n.Callee) // it could assign to anything
		}
	case *ast.ReturnStatement:
		b.refuseAtTop(n, "Illegal return statement")
	}
}

func (b *moduleBody) leave(node ast.Node) {
	if node == ast.Node(b.tree.Function) {
		return
	}
	b.scopes.Leave()
	switch node.(type) {
	case *ast.FunctionLiteral, *ast.ArrowFunctionLiteral:
		b.functions--
	}
}

func (b *moduleBody) assign(target ast.Expression) {
	for _, name := range (syntax.Names{}).Bound(target) {
		b.assigned[name] = true
	}
}

func (b *moduleBody) refuseAtTop(node ast.Node, message string) {
	if b.functions == 0 && b.err == nil {
		b.err = b.syntaxError(int(node.Idx0())-1, "%s", message)
	}
}

func (b *moduleBody) isImport(name unistring.String) bool {
	return b.imports[name] && !b.scopes.Declares(name)
}

func importReference(name ast.Identifier) ast.Expression {
	return &ast.DotExpression{Left: syntax.Name(importsName, name.Idx), Identifier: name}
}

func (b *moduleBody) replace(expression ast.Expression) ast.Expression {
	switch n := expression.(type) {
	case *ast.Identifier:
		if b.isImport(n.Name) {
			return importReference(*n)
		}
		if n.Name == "arguments" && !b.scopes.Declares(n.Name) {
			return syntax.Name("%arguments", n.Idx) // which is not defined
		}
	case *ast.PropertyShort:
		if b.isImport(n.Name.Name) {
			value := importReference(n.Name)
			if n.Initializer != nil {
				value = syntax.Assign(value, n.Initializer)
			}
			return &ast.PropertyKeyed{Key: syntax.Text(n.Name.Name, n.Name.Idx), Kind: ast.PropertyKindValue, Value: value, Computed: n.Name.Name == "__proto__"}
		}
	case *ast.CallExpression:
		if optional, ok := n.Callee.(*ast.Optional); ok {
			optional.Expression = withoutThis(optional.Expression)
		}
		n.Callee = withoutThis(n.Callee)
	case *ast.TemplateLiteral:
		n.Tag = withoutThis(n.Tag)
	case *ast.AwaitExpression:
		if b.functions == 0 {
			b.found.info.Async = true
			return &ast.YieldExpression{Yield: n.Await, Argument: n.Argument}
		}
	}
	return b.expressions.replace(expression)
}

// withoutThis keeps an imported function from being called as a method of the imports.
func withoutThis(callee ast.Expression) ast.Expression {
	if member, ok := callee.(*ast.DotExpression); ok && syntax.IsName(member.Left, importsName) {
		return &ast.SequenceExpression{Sequence: []ast.Expression{&ast.NullLiteral{Idx: member.Idx0()}, member}}
	}
	return callee
}
