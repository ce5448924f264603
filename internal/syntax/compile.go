package syntax

import (
	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/parser"
)

// Script is a compiled file. It is immutable, and any runtime may run it.
type Script struct {
	Uses Uses
	// Requires are the constant requests outside any function: those that running the file will likely make.
	Requires []string

	program *goja.Program
}

// Compile compiles the tree, which must not be used again.
func (t *Tree) Compile() (*Script, error) {
	var usage usage
	if err := t.Walk(Visitor{Enter: usage.enter, Leave: usage.leave}); err != nil {
		return nil, err
	}
	program, err := goja.CompileAST(&ast.Program{Body: []ast.Statement{Statement(t.Function)}, File: t.File}, false)
	if err != nil {
		return nil, explain(err, t.File.Name(), t.File.Source(), 0)
	}
	return &Script{Uses: usage.uses(), Requires: usage.eager, program: program}, nil
}

// Function returns the file's function in vm.
func (s *Script) Function(vm *goja.Runtime) (goja.Callable, error) {
	value, err := vm.RunProgram(s.program)
	if err != nil {
		return nil, err
	}
	function, _ := goja.AssertFunction(value)
	return function, nil
}

// CompileProgram compiles source as it stands, with no wrapper.
func CompileProgram(filename, source string, maxDepth int) (*goja.Program, error) {
	parsed, err := goja.Parse(filename, source, parser.WithDisableSourceMaps)
	if err != nil {
		return nil, explain(err, filename, source, 0)
	}
	tree := Tree{Function: function(nil, block(parsed.Body...), nil), File: parsed.File, maxDepth: maxDepth}
	if err := tree.Walk(Visitor{}); err != nil {
		return nil, err
	}
	program, err := goja.CompileAST(parsed, false)
	if err != nil {
		return nil, explain(err, filename, source, 0)
	}
	return program, nil
}

// WrapperParameters are the names that a CommonJS file is given.
func WrapperParameters() []string {
	return []string{"exports", "require", "module", "__filename", "__dirname"}
}

// CompileCommonJS compiles source inside Node's wrapper function.
func CompileCommonJS(filename, source string, maxDepth int) (*Script, error) {
	return CompileFunction(filename, source, maxDepth, WrapperParameters()...)
}

// CompileFunction compiles source as the body of a function.
func CompileFunction(filename, source string, maxDepth int, parameters ...string) (*Script, error) {
	tree, err := Parse(filename, source, maxDepth, parameters...)
	if err != nil {
		return nil, err
	}
	return tree.Compile()
}
