package lower

import (
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"

	"github.com/cjs/cjs/internal/syntax"
)

func (c *constructs) lowerLoops(list []ast.Statement) {
	for i := range list {
		c.lowerLoop(&list[i])
	}
}

// lowerLoop lowers the loop in slot, if there is one. Its labels stay on the loop, inside whatever is put around that.
func (c *constructs) lowerLoop(slot *ast.Statement) {
	inner := slot
	for labelled, ok := (*inner).(*ast.LabelledStatement); ok; labelled, ok = (*inner).(*ast.LabelledStatement) {
		inner = &labelled.Statement
	}
	switch loop := (*inner).(type) {
	case *ast.ForStatement:
		if head, ok := loop.Initializer.(*ast.ForLoopInitializerLexicalDecl); ok {
			if using, awaits := c.lowerUsing(&head.LexicalDeclaration); using {
				*slot = block(loop.For, c.disposing(loop.For, awaits, *slot)...)
			}
		}
	case *ast.ForOfStatement:
		c.lowerUsingOf(loop)
		if loop.Await && c.frame() != asyncFunction {
			*inner = c.stepping(loop)
			*slot = c.closing(loop, *slot)
		}
	}
}

// stepping builds
//
//	while (%loop.accept(await %loop.next())) { const x = %loop.value; body }
func (c *constructs) stepping(loop *ast.ForOfStatement) ast.Statement {
	at := loop.Source.Idx0()
	state := variable{"%loop", at}
	var bind ast.Statement
	switch into := loop.Into.(type) {
	case *ast.ForDeclaration:
		keyword := token.LET
		if into.IsConst {
			keyword = token.CONST
		}
		bind = lexical(keyword, into.Idx, &ast.Binding{Target: into.Target, Initializer: state.get("value")})
	case *ast.ForIntoVar:
		bind = &ast.VariableStatement{Var: at, List: []*ast.Binding{{Target: into.Binding.Target, Initializer: state.get("value")}}}
	case *ast.ForIntoExpression:
		bind = syntax.Statement(syntax.Assign(into.Expression, state.get("value")))
	}
	if _, declares := loop.Body.(*ast.FunctionDeclaration); declares {
		c.refuse(loop.Body.Idx0(), "A function cannot be declared as the body of a loop")
	}
	return &ast.WhileStatement{While: loop.For, Test: state.call("accept", c.await(state.call("next"), at)), Body: block(at, bind, loop.Body)}
}

// closing builds
//
//	{
//		const %loop = %runtime.newLoop();
//		{ %loop.open(source); let x }
//		try { steps }
//		catch (%error) { try { if (%loop.close()) await %loop.closed } catch {} throw %error }
//		finally { if (%loop.close()) %loop.check(await %loop.closed) }
//	}
//
// The let keeps the source from reading an outer x.
func (c *constructs) closing(loop *ast.ForOfStatement, steps ast.Statement) ast.Statement {
	at := loop.Source.Idx0()
	state := variable{"%loop", at}
	open := block(at, syntax.Statement(state.call("open", loop.Source)))
	for _, name := range (syntax.Names{}).Block(loop) {
		open.List = append(open.List, lexical(token.LET, at, &ast.Binding{Target: &ast.Identifier{Name: name, Idx: at}}))
	}
	ifOpen := func(then ast.Expression) *ast.BlockStatement {
		return block(at, &ast.IfStatement{If: at, Test: state.call("close"), Consequent: syntax.Statement(then)})
	}
	guarded := tryCatch(block(at, steps),
		tryCatch(ifOpen(c.await(state.get("closed"), at))), &ast.ThrowStatement{Throw: at, Argument: syntax.Name(caught, at)})
	guarded.Finally = ifOpen(state.call("check", c.await(state.get("closed"), at)))
	return block(at, state.declare(c.runtime("newLoop", at)), open, guarded)
}
