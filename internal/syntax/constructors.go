package syntax

import (
	"cmp"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
)

func isConstructor(method *ast.MethodDefinition) bool {
	key, ok := method.Key.(*ast.StringLiteral)
	return ok && key.Value == "constructor" && !method.Static && !method.Computed
}

// mendDerivedReturns makes up for goja, which looks for this in the wrong scope when a derived constructor returns
// through a finally, so that new gives some variable's value. Such a return breaks out to one at the top of the body:
//
//	%finished: { let %result; %returning: { try { { %result = value; break %returning } } finally {} break %finished } return %result }
func mendDerivedReturns(class *ast.ClassLiteral) {
	if class.SuperClass == nil {
		return
	}
	for _, element := range class.Body {
		if method, ok := element.(*ast.MethodDefinition); ok && isConstructor(method) {
			for i, statement := range method.Body.Body.List {
				if breakAtReturns(statement) {
					method.Body.Body.List[i] = returnAfter(statement)
				}
			}
		}
	}
}

const resultName, returningLabel, finishedLabel = "%result", "%returning", "%finished"

// breakAtReturns rewrites the returns that pass a finally, and reports whether there are any.
func breakAtReturns(root ast.Statement) (found bool) {
	finals := 0
	var visit func(slot *ast.Statement)
	visit = func(slot *ast.Statement) {
		switch n := (*slot).(type) {
		case *ast.ReturnStatement:
			if finals > 0 {
				result := cmp.Or(n.Argument, undefined(n.Return))
				*slot, found = block(Statement(Assign(Name(resultName, n.Return), sequence(result))), breakTo(returningLabel)), true
			}
			return
		case *ast.TryStatement:
			if n.Finally != nil {
				finals++
				defer func() { finals-- }()
			}
		}
		eachInnerStatement(*slot, visit)
	}
	visit(&root)
	return found
}

func returnAfter(statement ast.Statement) ast.Statement {
	declaration := &ast.LexicalDeclaration{Idx: 1, Token: token.LET, List: []*ast.Binding{{Target: Name(resultName, 1)}}}
	returning := labelled(returningLabel, statement, breakTo(finishedLabel))
	return labelled(finishedLabel, declaration, returning, &ast.ReturnStatement{Return: 1, Argument: Name(resultName, 1)})
}

func labelled(label string, statements ...ast.Statement) ast.Statement {
	return &ast.LabelledStatement{Label: Name(label, 1), Colon: 1, Statement: block(statements...)}
}

func breakTo(label string) ast.Statement {
	return &ast.BranchStatement{Idx: 1, Token: token.BREAK, Label: Name(label, 1)}
}

// eachInnerStatement visits the statements that are directly inside another, and no expressions.
func eachInnerStatement(statement ast.Statement, visit func(*ast.Statement)) {
	each := func(list []ast.Statement) {
		for i := range list {
			visit(&list[i])
		}
	}
	switch n := statement.(type) {
	case *ast.BlockStatement:
		each(n.List)
	case *ast.IfStatement:
		visit(&n.Consequent)
		visit(&n.Alternate)
	case *ast.TryStatement:
		each(n.Body.List)
		if n.Catch != nil {
			each(n.Catch.Body.List)
		}
		if n.Finally != nil {
			each(n.Finally.List)
		}
	case *ast.SwitchStatement:
		for _, clause := range n.Body {
			each(clause.Consequent)
		}
	case *ast.LabelledStatement:
		visit(&n.Statement)
	case *ast.ForStatement:
		visit(&n.Body)
	case *ast.ForInStatement:
		visit(&n.Body)
	case *ast.ForOfStatement:
		visit(&n.Body)
	case *ast.WhileStatement:
		visit(&n.Body)
	case *ast.DoWhileStatement:
		visit(&n.Body)
	}
}
