package syntax

import (
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/unistring"
)

// hoister adds what goja lacks of Annex B: in sloppy code, a function declared in a block is also
// a var of the enclosing function, which gets its value when the declaration is reached. So
//
//	{ function f() {} }
//
// becomes
//
//	var f; { function f() {} %set:f(f) } function %set:f(%value) { f = %value }
type hoister struct {
	frames []frame
	strict bool // of the whole file
}

// frame is a function or a class.
type frame struct {
	strict     bool
	parameters *ast.ParameterList
	body       *ast.BlockStatement
	vars       *[]*ast.VariableDeclaration
	blocks     []ast.Node // that are open, inside the body
	hoisted    Names
}

func (h *hoister) top() *frame { return &h.frames[len(h.frames)-1] }

func (h *hoister) open(parameters *ast.ParameterList, body *ast.BlockStatement, vars *[]*ast.VariableDeclaration) {
	strict := h.strict || body == nil || len(h.frames) > 0 && h.top().strict || SaysUseStrict(body.List)
	h.frames = append(h.frames, frame{strict: strict, parameters: parameters, body: body, vars: vars})
}

// SaysUseStrict reports whether a body starts with the directive.
func SaysUseStrict(statements []ast.Statement) bool {
	for _, statement := range statements {
		expression, _ := statement.(*ast.ExpressionStatement)
		if expression == nil {
			break
		}
		directive, _ := expression.Expression.(*ast.StringLiteral)
		if directive == nil {
			break
		}
		if directive.Literal == `"use strict"` || directive.Literal == `'use strict'` {
			return true
		}
	}
	return false
}

func (h *hoister) enter(node ast.Node) {
	switch n := node.(type) {
	case *ast.FunctionLiteral:
		h.open(n.ParameterList, n.Body, &n.DeclarationList)
	case *ast.ArrowFunctionLiteral:
		body, ok := n.Body.(*ast.BlockStatement)
		if !ok {
			body = &ast.BlockStatement{}
		}
		h.open(n.ParameterList, body, &n.DeclarationList)
	case *ast.ClassLiteral:
		h.open(nil, nil, nil)
	case *ast.IfStatement:
		if !h.top().strict {
			n.Consequent, n.Alternate = inBlock(n.Consequent), inBlock(n.Alternate)
		}
	case *ast.BlockStatement, *ast.SwitchStatement, *ast.CatchStatement, *ast.ForStatement, *ast.ForInStatement, *ast.ForOfStatement:
		if f := h.top(); !f.strict {
			f.blocks = append(f.blocks, node)
		}
	}
}

// inBlock spells out `if (a) function f() {}`.
func inBlock(statement ast.Statement) ast.Statement {
	if declaration, ok := statement.(*ast.FunctionDeclaration); ok && !declaration.Function.Async && !declaration.Function.Generator {
		return block(statement)
	}
	return statement
}

func (h *hoister) leave(node ast.Node) {
	switch n := node.(type) {
	case *ast.FunctionLiteral, *ast.ArrowFunctionLiteral, *ast.ClassLiteral:
		h.top().declare()
		h.frames = h.frames[:len(h.frames)-1]
	case *ast.BlockStatement, *ast.SwitchStatement, *ast.CatchStatement, *ast.ForStatement, *ast.ForInStatement, *ast.ForOfStatement:
		f := h.top()
		if f.strict {
			return
		}
		f.blocks = f.blocks[:len(f.blocks)-1]
		if inner, ok := n.(*ast.BlockStatement); ok && inner != f.body {
			inner.List = f.hoistFrom(inner.List)
		} else if choice, ok := n.(*ast.SwitchStatement); ok {
			for _, clause := range choice.Body {
				clause.Consequent = f.hoistFrom(clause.Consequent)
			}
		}
	}
}

func (f *frame) hoistFrom(statements []ast.Statement) []ast.Statement {
	for i := 0; i < len(statements); i++ {
		declaration, ok := statements[i].(*ast.FunctionDeclaration)
		if !ok || declaration.Function.Async || declaration.Function.Generator || !f.mayDeclare(declaration.Function.Name.Name) {
			continue
		}
		name := *declaration.Function.Name
		if !slices.Contains(f.hoisted, name.Name) {
			f.hoisted = append(f.hoisted, name.Name)
		}
		statements = slices.Insert(statements, i+1, ast.Statement(Statement(Call(setterOf(name.Name), name.Idx, &name))))
	}
	return statements
}

// mayDeclare reports whether `var name` would be allowed here, and is no parameter.
func (f *frame) mayDeclare(name unistring.String) bool {
	taken := Names{"arguments"}.Parameters(f.parameters)
	for _, open := range f.blocks {
		if clause, ok := open.(*ast.CatchStatement); ok && IsName(clause.Parameter, name) {
			continue
		}
		if open != ast.Node(f.body) {
			taken = taken.Block(open)
			continue
		}
		for _, statement := range f.body.List {
			if _, isVar := statement.(*ast.FunctionDeclaration); !isVar {
				taken = taken.Declared(statement)
			}
		}
	}
	return !slices.Contains(taken, name)
}

func setterOf(name unistring.String) *ast.Identifier { return Name("%set:"+name.String(), 1) }

func (f *frame) declare() {
	for _, name := range f.hoisted {
		variable := &ast.Binding{Target: Name(name.String(), 1)}
		*f.vars = append(*f.vars, &ast.VariableDeclaration{Var: 1, List: []*ast.Binding{variable}})
		setter := function([]string{"%value"}, block(Statement(Assign(Name(name.String(), 1), Name("%value", 1)))), nil)
		setter.Name = setterOf(name)
		f.body.List = append(f.body.List, &ast.FunctionDeclaration{Function: setter})
	}
}
