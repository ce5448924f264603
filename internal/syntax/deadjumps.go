package syntax

import (
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
)

// jumpMender makes up for goja, which compiles code that it knows to be dead into a scratch program, but patches
// each break and continue of that into the real one, over whatever is there. So such code must not look dead.
type jumpMender struct {
	last   *ast.BranchStatement
	before []*ast.BranchStatement // last, as each enclosing if, for and while began
}

func (j *jumpMender) enter(node ast.Node) {
	switch n := node.(type) {
	case *ast.BranchStatement:
		j.last = n
	case *ast.IfStatement, *ast.ForStatement, *ast.WhileStatement:
		j.before = append(j.before, j.last)
	}
}

func (j *jumpMender) leave(node ast.Node) {
	switch n := node.(type) {
	case *ast.IfStatement:
		j.mendTest(&n.Test)
	case *ast.ForStatement:
		j.mendTest(&n.Test)
	case *ast.WhileStatement:
		j.mendTest(&n.Test)
	case *ast.BlockStatement:
		j.mendList(n.List)
	case *ast.CaseStatement:
		j.mendList(n.Consequent)
	}
}

// mendTest hides a constant in a sequence, which goja does not fold.
func (j *jumpMender) mendTest(test *ast.Expression) {
	top := len(j.before) - 1
	if j.before[top] != j.last && mayFold(*test) {
		*test = &ast.SequenceExpression{Sequence: []ast.Expression{integer(0, (*test).Idx0()), *test}}
	}
	j.before = j.before[:top]
}

// mendList hides in a block each jump that another follows.
func (j *jumpMender) mendList(statements []ast.Statement) {
	for i, statement := range statements {
		if jump, ok := statement.(*ast.BranchStatement); ok && jump != j.last {
			statements[i] = block(jump)
		}
	}
}

// mayFold reports whether goja might take e for a constant.
func mayFold(e ast.Expression) bool {
	switch n := e.(type) {
	case *ast.BooleanLiteral, *ast.NullLiteral, *ast.NumberLiteral, *ast.StringLiteral:
		return true
	case *ast.UnaryExpression:
		return mayFold(n.Operand)
	case *ast.BinaryExpression:
		mayStop := n.Operator == token.LOGICAL_AND || n.Operator == token.LOGICAL_OR || n.Operator == token.COALESCE
		return mayFold(n.Left) && (mayStop || mayFold(n.Right))
	}
	return false
}
