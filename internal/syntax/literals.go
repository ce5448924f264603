package syntax

import (
	"strconv"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
)

// literal makes, in one runtime, the function that stands for one of a file's literals.
type literal func(vm *goja.Runtime) func(goja.FunctionCall) goja.Value

// replaceLiteral has the literals that goja handles badly come from Go.
func (t *Tree) replaceLiteral(expression ast.Expression) ast.Expression {
	if n, ok := expression.(*ast.RegExpLiteral); ok {
		if program := quickLiteral(n); program != nil {
			return Call(t.addLiteral(n, regExpLiteral(program)), n.Idx)
		}
	}
	return expression
}

func (t *Tree) addLiteral(at ast.Node, maker literal) ast.Expression {
	if t.literals == nil {
		t.literals = map[string]literal{}
	}
	name := "%" + strconv.Itoa(len(t.literals))
	t.literals[name] = maker
	t.helpers = append(t.helpers, name)
	return Name(name, at.Idx0())
}

func regExpLiteral(program *goja.Program) literal {
	return func(vm *goja.Runtime) func(goja.FunctionCall) goja.Value {
		return func(goja.FunctionCall) goja.Value {
			value, err := vm.RunProgram(program)
			if err != nil {
				panic(err)
			}
			return value
		}
	}
}
