package lower

import (
	"maps"
	"slices"
	"strings"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"

	"github.com/cjs/cjs/internal/seam"
	"github.com/cjs/cjs/internal/syntax"
)

// constructs lowers the syntax that goja lacks: async generators, using, and for await outside an async function.
type constructs struct {
	*job
	tree      *syntax.Tree
	found     *statements
	unclaimed map[int]bool // the using declarations that the tree has not shown yet
	frames    []frame
	// generators are the functions that were async generators.
	generators map[*ast.FunctionLiteral]bool
	stamps     map[ast.Expression]*ast.FunctionLiteral // by the call that stamps each
	err        error
}

// frame says how the innermost function awaits.
type frame uint8

const (
	cannotAwait frame = iota
	asyncFunction
	// These two are plain generators to goja, and yield what they await.
	asyncGenerator
	moduleTop
)

func (j *job) lowerSyntax(tree *syntax.Tree, found *statements) error {
	if !found.awaits && len(found.usings) == 0 && !strings.Contains(j.text, "async") {
		return nil
	}
	c := &constructs{
		job: j, tree: tree, found: found, unclaimed: maps.Clone(found.usings),
		generators: map[*ast.FunctionLiteral]bool{}, stamps: map[ast.Expression]*ast.FunctionLiteral{},
	}
	if err := tree.Walk(syntax.Visitor{Enter: c.enter, Leave: c.leave, Replace: c.replace}); err != nil {
		return err
	}
	if len(c.unclaimed) > 0 {
		c.refuse(file.Idx(slices.Min(slices.Collect(maps.Keys(c.unclaimed)))+1), "A using declaration is not allowed here")
	}
	return c.err
}

func (c *constructs) refuse(at file.Idx, message string) {
	if c.err == nil {
		c.err = c.syntaxError(int(at)-1, "%s", message)
	}
}

func (c *constructs) frame() frame { return c.frames[len(c.frames)-1] }

func (c *constructs) enter(node ast.Node) {
	switch n := node.(type) {
	case *ast.FunctionLiteral:
		kind := frameOf(n.Async)
		if n == c.tree.Function && n.Generator {
			kind = moduleTop
		} else if n.Async && n.Generator {
			kind, n.Async, c.generators[n] = asyncGenerator, false, true
		}
		c.frames = append(c.frames, kind)
		c.functionsToVars(n.Body, &n.DeclarationList)
	case *ast.ArrowFunctionLiteral:
		c.frames = append(c.frames, frameOf(n.Async))
		if body, ok := n.Body.(*ast.BlockStatement); ok {
			c.functionsToVars(body, &n.DeclarationList)
		}
	case *ast.ClassStaticBlock:
		c.frames = append(c.frames, cannotAwait)
		c.functionsToVars(n.Block, &n.DeclarationList)
	}
}

func frameOf(async bool) frame {
	if async {
		return asyncFunction
	}
	return cannotAwait
}

func (c *constructs) leave(node ast.Node) {
	if len(c.stamps) > 0 {
		c.nameGenerators(node)
	}
	switch n := node.(type) {
	case *ast.FunctionLiteral, *ast.ArrowFunctionLiteral, *ast.ClassStaticBlock:
		c.frames = c.frames[:len(c.frames)-1]
	case *ast.ClassLiteral:
		c.stampMethods(n)
	case *ast.ReturnStatement:
		if n.Argument != nil && c.frame() == asyncGenerator {
			n.Argument = c.await(n.Argument, n.Return)
		}
	case *ast.BlockStatement:
		c.lowerLoops(n.List)
		c.stampDeclarations(n)
		if n != c.tree.Function.Body || c.format != seam.GlobalScript {
			c.lowerUsings(n)
		}
	case *ast.CaseStatement:
		c.lowerLoops(n.Consequent)
	case *ast.SwitchStatement:
		c.stampInSwitch(n)
	case *ast.IfStatement:
		c.lowerLoop(&n.Consequent)
		c.lowerLoop(&n.Alternate)
	case *ast.WithStatement:
		c.lowerLoop(&n.Body)
	case *ast.WhileStatement:
		c.lowerLoop(&n.Body)
	case *ast.DoWhileStatement:
		c.lowerLoop(&n.Body)
	case *ast.ForStatement:
		c.lowerLoop(&n.Body)
	case *ast.ForInStatement:
		c.lowerLoop(&n.Body)
	case *ast.ForOfStatement:
		c.lowerLoop(&n.Body)
	}
}

func (c *constructs) replace(expression ast.Expression) ast.Expression {
	switch n := expression.(type) {
	case *ast.FunctionLiteral:
		if c.generators[n] {
			stamped := c.runtime("stamp", n.Function, n)
			c.stamps[stamped] = n
			return stamped
		}
	case *ast.ObjectLiteral:
		return c.stampProperties(n)
	case *ast.AwaitExpression:
		if c.frame() == asyncGenerator {
			return c.await(n.Argument, n.Await)
		}
	case *ast.YieldExpression:
		if c.frame() == asyncGenerator {
			return c.lowerYield(n)
		}
	}
	return expression
}

func (c *constructs) await(value ast.Expression, at file.Idx) ast.Expression {
	switch c.frame() {
	case cannotAwait:
		c.refuse(at, "await is only valid in async functions and the top level bodies of modules")
	case asyncFunction:
		return &ast.AwaitExpression{Await: at, Argument: value}
	case moduleTop:
		c.found.info.Async = true
	case asyncGenerator:
	}
	return &ast.YieldExpression{Yield: at, Argument: value}
}

// runtime builds a call of a function that lowered.js exports.
func (c *constructs) runtime(name string, at file.Idx, arguments ...ast.Expression) *ast.CallExpression {
	return syntax.Call(&ast.DotExpression{Left: c.tree.Helper(seam.HelperRuntime, at), Identifier: *syntax.Name(name, at)}, at, arguments...)
}
