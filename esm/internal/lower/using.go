package lower

import (
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"

	"github.com/cjs/cjs/esm/internal/lex"
	"github.com/cjs/cjs/internal/syntax"
)

// resources is the variable that holds what the innermost scope must dispose of.
const resources = "%resources"

// markUsing overwrites the word at i, or the await before it, with const, if it starts a declaration.
func (r *reader) markUsing(i int) {
	tokens := r.tokens
	keyword, name := tokens[i], tokens.At(i+1)
	if name.Kind != lex.Word || name.NewLine || slices.Contains([]string{"in", "instanceof", "extends"}, name.Text) {
		return
	}
	awaits := tokens.Match(i-1, "await") && !keyword.NewLine && !tokens.IsMember(i-1)
	// `for (using of of)` assigns to a variable called using.
	if !tokens.Match(i+2, "=") && (!tokens.Match(i+2, "of") || name.Text == "of" && !awaits) {
		return
	}
	if awaits {
		copy(r.edited[keyword.Start():], "     ")
		keyword = tokens[i-1]
	}
	copy(r.edited[keyword.Start():], "const")
	r.usings[keyword.Start()] = awaits
}

// claim reports whether the const at a position was using, and whether it was await using.
func (c *constructs) claim(at file.Idx) (using, awaits bool) {
	awaits, using = c.unclaimed[int(at)-1]
	delete(c.unclaimed, int(at)-1)
	return using, awaits
}

// use builds the call that adds a resource to its scope.
func (c *constructs) use(target ast.BindingTarget, value ast.Expression, awaits bool) ast.Expression {
	name, ok := target.(*ast.Identifier)
	if !ok || value == nil {
		c.refuse(target.Idx0(), "A using declaration needs a name and an initializer")
		return value
	}
	method := "use"
	if awaits {
		method = "useAsync"
	}
	return variable{resources, name.Idx}.call(method, syntax.Named(name.Name, value))
}

func (c *constructs) lowerUsing(declaration *ast.LexicalDeclaration) (using, awaits bool) {
	if using, awaits = c.claim(declaration.Idx); using {
		for _, binding := range declaration.List {
			binding.Initializer = c.use(binding.Target, binding.Initializer, awaits)
		}
	}
	return using, awaits
}

func (c *constructs) lowerUsings(scope *ast.BlockStatement) {
	var first file.Idx
	anyAwaits := false
	for _, statement := range scope.List {
		if declaration, ok := statement.(*ast.LexicalDeclaration); ok {
			if using, awaits := c.lowerUsing(declaration); using && (first == 0 || awaits && !anyAwaits) {
				first, anyAwaits = declaration.Idx, awaits
			}
		}
	}
	if first != 0 {
		start := syntax.CountDirectives(scope.List)
		scope.List = slices.Concat(scope.List[:start], c.disposing(first, anyAwaits, scope.List[start:]...))
	}
}

// lowerUsingOf makes each turn of `for (using x of list)` a scope.
func (c *constructs) lowerUsingOf(loop *ast.ForOfStatement) {
	head, ok := loop.Into.(*ast.ForDeclaration)
	if !ok {
		return
	}
	name, plain := head.Target.(*ast.Identifier)
	if using, awaits := c.claim(head.Idx); using && plain {
		use := c.use(name, &ast.Identifier{Name: name.Name, Idx: name.Idx}, awaits)
		loop.Body = block(head.Idx, c.disposing(head.Idx, awaits, discard(syntax.Array(head.Idx, use), head.Idx), loop.Body)...)
	}
}

// disposing builds
//
//	const %resources = %runtime.newResources();
//	try { body } catch (%error) { %resources.fail(%error) } finally {
//		while (%resources.release()) try { await %resources.pending } catch (%error) { %resources.fail(%error) }
//	}
//
// release throws in the end if anything failed. A scope with no await using needs just one call.
func (c *constructs) disposing(at file.Idx, awaits bool, body ...ast.Statement) []ast.Statement {
	scope := variable{resources, at}
	guard := func(statements ...ast.Statement) *ast.TryStatement {
		return tryCatch(block(at, statements...), syntax.Statement(scope.call("fail", syntax.Name(caught, at))))
	}
	guarded := guard(body...)
	if awaits {
		wait := guard(syntax.Statement(c.await(scope.get("pending"), at)))
		guarded.Finally = block(at, &ast.WhileStatement{While: at, Test: scope.call("release"), Body: wait})
	} else {
		guarded.Finally = block(at, syntax.Statement(scope.call("release")))
	}
	return []ast.Statement{scope.declare(c.runtime("newResources", at)), guarded}
}

// functionsToVars prepares a function's body that is about to move into a try block. Its function
// declarations must go along to see its constants, and yet stay variables of the whole function.
func (c *constructs) functionsToVars(body *ast.BlockStatement, vars *[]*ast.VariableDeclaration) {
	if len(c.unclaimed) == 0 || !slices.ContainsFunc(body.List, func(statement ast.Statement) bool {
		declaration, ok := statement.(*ast.LexicalDeclaration)
		if ok {
			_, ok = c.unclaimed[int(declaration.Idx)-1]
		}
		return ok
	}) {
		return
	}
	var functions []*ast.Binding
	for i, statement := range body.List {
		if declaration, ok := statement.(*ast.FunctionDeclaration); ok {
			function := declaration.Function
			functions = append(functions, &ast.Binding{Target: function.Name, Initializer: function})
			body.List[i], function.Name = &ast.EmptyStatement{Semicolon: function.Function}, nil
		}
	}
	if len(functions) > 0 {
		at := functions[0].Idx0()
		*vars = append(*vars, &ast.VariableDeclaration{Var: at, List: functions})
		body.List = slices.Insert(body.List, syntax.CountDirectives(body.List), ast.Statement(&ast.VariableStatement{Var: at, List: functions}))
	}
}
