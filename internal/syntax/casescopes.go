package syntax

import (
	"math"
	"slices"

	"github.com/dop251/goja/ast"
)

// goja miscounts the stack of a switch that both declares a name and holds a direct eval, and asks for 64 GB,
// which ends the process. So each case of such a switch gets a block of its own, or it throws where that would show.

const sharedCaseScope = "A switch that holds a direct eval cannot share a let, const, class or function between its cases. Declare it before the switch"

type caseScoper struct {
	evals int   // so far
	marks []int // what evals was at each enclosing switch
}

func (s *caseScoper) enter(node ast.Node) {
	if _, ok := node.(*ast.SwitchStatement); ok {
		s.marks = append(s.marks, s.evals)
	} else if isDirectEval(node) {
		s.evals++
	}
}

func (s *caseScoper) leave(node ast.Node) {
	if choice, ok := node.(*ast.SwitchStatement); ok {
		last := len(s.marks) - 1
		if s.evals > s.marks[last] {
			scopeCases(choice)
		}
		s.marks = s.marks[:last]
	}
}

func isDirectEval(node ast.Node) bool {
	call, ok := node.(*ast.CallExpression)
	return ok && IsName(call.Callee, "eval")
}

func scopeCases(choice *ast.SwitchStatement) {
	declared := Names{}.Block(choice)
	var evaluates, shares, inherits bool // inherits: the case before may fall through with a name set
	for _, clause := range choice.Body {
		own := Names{}.Declared(clause.Consequent...)
		uses, hasEval := freeNames(clause, declared)
		evaluates = evaluates || hasEval
		shares = shares || slices.ContainsFunc(uses, func(use *ast.Identifier) bool {
			return !slices.Contains(own, use.Name) || clause.Test != nil && use.Idx < clause.Test.Idx1()
		})
		shares = shares || hasEval && (inherits || slices.ContainsFunc(choice.Body, func(other *ast.CaseStatement) bool {
			return other != clause && slices.ContainsFunc(other.Consequent, isFunctionDeclaration)
		}))
		inherits = (inherits || len(own) > 0) && !endsInJump(clause.Consequent)
	}
	if at := choice.Switch; evaluates && shares {
		refusal := &ast.ThrowStatement{Throw: at, Argument: Call(Name("SyntaxError", at), at, Text(sharedCaseScope, at))}
		choice.Default, choice.Body = 0, []*ast.CaseStatement{{Case: at, Consequent: []ast.Statement{refusal}}}
	} else if evaluates {
		for _, clause := range choice.Body {
			if declares(clause.Consequent) {
				clause.Consequent = []ast.Statement{block(clause.Consequent...)}
			}
		}
	}
}

// freeNames returns where a case uses one of names, other than under a declaration that hides it.
func freeNames(clause *ast.CaseStatement, names Names) (uses []*ast.Identifier, hasEval bool) {
	scopes := Scopes{Watch: names.has}
	// The walk that this is part of has bounded the depth.
	_ = Visitor{
		Enter: func(node ast.Node) {
			scopes.Enter(node)
			hasEval = hasEval || isDirectEval(node)
			if short, ok := node.(*ast.PropertyShort); ok {
				node = &short.Name
			}
			if use, ok := node.(*ast.Identifier); ok && names.has(use.Name) && !scopes.Declares(use.Name) {
				uses = append(uses, use)
			}
		},
		Leave: func(ast.Node) { scopes.Leave() },
	}.walk(clause, math.MaxInt)
	return uses, hasEval
}

func isFunctionDeclaration(statement ast.Statement) bool {
	_, ok := statement.(*ast.FunctionDeclaration)
	return ok
}

func endsInJump(statements []ast.Statement) bool {
	if len(statements) == 0 {
		return false
	}
	switch last := statements[len(statements)-1].(type) {
	case *ast.BranchStatement, *ast.ReturnStatement, *ast.ThrowStatement:
		return true
	case *ast.BlockStatement:
		return endsInJump(last.List)
	}
	return false
}
