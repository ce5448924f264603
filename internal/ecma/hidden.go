package ecma

import (
	"sync"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
	"github.com/dop251/goja/unistring"
)

// A Hidden is a global lexical variable whose name starts with "%". Compiled code anywhere
// can reach it, and no script can list or spell it.
type Hidden struct {
	name        string
	declaration func() *goja.Program
}

// NewHidden is for a package-level variable.
//
//go:noinline
func NewHidden(name string) Hidden {
	return Hidden{name, sync.OnceValue(func() *goja.Program {
		variable := &ast.Binding{Target: &ast.Identifier{Name: unistring.String(name), Idx: 1}}
		program, err := goja.CompileAST(&ast.Program{Body: []ast.Statement{&ast.LexicalDeclaration{Idx: 1, Token: token.LET, List: []*ast.Binding{variable}}}}, true)
		Must(err)
		return program
	})}
}

// Get returns nil if the variable was never set.
func (h Hidden) Get(vm *goja.Runtime) goja.Value { return vm.Get(h.name) }

// Set declares the variable if need be.
func (h Hidden) Set(vm *goja.Runtime, value goja.Value) {
	if h.Get(vm) == nil {
		_, err := vm.RunProgram(h.declaration())
		Must(err)
	}
	Must(vm.Set(h.name, value))
}
