package syntax

import (
	"errors"

	"github.com/dop251/goja/ast"
)

var errTooDeep = errors.New("syntax is nested too deeply")

// Visitor is called for each node in source order. Any field may be nil.
// Names that are only declared, and the names of properties and labels, are not visited.
type Visitor struct {
	Enter func(ast.Node)
	Leave func(ast.Node)
	// Declare is called for a plain variable or parameter.
	Declare func(*ast.Identifier)
	// Replace is called after Leave for an expression, and its result takes the expression's place.
	Replace func(ast.Expression) ast.Expression
}

// walker is written out by hand because reflection would add a tenth to a cold load.
type walker struct {
	Visitor
	room    int // levels left
	tooDeep bool
}

func (v Visitor) walk(root ast.Node, maxDepth int) error {
	w := walker{Visitor: v, room: maxDepth}
	if w.node(root); w.tooDeep {
		return errTooDeep
	}
	return nil
}

func (w *walker) node(n ast.Node) {
	if n == nil || w.tooDeep {
		return
	}
	if w.room--; w.room < 0 {
		w.tooDeep = true
		return
	}
	if w.Enter != nil {
		w.Enter(n)
	}
	if e, ok := n.(ast.Expression); !ok || !w.insideExpression(e) {
		w.insideStatement(n)
	}
	if w.Leave != nil {
		w.Leave(n)
	}
	w.room++
}

func (w *walker) expression(slot *ast.Expression) {
	if *slot == nil {
		return
	}
	if w.node(*slot); w.Replace != nil && !w.tooDeep {
		*slot = w.Replace(*slot)
	}
}

func (w *walker) expressions(list []ast.Expression) {
	for i := range list {
		w.expression(&list[i])
	}
}

func (w *walker) statements(list []ast.Statement) {
	for _, statement := range list {
		w.node(statement)
	}
}

func (w *walker) properties(list []ast.Property) {
	for i := range list {
		property := ast.Expression(list[i])
		w.expression(&property)
		list[i] = property.(ast.Property)
	}
}

func (w *walker) declared(target ast.Expression) {
	if name, plain := target.(*ast.Identifier); !plain {
		w.node(target)
	} else if w.Declare != nil {
		w.Declare(name)
	}
}

func (w *walker) bindings(list ...*ast.Binding) {
	for _, binding := range list {
		w.declared(binding.Target)
		w.expression(&binding.Initializer)
	}
}

func (w *walker) parameters(list *ast.ParameterList) {
	w.bindings(list.List...)
	w.declared(list.Rest)
}

func (w *walker) key(slot *ast.Expression, computed bool) {
	if computed {
		w.expression(slot)
	}
}

func (w *walker) insideExpression(e ast.Expression) (known bool) {
	switch n := e.(type) {
	case *ast.Identifier, *ast.StringLiteral, *ast.NumberLiteral, *ast.ThisExpression:
	case *ast.DotExpression:
		w.expression(&n.Left)
	case *ast.CallExpression:
		w.expression(&n.Callee)
		w.expressions(n.ArgumentList)
	case *ast.BinaryExpression:
		w.expression(&n.Left)
		w.expression(&n.Right)
	case *ast.AssignExpression:
		w.expression(&n.Left)
		w.expression(&n.Right)
	case *ast.UnaryExpression:
		w.expression(&n.Operand)
	case *ast.BracketExpression:
		w.expression(&n.Left)
		w.expression(&n.Member)
	case *ast.ConditionalExpression:
		w.expression(&n.Test)
		w.expression(&n.Consequent)
		w.expression(&n.Alternate)
	case *ast.FunctionLiteral:
		w.parameters(n.ParameterList)
		w.node(n.Body)
	case *ast.ArrowFunctionLiteral:
		w.parameters(n.ParameterList)
		w.node(n.Body)
	case *ast.ClassLiteral:
		w.expression(&n.SuperClass)
		for _, element := range n.Body {
			w.node(element)
		}
	case *ast.ArrayLiteral:
		w.expressions(n.Value)
	case *ast.ArrayPattern:
		w.expressions(n.Elements)
		w.expression(&n.Rest)
	case *ast.ObjectLiteral:
		w.properties(n.Value)
	case *ast.ObjectPattern:
		w.properties(n.Properties)
		w.expression(&n.Rest)
	case *ast.PropertyKeyed:
		w.key(&n.Key, n.Computed)
		w.expression(&n.Value)
	case *ast.PropertyShort:
		w.expression(&n.Initializer)
	case *ast.NewExpression:
		w.expression(&n.Callee)
		w.expressions(n.ArgumentList)
	case *ast.SequenceExpression:
		w.expressions(n.Sequence)
	case *ast.TemplateLiteral:
		w.expression(&n.Tag)
		w.expressions(n.Expressions)
	case *ast.SpreadElement:
		w.expression(&n.Expression)
	case *ast.OptionalChain:
		w.expression(&n.Expression)
	case *ast.Optional:
		w.expression(&n.Expression)
	case *ast.PrivateDotExpression:
		w.expression(&n.Left)
	case *ast.YieldExpression:
		w.expression(&n.Argument)
	case *ast.AwaitExpression:
		w.expression(&n.Argument)
	case *ast.Binding:
		w.bindings(n)
	default:
		return false
	}
	return true
}

