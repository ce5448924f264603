package syntax

import (
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/unistring"
)

// Names is a list of identifiers' names.
type Names []unistring.String

func (names Names) has(name unistring.String) bool { return slices.Contains(names, name) }

// Bound adds the names in a declaration's or an assignment's target.
func (names Names) Bound(target ast.Expression) Names {
	switch t := target.(type) {
	case *ast.Identifier:
		return append(names, t.Name)
	case *ast.PropertyShort:
		return append(names, t.Name.Name)
	case *ast.PropertyKeyed:
		return names.Bound(t.Value)
	case *ast.AssignExpression:
		return names.Bound(t.Left)
	case *ast.Binding:
		return names.Bound(t.Target)
	case *ast.ArrayPattern:
		for _, element := range t.Elements {
			names = names.Bound(element)
		}
		return names.Bound(t.Rest)
	case *ast.ObjectPattern:
		for _, property := range t.Properties {
			names = names.Bound(property)
		}
		return names.Bound(t.Rest)
	}
	return names
}

// Bindings adds the names that a list of bindings declares.
func (names Names) Bindings(list []*ast.Binding) Names {
	for _, binding := range list {
		names = names.Bound(binding.Target)
	}
	return names
}

// Parameters adds a function's parameters.
func (names Names) Parameters(list *ast.ParameterList) Names {
	return names.Bindings(list.List).Bound(list.Rest)
}

// Vars adds the names that a function declares with var.
func (names Names) Vars(declarations []*ast.VariableDeclaration) Names {
	for _, declaration := range declarations {
		names = names.Bindings(declaration.List)
	}
	return names
}

// Declared adds the names that these statements declare with let, const, class and function.
func (names Names) Declared(statements ...ast.Statement) Names {
	for _, statement := range statements {
		switch s := statement.(type) {
		case *ast.LexicalDeclaration:
			names = names.Bindings(s.List)
		case *ast.ClassDeclaration:
			names = append(names, s.Class.Name.Name)
		case *ast.FunctionDeclaration:
			names = append(names, s.Function.Name.Name)
		}
	}
	return names
}

// Block adds the names that a block, switch, loop or catch clause brings into scope.
func (names Names) Block(node ast.Node) Names {
	switch n := node.(type) {
	case *ast.BlockStatement:
		return names.Declared(n.List...)
	case *ast.SwitchStatement:
		for _, clause := range n.Body {
			names = names.Declared(clause.Consequent...)
		}
	case *ast.CatchStatement:
		return names.Bound(n.Parameter)
	case *ast.ForStatement:
		if head, ok := n.Initializer.(*ast.ForLoopInitializerLexicalDecl); ok {
			return names.Bindings(head.LexicalDeclaration.List)
		}
	case *ast.ForInStatement:
		return names.Block(n.Into)
	case *ast.ForOfStatement:
		return names.Block(n.Into)
	case *ast.ForDeclaration:
		return names.Bound(n.Target)
	}
	return names
}

// Scopes follows a walk, and knows which names the functions and blocks around the current node declare.
type Scopes struct {
	// Watch says which names to keep track of.
	Watch func(unistring.String) bool

	declared map[unistring.String]int
	stack    Names
	marks    []int
	// A function's vars are not in scope in its parameters, nor a switch's names in its subject.
	deferred map[ast.Node]Names
}

// Declares reports whether a watched name is in scope.
func (s *Scopes) Declares(name unistring.String) bool { return s.declared[name] > 0 }

// Enter must be called as the walk enters each node, and Leave as it leaves.
func (s *Scopes) Enter(node ast.Node) {
	mark := len(s.stack)
	s.marks = append(s.marks, mark)
	switch n := node.(type) {
	case *ast.FunctionLiteral:
		if s.stack = append(s.stack.Parameters(n.ParameterList), "arguments"); n.Name != nil {
			s.stack = append(s.stack, n.Name.Name)
		}
		s.postpone(n.Body, Names{}.Vars(n.DeclarationList))
	case *ast.ArrowFunctionLiteral:
		s.stack = s.stack.Parameters(n.ParameterList)
		s.postpone(n.Body, Names{}.Vars(n.DeclarationList))
	case *ast.ClassLiteral:
		if n.Name != nil {
			s.stack = append(s.stack, n.Name.Name)
		}
	case *ast.ClassStaticBlock:
		s.stack = s.stack.Vars(n.DeclarationList)
	case *ast.SwitchStatement:
		names := Names{}.Block(n)
		for _, clause := range n.Body {
			s.postpone(clause, names)
		}
	case *ast.BlockStatement, *ast.CaseStatement:
		s.stack = append(s.stack.Block(node), s.deferred[node]...)
		delete(s.deferred, node)
	case *ast.CatchStatement, *ast.ForStatement, *ast.ForInStatement, *ast.ForOfStatement:
		s.stack = s.stack.Block(node)
	}
	s.count(s.stack[mark:], +1)
}

// Leave undoes Enter.
func (s *Scopes) Leave() {
	last := len(s.marks) - 1
	s.count(s.stack[s.marks[last]:], -1)
	s.stack, s.marks = s.stack[:s.marks[last]], s.marks[:last]
}

func (s *Scopes) postpone(node ast.Node, names Names) {
	if len(names) == 0 {
		return
	}
	if s.deferred == nil {
		s.deferred = map[ast.Node]Names{}
	}
	s.deferred[node] = names
}

func (s *Scopes) count(names Names, change int) {
	for _, name := range names {
		if !s.Watch(name) {
			continue
		}
		if s.declared == nil {
			s.declared = map[unistring.String]int{}
		}
		s.declared[name] += change
	}
}
