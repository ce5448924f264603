package syntax

import (
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/token"
)

// chainMender makes up for goja, whose ?. jumps to the end of its chain and leaves on the stack what a call further on
// has already put there. That shifts later values and variables. It happens if that call spreads its arguments, as in
// f?.(...list), or calls the result of another, as in a?.b()(). There, the ?. becomes a conditional expression.
type chainMender struct {
	// references are the chains that are deleted or called. Their parents need more than their values.
	references map[*ast.OptionalChain]bool
}

func (c *chainMender) enter(node ast.Node) {
	switch n := node.(type) {
	case *ast.Optional:
		// (a?.b)?.() means a?.b?.(), and goja takes too much off the stack for it.
		for chain, ok := n.Expression.(*ast.OptionalChain); ok; chain, ok = n.Expression.(*ast.OptionalChain) {
			n.Expression = chain.Expression
		}
	case *ast.CallExpression:
		c.noteReference(n.Callee) // if that is cut short, the call throws, which clears the stack
	case *ast.TemplateLiteral:
		c.noteReference(n.Tag)
	case *ast.UnaryExpression:
		if n.Operator == token.DELETE {
			c.noteReference(n.Operand)
		}
	}
}

func (c *chainMender) noteReference(e ast.Expression) {
	if chain, ok := e.(*ast.OptionalChain); ok {
		if c.references == nil {
			c.references = map[*ast.OptionalChain]bool{}
		}
		c.references[chain] = true
	}
}

func (c *chainMender) replace(e ast.Expression) ast.Expression {
	switch n := e.(type) {
	case *ast.OptionalChain:
		if !c.references[n] && leaks(n.Expression) {
			return unchain(n, n, undefined(n.Idx0()))
		}
	case *ast.UnaryExpression:
		if chain, ok := n.Operand.(*ast.OptionalChain); ok && n.Operator == token.DELETE && leaks(chain.Expression) {
			return unchain(chain, n, &ast.BooleanLiteral{Idx: n.Idx, Value: true})
		}
	}
	return e
}

// HasLeakingChain reports whether goja would go wrong on a program that it parsed, which is then not for it to compile.
func HasLeakingChain(program *ast.Program) (found bool) {
	const maxDepth = 10_000 // goja's parser's
	_ = Visitor{Enter: func(node ast.Node) {
		switch n := node.(type) {
		case *ast.OptionalChain:
			found = found || leaks(n.Expression)
		case *ast.Optional:
			_, nested := n.Expression.(*ast.OptionalChain)
			found = found || nested
		}
	}}.walk(block(program.Body...), maxDepth)
	return found
}

// unchain takes each leaking ?. out of a chain. It returns what gives short if one of them stops, and otherwise whole.
func unchain(chain *ast.OptionalChain, whole, short ast.Expression) ast.Expression {
	if !leaks(chain.Expression) {
		return whole
	}
	var first *ast.Expression
	var user ast.Expression // the link that follows first
	for slot, above := &chain.Expression, ast.Expression(nil); slot != nil; slot, above = linkBefore(*slot), *slot {
		if _, ok := (*slot).(*ast.Optional); ok {
			first, user = slot, above
		}
	}
	tested := takeOptional(first, user)
	at := tested.Idx0()
	return &ast.ConditionalExpression{
		Test:       &ast.BinaryExpression{Operator: token.EQUAL, Left: tested, Right: &ast.NullLiteral{Idx: at}, Comparison: true},
		Consequent: short,
		Alternate:  unchain(chain, whole, short),
	}
}

// takeOptional returns what evaluates the operand of the ?. in slot, and leaves there what reads it back.
func takeOptional(slot *ast.Expression, user ast.Expression) ast.Expression {
	operand := (*slot).(*ast.Optional).Expression
	at := operand.Idx0()
	// A variable is read again, so that errors can name it, and a with statement's object is still the receiver.
	if name, ok := operand.(*ast.Identifier); ok && name.Name != "eval" {
		*slot = name
		return name
	}
	call, isCalled := user.(*ast.CallExpression)
	object := linkBefore(operand)
	if _, isResult := operand.(*ast.CallExpression); !isCalled || isResult || object == nil {
		*slot = Name(Scratch, at)
		return Assign(Name(Scratch, at), operand)
	}
	var receiver ast.Expression = &ast.ThisExpression{Idx: at}
	if _, isSuper := (*object).(*ast.SuperExpression); !isSuper {
		receiver, *object = Assign(Name(Scratch, at), *object), Name(Scratch, at)
	}
	*slot = callMethod(callMethod(function(nil, block(), nil), at), at)
	call.ArgumentList = append([]ast.Expression{kept(at, 1), kept(at, 0)}, call.ArgumentList...)
	return element(at, Assign(Name(Scratch, at), Array(at, receiver, operand)), integer(1, at))
}

func callMethod(of ast.Expression, at file.Idx) ast.Expression {
	return &ast.DotExpression{Left: of, Identifier: *Name("call", at)}
}

// leaks reports whether a ?. among the links that end in e jumps over a call that has begun.
func leaks(e ast.Expression) bool {
	begun, isCallee := false, false
	for slot := &e; slot != nil; slot = linkBefore(*slot) {
		switch n := (*slot).(type) {
		case *ast.Optional:
			if begun {
				return true
			}
		case *ast.CallExpression:
			begun, isCallee = begun || isCallee || hasSpread(n.ArgumentList), true
		default:
			isCallee = false
		}
	}
	return false
}

func hasSpread(arguments []ast.Expression) bool {
	for _, argument := range arguments {
		if _, ok := argument.(*ast.SpreadElement); ok {
			return true
		}
	}
	return false
}

// linkBefore returns where a link of a chain holds the one before it, or nil if e is no link.
func linkBefore(e ast.Expression) *ast.Expression {
	switch n := e.(type) {
	case *ast.Optional:
		return &n.Expression
	case *ast.CallExpression:
		return &n.Callee
	case *ast.DotExpression:
		return &n.Left
	case *ast.PrivateDotExpression:
		return &n.Left
	case *ast.BracketExpression:
		return &n.Left
	}
	return nil
}