func (w *walker) insideStatement(node ast.Node) {
	switch n := node.(type) {
	case *ast.ExpressionStatement:
		w.expression(&n.Expression)
	case *ast.BlockStatement:
		w.statements(n.List)
	case *ast.VariableStatement:
		w.bindings(n.List...)
	case *ast.LexicalDeclaration:
		w.bindings(n.List...)
	case *ast.ReturnStatement:
		w.expression(&n.Argument)
	case *ast.IfStatement:
		w.expression(&n.Test)
		w.node(n.Consequent)
		w.node(n.Alternate)
	case *ast.FunctionDeclaration:
		w.node(n.Function)
	case *ast.ClassDeclaration:
		w.node(n.Class)
	case *ast.ExpressionBody:
		w.expression(&n.Expression)
	case *ast.ThrowStatement:
		w.expression(&n.Argument)
	case *ast.TryStatement:
		w.node(n.Body)
		if n.Catch != nil {
			w.node(n.Catch)
		}
		if n.Finally != nil {
			w.node(n.Finally)
		}
	case *ast.CatchStatement:
		w.declared(n.Parameter)
		w.node(n.Body)
	case *ast.SwitchStatement:
		w.expression(&n.Discriminant)
		for _, clause := range n.Body {
			w.node(clause)
		}
	case *ast.CaseStatement:
		w.expression(&n.Test)
		w.statements(n.Consequent)
	case *ast.LabelledStatement:
		w.node(n.Statement)
	case *ast.WithStatement:
		w.expression(&n.Object)
		w.node(n.Body)
	case *ast.MethodDefinition:
		w.key(&n.Key, n.Computed)
		w.node(n.Body)
	case *ast.FieldDefinition:
		w.key(&n.Key, n.Computed)
		w.expression(&n.Initializer)
	case *ast.ClassStaticBlock:
		w.node(n.Block)
	default:
		w.insideLoop(node)
	}
}

func (w *walker) insideLoop(node ast.Node) {
	switch n := node.(type) {
	case *ast.ForStatement:
		w.node(n.Initializer)
		w.expression(&n.Test)
		w.expression(&n.Update)
		w.node(n.Body)
	case *ast.ForInStatement:
		w.node(n.Into)
		w.expression(&n.Source)
		w.node(n.Body)
	case *ast.ForOfStatement:
		w.node(n.Into)
		w.expression(&n.Source)
		w.node(n.Body)
	case *ast.WhileStatement:
		w.expression(&n.Test)
		w.node(n.Body)
	case *ast.DoWhileStatement:
		w.node(n.Body)
		w.expression(&n.Test)
	case *ast.ForLoopInitializerExpression:
		w.expression(&n.Expression)
	case *ast.ForLoopInitializerVarDeclList:
		w.bindings(n.List...)
	case *ast.ForLoopInitializerLexicalDecl:
		w.bindings(n.LexicalDeclaration.List...)
	case *ast.ForIntoVar:
		w.bindings(n.Binding)
	case *ast.ForDeclaration:
		w.declared(n.Target)
	case *ast.ForIntoExpression:
		w.expression(&n.Expression)
	}
}
