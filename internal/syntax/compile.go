package syntax

import (
	"cmp"
	"slices"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"

	"github.com/cjs/cjs/internal/gojafields"
)

// Script is a compiled file. It is immutable, and any runtime may run it.
type Script struct {
	Uses Uses
	// Requires are the constant requests that running the file will make, unless it throws first.
	Requires []string
	// Nodes is the size of its syntax tree.
	Nodes int

	program      *goja.Program
	helpers      []string
	templates    []template
	branchTables []branchTable
}

// Helper returns a reference to a value that the runtime supplies when it runs the file.
// name must start with "%".
func (t *Tree) Helper(name string, at file.Idx) *ast.Identifier {
	if !slices.Contains(t.helpers, name) {
		t.helpers = append(t.helpers, name)
	}
	return Name(name, at)
}

// Compile compiles the tree, which must not be used again.
func (t *Tree) Compile() (*Script, error) {
	var usage usage
	if err := t.finalPass(&usage, t.replaceTemplate); err != nil {
		return nil, err
	}
	if t.options.Observe != nil {
		t.options.Observe(t)
	}
	t.shortcuts.take(t)
	whole := t.Function
	if len(t.helpers) > 0 {
		whole = Returning(whole, t.helpers...)
	}
	program, err := goja.CompileAST(&ast.Program{Body: []ast.Statement{Statement(whole)}, File: t.File}, t.Strict)
	if err != nil {
		return nil, t.options.explain(err, t.File.Name(), t.File.Source(), 0)
	}
	return &Script{
		Uses: usage.uses(), Requires: usage.eager, Nodes: usage.nodes,
		program: program, helpers: t.helpers, templates: t.templates, branchTables: t.branchTables,
	}, nil
}

// finalPass notes what the file uses and makes up for goja in one walk. replaceTemplate may be nil.
func (t *Tree) finalPass(usage *usage, replaceTemplate func(*ast.TemplateLiteral) ast.Expression) error {
	hoister := hoister{strict: t.Strict}
	regExps := regExpLiterals{tree: t}
	var fields fieldMender
	var jumps jumpMender
	var cases caseScoper
	var chains chainMender
	var targets targetMender
	var ownNames ownNameMender
	err := t.Walk(Visitor{
		Enter: func(node ast.Node) {
			usage.nodes++
			if usage.enter(node); isLeaf(node) {
				return
			}
			if class, ok := node.(*ast.ClassLiteral); ok {
				mendDerivedReturns(class) // first, since its jumps may need mending too
			}
			hoister.enter(node)
			fields.enter(node)
			jumps.enter(node)
			regExps.enter(node)
			cases.enter(node)
			chains.enter(node)
			targets.enter(node)
			ownNames.enter(node, hoister.top().strict)
			t.shortcuts.enter(node)
		},
		Leave: func(node ast.Node) {
			if isLeaf(node) {
				return
			}
			usage.leave(node)
			hoister.leave(node)
			fields.leave(node)
			jumps.leave(node)
			regExps.leave(node)
			cases.leave(node)
			targets.leave(node, regExps.withs > 0)
			ownNames.leave(node)
			mendAlone(node, regExps.withs > 0)
			t.shortcuts.leave(node, regExps.withs > 0)
		},
		Replace: func(e ast.Expression) ast.Expression {
			if t.options.Internal {
				if replaced := t.replaceOverride(e); replaced != nil {
					return replaced
				}
			}
			switch n := e.(type) {
			case *ast.RegExpLiteral:
				return regExps.replace(n)
			case *ast.OptionalChain:
				return chains.replace(e)
			case *ast.UnaryExpression:
				if deletesValue(n) {
					return evaluateDeleted(n)
				}
				return ownNames.replace(chains.replace(e))
			case *ast.MetaProperty:
				return targets.replace(n, regExps.withs > 0)
			case *ast.BinaryExpression, *ast.AssignExpression:
				if regExps.withs == 0 {
					return ownNames.replace(replacePower(e))
				}
			case *ast.CallExpression:
				if regExps.withs == 0 {
					prepareEval(n, hoister.top().strict)
				}
			case *ast.YieldExpression:
				if regExps.withs == 0 {
					announceDelegation(n)
				}
			case *ast.TemplateLiteral:
				if n.Tag != nil && replaceTemplate != nil {
					return replaceTemplate(n)
				}
			}
			return e
		},
	})
	return cmp.Or(err, regExps.failure)
}

// mendAlone makes up for goja where a node shows all that is needed. A with statement's object may claim a helper's name.
func mendAlone(node ast.Node, insideWith bool) {
	switch n := node.(type) {
	case *ast.FunctionLiteral:
		mendDefaults(n.ParameterList)
	case *ast.ArrowFunctionLiteral:
		mendDefaults(n.ParameterList)
	case *ast.PropertyKeyed:
		keepClassName(n)
	case *ast.TryStatement:
		hideFinalJump(n)
	case *ast.LabelledStatement:
		continueAtInnerLabel(n)
	case *ast.ObjectPattern:
		if !insideWith {
			announceRest(n)
		}
	}
}

// isLeaf reports whether node is of the commonest kinds, which need nothing made up for.
func isLeaf(node ast.Node) bool {
	switch node.(type) {
	case *ast.Identifier, *ast.StringLiteral, *ast.NumberLiteral:
		return true
	}
	return false
}

// Renamed returns the script as it would have compiled under another filename. It needs gojafields.CanRename.
func (s *Script) Renamed(filename string) *Script {
	renamed := *s
	renamed.program = gojafields.Renamed(s.program, filename)
	return &renamed
}

// Function returns the file's function in vm. supply gives the value of each helper, and may be nil if there are none.
func (s *Script) Function(vm *goja.Runtime, supply func(helper string) goja.Value) (goja.Callable, error) {
	value, err := vm.RunProgram(s.program)
	if err == nil && len(s.helpers) > 0 {
		values := make([]goja.Value, len(s.helpers))
		for i, name := range s.helpers {
			switch name {
			case templateHelper:
				values[i] = newTemplateHelper(vm, s.templates)
			case branchHelper:
				values[i] = newBranchHelper(vm, s.branchTables)
			case substituteHelper:
				values[i] = newSubstituteHelper(vm)
			case overrideHelper:
				values[i] = newOverrideHelper(vm)
			default:
				values[i] = supply(name)
			}
		}
		outer, _ := goja.AssertFunction(value)
		value, err = outer(goja.Undefined(), values...)
	}
	if err != nil {
		return nil, err
	}
	function, _ := goja.AssertFunction(value)
	return function, nil
}

// WrapperParameters are the names that a CommonJS file is given.
func WrapperParameters() []string {
	return []string{"exports", "require", "module", "__filename", "__dirname"}
}

// CompileFunction compiles source as the body of a function.
func CompileFunction(filename, source string, options Options, parameters ...string) (*Script, error) {
	tree, err := Parse(filename, source, options, parameters...)
	if err != nil {
		return nil, err
	}
	return tree.Compile()
}
