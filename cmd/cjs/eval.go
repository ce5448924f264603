package main

import (
	"errors"
	"slices"
	"strings"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/internal/corenames"
	"github.com/cjs/cjs/internal/seam"
	"github.com/cjs/cjs/internal/syntax"
)

// evalName is the module that stands for the text of -e or -p.
const evalName = "[eval]"

func withText(code string, edit func(*syntax.Tree)) cjs.LoaderOption {
	return cjs.WithModule(evalName, func(m *cjs.Module) error {
		if err := defineCoreGlobals(m); err != nil {
			return err
		}
		return seam.Of(m.Loader()).Tools().RunText(code, edit)
	})
}

// printValue edits a program to end by printing the value of the last expression statement that ran.
func printValue(tree *syntax.Tree) {
	const value = "%value"
	program, functions := tree.Function, 0
	count := func(node ast.Node, change int) {
		switch node.(type) {
		case *ast.FunctionLiteral, *ast.ArrowFunctionLiteral, *ast.ClassLiteral:
			functions += change
		}
	}
	// The tree has been walked before, so it is not too deep.
	_ = tree.Walk(syntax.Visitor{
		Enter: func(node ast.Node) { count(node, 1) },
		Leave: func(node ast.Node) {
			count(node, -1)
			if statement, ok := node.(*ast.ExpressionStatement); ok && functions == 1 && !isUseStrict(statement) {
				statement.Expression = syntax.Assign(syntax.Name(value, statement.Idx0()), statement.Expression)
			}
		},
	})
	log := &ast.DotExpression{Left: syntax.Name("console", 1), Identifier: *syntax.Name("log", 1)}
	program.ParameterList.List = append(program.ParameterList.List, &ast.Binding{Target: syntax.Name(value, 1)})
	program.Body.List = append(program.Body.List, syntax.Statement(syntax.Call(log, 1, syntax.Name(value, 1))))
}

func isUseStrict(statement *ast.ExpressionStatement) bool {
	text, ok := statement.Expression.(*ast.StringLiteral)
	return ok && text.Value == "use strict"
}

// defineCoreGlobals lets one-liners say path.join(…) with no require, as Node does.
func defineCoreGlobals(m *cjs.Module) (err error) {
	vm := m.Loader().Runtime()
	global := vm.GlobalObject()
	taken := global.GetOwnPropertyNames()
	for _, name := range corenames.All() {
		if strings.ContainsAny(name, ":/") || name[0] == '_' || slices.Contains(taken, name) {
			continue
		}
		get := func() goja.Value {
			exports, err := m.Require(name)
			if err != nil {
				m.Loader().Throw(err)
			}
			return exports
		}
		set := func(value goja.Value) error {
			return global.DefineDataProperty(name, value, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_TRUE)
		}
		err = errors.Join(err, global.DefineAccessorProperty(name, vm.ToValue(get), vm.ToValue(set), goja.FLAG_TRUE, goja.FLAG_FALSE))
	}
	return err
}
