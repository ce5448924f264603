package syntax

import (
	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/parser"
)

// Program is a global script that any runtime may run.
type Program struct {
	forRuntime func() (*goja.Program, error)
}

// CompileProgram compiles source as it stands, with no wrapper, for one runtime.
func CompileProgram(filename, source string, options Options) (*goja.Program, error) {
	return compileProgram(filename, source, options, &usage{})
}

// CompileShared is CompileProgram for any number of runtimes.
func CompileShared(filename, source string, options Options) (*Program, error) {
	var usage usage
	compiled, err := compileProgram(filename, source, options, &usage)
	if err != nil {
		return nil, err
	}
	program := &Program{forRuntime: func() (*goja.Program, error) { return compiled, nil }}
	// A tag can write to its strings, which goja keeps in the program, and a
	// global script has no place to keep a copy for each runtime.
	if usage.tagged {
		program.forRuntime = func() (*goja.Program, error) { return CompileProgram(filename, source, options) }
	}
	return program, nil
}

// Run runs the script in vm.
func (p *Program) Run(vm *goja.Runtime) error {
	program, err := p.forRuntime()
	if err == nil {
		_, err = vm.RunProgram(program)
	}
	return err
}

func compileProgram(filename, source string, options Options, usage *usage) (*goja.Program, error) {
	parsed, err := goja.Parse(filename, source, parser.WithDisableSourceMaps)
	if err != nil {
		return nil, options.explain(err, filename, source, 0)
	}
	tree := Tree{Function: function(nil, block(parsed.Body...), parsed.DeclarationList), File: parsed.File, options: options}
	if err := tree.finalPass(usage, nil); err != nil {
		return nil, err
	}
	program, err := goja.CompileAST(&ast.Program{Body: tree.Function.Body.List, DeclarationList: tree.Function.DeclarationList, File: parsed.File}, false)
	if err != nil {
		return nil, options.explain(err, filename, source, 0)
	}
	return program, nil
}
