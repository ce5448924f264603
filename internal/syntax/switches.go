package syntax

import (
	"fmt"
	"slices"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/token"
)

// goja compares a switch's subject with each case in turn. Where all cases are constants, a table gives
// the number of the branch instead. A branch is a run of cases and the statements that they share.

// branchHelper takes a table's number and a subject.
const branchHelper = "%branch"

const (
	// lookupCost is about how many comparisons take as long as a call of branchHelper.
	lookupCost = 8
	// A search nests as deep as it has branches, and goja's compiler recurses on that.
	mostSearched, deepestSearch = 512, 4
)

// branchTable is immutable once built.
type branchTable struct {
	integers  map[int64]int
	texts     map[string]int // ASCII only
	longest   int            // of texts
	otherwise int            // the default's branch, or one past the last
}

// add reports whether a table can hold the case. Of two equal cases, the first wins.
func (b *branchTable) add(test ast.Expression, branch int) bool {
	switch literal := test.(type) {
	case nil:
		b.otherwise = branch
		return true
	case *ast.NumberLiteral:
		value, ok := literal.Value.(int64)
		if _, seen := b.integers[value]; ok && !seen {
			b.integers[value] = branch
		}
		return ok && value < 1<<53
	case *ast.StringLiteral:
		if _, seen := b.texts[string(literal.Value)]; !seen {
			b.texts[string(literal.Value)] = branch
		}
		b.longest = max(b.longest, len(literal.Value))
		return literal.Value.AsUtf16() == nil
	}
	return false
}

func (b *branchTable) find(subject goja.Value) int {
	var branch int
	var found bool
	if goja.IsNumber(subject) {
		if integer := subject.ToInteger(); float64(integer) == subject.ToFloat() {
			branch, found = b.integers[integer]
		}
	} else if text, ok := subject.(goja.String); ok && text.Length() <= b.longest {
		branch, found = b.texts[text.String()]
	}
	if !found {
		return b.otherwise
	}
	return branch
}

func newBranchHelper(vm *goja.Runtime, tables []branchTable) goja.Value {
	return vm.ToValue(func(call goja.FunctionCall) goja.Value {
		return vm.ToValue(int64(tables[call.Argument(0).ToInteger()].find(call.Argument(1))))
	})
}

// longSwitch is a switch that may be worth a table.
type longSwitch struct {
	*ast.SwitchStatement
	depth int // enclosing switches
}

// tabulate rewrites a switch in place, if its cases are constants and that saves comparisons.
func (t *Tree) tabulate(choice longSwitch) {
	table := branchTable{integers: map[int64]int{}, texts: map[string]int{}, otherwise: -1}
	var branches [][]ast.Statement
	for i, clause := range choice.Body {
		if !table.add(clause.Test, len(branches)) {
			return
		}
		if len(clause.Consequent) > 0 || i == len(choice.Body)-1 {
			branches = append(branches, clause.Consequent)
		}
	}
	if table.otherwise < 0 {
		table.otherwise = len(branches)
	}
	// What a branch declares is in scope in all, which blocks of their own would undo.
	searched := len(branches) > 3*lookupCost && len(branches) <= mostSearched && choice.depth < deepestSearch &&
		!slices.ContainsFunc(branches, declares)
	if !searched && len(choice.Body)-len(branches) < lookupCost {
		return
	}
	at, number := choice.Switch, len(t.branchTables)
	t.branchTables = append(t.branchTables, table)
	lookup := Call(t.Helper(branchHelper, at), at, integer(number, at), choice.Discriminant)
	if searched {
		// The switch stays, for break to leave.
		choice.Discriminant, choice.Default = integer(0, at), 0
		choice.Body = []*ast.CaseStatement{{Case: at, Consequent: search{number, at}.statements(lookup, branches)}}
		return
	}
	choice.Discriminant, choice.Default, choice.Body = lookup, -1, choice.Body[:len(branches)]
	for i, clause := range choice.Body {
		clause.Test, clause.Consequent = integer(i, at), branches[i]
		if i == table.otherwise {
			clause.Test, choice.Default = nil, i
		}
	}
}

func declares(statements []ast.Statement) bool {
	return slices.ContainsFunc(statements, func(statement ast.Statement) bool {
		switch s := statement.(type) {
		case *ast.LexicalDeclaration, *ast.ClassDeclaration, *ast.FunctionDeclaration:
			return true
		case *ast.LabelledStatement:
			return declares([]ast.Statement{s.Statement})
		}
		return false
	})
}

// search reaches a branch by halving. Each branch follows a labelled block, and so falls through to the next:
//
//	none: { second: { first: { const %taken = lookup; if (%taken < 1) break first; else … } FIRST } SECOND }
type search struct {
	table int
	at    file.Idx
}

const takenBranch = "%taken"

func (s search) statements(lookup ast.Expression, branches [][]ast.Statement) []ast.Statement {
	labels := make([]*ast.Identifier, len(branches)+1)
	for i := range labels {
		labels[i] = Name(fmt.Sprintf("%%%d:%d", s.table, i), s.at)
	}
	taken := &ast.Binding{Target: Name(takenBranch, s.at), Initializer: lookup}
	list := []ast.Statement{&ast.LexicalDeclaration{Idx: s.at, Token: token.CONST, List: []*ast.Binding{taken}}, s.halve(labels, 0)}
	for i, statements := range append(branches, nil) {
		list = append([]ast.Statement{&ast.LabelledStatement{Label: labels[i], Colon: s.at, Statement: block(list...)}}, statements...)
	}
	return list
}

// halve jumps to one of labels, which are those of the branches from first on.
func (s search) halve(labels []*ast.Identifier, first int) ast.Statement {
	if len(labels) == 1 {
		return &ast.BranchStatement{Idx: s.at, Token: token.BREAK, Label: labels[0]}
	}
	half := len(labels) / 2
	return &ast.IfStatement{
		If:         s.at,
		Test:       &ast.BinaryExpression{Operator: token.LESS, Left: Name(takenBranch, s.at), Right: integer(first+half, s.at)},
		Consequent: s.halve(labels[:half], first),
		Alternate:  s.halve(labels[half:], first+half),
	}
}
