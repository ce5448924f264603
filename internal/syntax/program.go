package syntax

import (
	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
)

// Program is a global script that any runtime may run.
type Program struct {
	// Nodes is the size of its syntax tree.
	Nodes int

	forRuntime func() (*goja.Program, error)
}

// ParseProgram reads source as a global script. Its statements are the body of the tree's Function.
func ParseProgram(filename, source string, options Options) (*Tree, error) {
	parsed, err := parseText(filename, source, options.MaxDepth)
	if err != nil {
		return nil, options.explain(err, filename, source, 0)
	}
	return &Tree{Function: function(nil, block(parsed.Body...), parsed.DeclarationList), File: parsed.File, options: options}, nil
}

// CompileProgram compiles source as it stands, with no wrapper, for one runtime.
func CompileProgram(filename, source string, options Options) (*goja.Program, error) {
	tree, err := ParseProgram(filename, source, options)
	if err != nil {
		return nil, err
	}
	return tree.CompileProgram()
}

// CompileShared is CompileProgram for any number of runtimes.
func CompileShared(filename, source string, options Options) (*Program, error) {
	return Share(func() (*Tree, error) { return ParseProgram(filename, source, options) })
}

// Share compiles a global script for any number of runtimes. parse may be called again for each.
func Share(parse func() (*Tree, error)) (*Program, error) {
	compile := func(usage *usage) (*goja.Program, error) {
		tree, err := parse()
		if err != nil {
			return nil, err
		}
		return tree.compileProgram(usage)
	}
	var first usage
	compiled, err := compile(&first)
	if err != nil {
		return nil, err
	}
	// A tag can write to its strings, which goja keeps in the program, and a
	// global script has no place to keep a copy for each runtime.
	if first.tagged {
		return &Program{Nodes: first.nodes, forRuntime: func() (*goja.Program, error) { return compile(&usage{}) }}, nil
	}
	return &Program{Nodes: first.nodes, forRuntime: func() (*goja.Program, error) { return compiled, nil }}, nil
}

// Run runs the script in vm.
func (p *Program) Run(vm *goja.Runtime) error {
	program, err := p.forRuntime()
	if err == nil {
		_, err = vm.RunProgram(program)
	}
	return err
}

// CompileProgram compiles a tree from ParseProgram for one runtime. Its helpers must be global there.
func (t *Tree) CompileProgram() (*goja.Program, error) { return t.compileProgram(&usage{}) }

func (t *Tree) compileProgram(usage *usage) (*goja.Program, error) {
	if t.options.EditProgram != nil {
		t.options.EditProgram(t)
	}
	if err := t.finalPass(usage, nil); err != nil {
		return nil, err
	}
	program, err := goja.CompileAST(&ast.Program{Body: t.Function.Body.List, DeclarationList: t.Function.DeclarationList, File: t.File}, false)
	if err != nil {
		return nil, t.options.explain(err, t.File.Name(), t.File.Source(), 0)
	}
	return program, nil
}
