package lower

import (
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
	"github.com/dop251/goja/unistring"

	"github.com/cjs/cjs/internal/syntax"
)

// An async generator stays where it is, as a plain generator that yields what it awaits. Before any code
// can see the function it is stamped: given the prototypes whose methods drive such a body.

// lowerYield marks a yield, so that the driver can tell it from an await.
func (c *constructs) lowerYield(yield *ast.YieldExpression) ast.Expression {
	at := yield.Yield
	if yield.Delegate {
		return &ast.YieldExpression{Yield: at, Argument: c.runtime("delegate", at, yield.Argument)}
	}
	return &ast.YieldExpression{Yield: at, Argument: c.runtime("emit", at, c.await(yield.Argument, at))}
}

// nameGenerators keeps the names that node gives to anonymous functions, which the stamping call would hide.
func (c *constructs) nameGenerators(node ast.Node) {
	var bindings []*ast.Binding
	switch n := node.(type) {
	case *ast.VariableStatement:
		bindings = n.List
	case *ast.LexicalDeclaration:
		bindings = n.List
	case *ast.ForLoopInitializerVarDeclList:
		bindings = n.List
	case *ast.ForLoopInitializerLexicalDecl:
		bindings = n.LexicalDeclaration.List
	case *ast.ForIntoVar:
		bindings = append(bindings, n.Binding)
	case *ast.Binding:
		bindings = append(bindings, n)
	case *ast.FunctionLiteral:
		bindings = n.ParameterList.List
	case *ast.ArrowFunctionLiteral:
		bindings = n.ParameterList.List
	case *ast.PropertyShort:
		c.name(n.Initializer, n.Name.Name)
	case *ast.AssignExpression:
		names := slices.Contains([]token.Token{token.ASSIGN, token.LOGICAL_AND, token.LOGICAL_OR, token.COALESCE}, n.Operator)
		if target, ok := n.Left.(*ast.Identifier); ok && names && !n.ParenthesizedLeft {
			c.name(n.Right, target.Name)
		}
	case *ast.FieldDefinition:
		if key, ok := n.Key.(*ast.PrivateIdentifier); ok {
			c.name(n.Initializer, "#"+key.Name)
		} else if key, ok := n.Key.(*ast.StringLiteral); ok {
			c.name(n.Initializer, key.Value)
		} else if key, ok := n.Key.(*ast.NumberLiteral); ok {
			c.name(n.Initializer, unistring.String(key.Literal))
		}
	}
	for _, binding := range bindings {
		if target, ok := binding.Target.(*ast.Identifier); ok {
			c.name(binding.Initializer, target.Name)
		}
	}
}

func (c *constructs) name(value ast.Expression, name unistring.String) {
	if function := c.stamps[value]; function != nil {
		value.(*ast.CallExpression).ArgumentList[0] = syntax.Named(name, function)
	}
}

// stampProperties leaves a literal's functions in place, for their names and their super, and stamps them once it is made.
func (c *constructs) stampProperties(literal *ast.ObjectLiteral) ast.Expression {
	found := false
	for _, property := range literal.Value {
		if keyed, ok := property.(*ast.PropertyKeyed); ok && c.stamps[keyed.Value] != nil && !setsPrototype(keyed) {
			keyed.Value, found = c.stamps[keyed.Value], true
		}
	}
	if !found {
		return literal
	}
	return c.runtime("stampOwn", literal.LeftBrace, literal)
}

func setsPrototype(property *ast.PropertyKeyed) bool {
	key, ok := property.Key.(*ast.StringLiteral)
	return ok && key.Value == "__proto__" && !property.Computed && property.Kind == ast.PropertyKindValue
}

// stampMethods adds a first static block. Only an instance can reach its private methods, so a first field stamps those.
func (c *constructs) stampMethods(class *ast.ClassLiteral) {
	at := class.Class
	this := func() ast.Expression { return &ast.ThisExpression{Idx: at} }
	var ofClass, ofInstance []ast.Expression
	public := false
	for _, element := range class.Body {
		method, ok := element.(*ast.MethodDefinition)
		if !ok || !c.generators[method.Body] {
			continue
		}
		key, private := method.Key.(*ast.PrivateIdentifier)
		if !private {
			public = true
			continue
		}
		stamp := c.runtime("stamp", at, &ast.PrivateDotExpression{Left: this(), Identifier: *key})
		if method.Static {
			ofClass = append(ofClass, stamp)
		} else {
			ofInstance = append(ofInstance, stamp)
		}
	}
	if public {
		prototype := &ast.DotExpression{Left: this(), Identifier: *syntax.Name("prototype", at)}
		ofClass = append(ofClass, c.runtime("stampOwn", at, this()), c.runtime("stampOwn", at, prototype))
	}
	if len(ofInstance) > 0 {
		key := &ast.PrivateIdentifier{Identifier: *syntax.Name("%stamped", at)}
		class.Body = slices.Insert(class.Body, 0, ast.ClassElement(&ast.FieldDefinition{Idx: at, Key: key, Initializer: &ast.SequenceExpression{Sequence: ofInstance}}))
	}
	if len(ofClass) > 0 {
		body := block(at, syntax.Statement(&ast.SequenceExpression{Sequence: ofClass}))
		class.Body = slices.Insert(class.Body, 0, ast.ClassElement(&ast.ClassStaticBlock{Static: at, Block: body}))
	}
}

// stampsOf returns a call for each async generator that the statements declare.
func (c *constructs) stampsOf(statements []ast.Statement) (stamps []ast.Expression) {
	for _, statement := range statements {
		if declaration, ok := statement.(*ast.FunctionDeclaration); ok && c.generators[declaration.Function] {
			name := *declaration.Function.Name
			stamps = append(stamps, c.runtime("stamp", name.Idx, &name))
		}
	}
	return stamps
}

func (c *constructs) stampDeclarations(scope *ast.BlockStatement) {
	if stamps := c.stampsOf(scope.List); len(stamps) > 0 {
		scope.List = slices.Insert(scope.List, syntax.CountDirectives(scope.List), discard(&ast.SequenceExpression{Sequence: stamps}, stamps[0].Idx0()))
	}
}

// stampInSwitch stamps in the first case's test, which is the first code to run in the scope.
func (c *constructs) stampInSwitch(choice *ast.SwitchStatement) {
	var stamps []ast.Expression
	for _, clause := range choice.Body {
		stamps = append(stamps, c.stampsOf(clause.Consequent)...)
	}
	if len(stamps) == 0 {
		return
	}
	for _, clause := range choice.Body {
		if clause.Test != nil {
			clause.Test = &ast.SequenceExpression{Sequence: append(stamps, clause.Test)}
			return
		}
	}
	only := choice.Body[0]
	only.Consequent = slices.Insert(only.Consequent, 0, discard(&ast.SequenceExpression{Sequence: stamps}, only.Case))
}
