package syntax

import (
	"math"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
)

// hideFinalJump puts in a block each break or continue that stands directly in a finally.
// goja would send every other jump out of the try statement to the same place.
func hideFinalJump(try *ast.TryStatement) {
	if try.Finally == nil {
		return
	}
	for i, statement := range try.Finally.List {
		if jump, ok := statement.(*ast.BranchStatement); ok {
			try.Finally.List[i] = block(jump)
		}
	}
}

// continueAtInnerLabel is for a loop with several labels, of which goja lets continue name only the last.
func continueAtInnerLabel(outer *ast.LabelledStatement) {
	inner := outer
	for next, ok := inner.Statement.(*ast.LabelledStatement); ok; next, ok = inner.Statement.(*ast.LabelledStatement) {
		inner = next
	}
	if inner == outer {
		return
	}
	functions := 0 // which have labels of their own
	count := func(change int) func(ast.Node) {
		return func(node ast.Node) {
			switch n := node.(type) {
			case *ast.FunctionLiteral, *ast.ArrowFunctionLiteral, *ast.ClassStaticBlock:
				functions += change
			case *ast.BranchStatement:
				if functions == 0 && n.Token == token.CONTINUE && n.Label != nil && n.Label.Name == outer.Label.Name {
					n.Label.Name = inner.Label.Name
				}
			}
		}
	}
	// The walk that this is part of has bounded the depth.
	_ = Visitor{Enter: count(1), Leave: count(-1)}.walk(inner.Statement, math.MaxInt)
}
