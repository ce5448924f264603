package vm

import (
	"slices"
	"strings"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
	"github.com/dop251/goja/unistring"

	"github.com/cjs/cjs/internal/syntax"
)

const (
	scopeName   = "%scope"
	contextName = "%context"
	globalName  = "%global"
	mainName    = "%main"
	resultName  = "%result"
	valueName   = "%value"
)

// enclose turns a global script into one that gives a function, which runs it in any context of scope.js:
//
//	%scope => { with (%scope) return (%context, %global, %main, %result) => { %context.declare(…); …; return %result } }
func enclose(tree *syntax.Tree) {
	script := tree.Function
	strict := syntax.SaysUseStrict(script.Body.List)
	vars := syntax.Names{}.Vars(script.DeclarationList)
	redirect(tree)

	var functions, lexicals syntax.Names
	var assignments, rest []ast.Statement
	for _, statement := range script.Body.List {
		declaration, ok := statement.(*ast.FunctionDeclaration)
		if !ok {
			lexicals, rest = lexicals.Declared(statement), append(rest, statement)
			continue
		}
		name := declaration.Function.Name
		if isHidden(name.Name) {
			rest = append(rest, statement)
			continue
		}
		declaration.Function.Name, functions = nil, append(functions, name.Name)
		assignments = append(assignments, syntax.Statement(syntax.Assign(name, declaration.Function)))
	}

	var directives []ast.Statement
	if strict {
		directives = append(directives, syntax.Statement(&ast.StringLiteral{Idx: 1, Literal: `"use strict"`, Value: "use strict"}))
	}
	declare := syntax.Statement(ask("declare", list(vars, quoted), list(functions, quoted), list(lexicals, accessors)))
	body := slices.Concat(directives, []ast.Statement{declare}, assignments, rest, []ast.Statement{returning(named(resultName))})
	run := arrow(body, contextName, globalName, mainName, resultName)
	for _, name := range vars {
		if isHidden(name) {
			run.DeclarationList = append(run.DeclarationList, &ast.VariableDeclaration{Var: 1, List: []*ast.Binding{{Target: named(name.String())}}})
		}
	}
	with := &ast.WithStatement{With: 1, Object: named(scopeName), Body: returning(run)}
	script.Body.List, script.DeclarationList = []ast.Statement{syntax.Statement(arrow([]ast.Statement{with}, scopeName))}, nil
}

// accessors lets later scripts reach a let, const or class.
func accessors(name unistring.String) ast.Expression {
	get := arrow([]ast.Statement{returning(named(name.String()))})
	set := arrow([]ast.Statement{syntax.Statement(syntax.Assign(named(name.String()), named(valueName)))}, valueName)
	return syntax.Array(1, quoted(name), get, set)
}

func isHidden(name unistring.String) bool { return strings.HasPrefix(string(name), "%") }

func named(name string) *ast.Identifier { return syntax.Name(name, 1) }

func quoted(name unistring.String) ast.Expression { return syntax.Text(name, 1) }

func list(names syntax.Names, element func(unistring.String) ast.Expression) ast.Expression {
	array := syntax.Array(1)
	for _, name := range names {
		if !isHidden(name) {
			array.Value = append(array.Value, element(name))
		}
	}
	return array
}

// ask calls a method of the context.
func ask(method string, arguments ...ast.Expression) ast.Expression {
	return syntax.Call(&ast.DotExpression{Left: named(contextName), Identifier: *named(method)}, 1, arguments...)
}

func sequence(first, then ast.Expression) ast.Expression {
	return &ast.SequenceExpression{Sequence: []ast.Expression{first, then}}
}

// plain makes e a mere value: a callee gets no receiver, and a function no name.
func plain(e ast.Expression) ast.Expression { return sequence(&ast.NullLiteral{Idx: e.Idx0()}, e) }

func returning(e ast.Expression) ast.Statement { return &ast.ReturnStatement{Return: 1, Argument: e} }

func arrow(statements []ast.Statement, parameters ...string) *ast.ArrowFunctionLiteral {
	head := &ast.ParameterList{Opening: 1, Closing: 1}
	for _, name := range parameters {
		head.List = append(head.List, &ast.Binding{Target: named(name)})
	}
	return &ast.ArrowFunctionLiteral{Start: 1, ParameterList: head, Body: &ast.BlockStatement{LeftBrace: 1, List: statements, RightBrace: 1}}
}

// contextThis is this, but the context's global object where goja would give the main one.
func contextThis(this *ast.ThisExpression) ast.Expression {
	return &ast.ConditionalExpression{
		Test:       &ast.BinaryExpression{Operator: token.STRICT_EQUAL, Left: this, Right: syntax.Name(mainName, this.Idx), Comparison: true},
		Consequent: syntax.Name(globalName, this.Idx),
		Alternate:  &ast.ThisExpression{Idx: this.Idx},
	}
}
