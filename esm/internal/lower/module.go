package lower

import (
	"maps"
	"slices"
	"strings"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/unistring"

	"github.com/cjs/cjs/internal/fault"
	"github.com/cjs/cjs/internal/seam"
	"github.com/cjs/cjs/internal/syntax"
)

// compileModule builds the generator function that seam.ModuleInfo describes.
func (j *job) compileModule(found *statements) (*seam.Unit, error) {
	tree, err := j.parseModule(found)
	if err != nil {
		return nil, j.inSource(err)
	}
	if err := j.readDeclarations(tree, found); err != nil {
		return nil, err
	}
	body := newModuleBody(j, tree, found)
	if err := body.rewrite(); err != nil {
		return nil, err
	}
	getters, err := j.bindExports(tree, found, body)
	if err != nil {
		return nil, err
	}
	list := tree.Function.Body.List
	pause := syntax.Statement(&ast.YieldExpression{Yield: 1, Argument: syntax.Array(1, getters...)})
	tree.Function.Body.List = slices.Insert(list, j.countHelpers(list), ast.Statement(pause))
	tree.Function.Generator, tree.Strict = true, true

	script, err := j.finish(tree, found)
	info := found.info
	return &seam.Unit{Script: script, Module: &info, Lowered: true}, err
}

// parseModule prefers the plain parser, which is faster but takes `await (x)` for a call.
func (j *job) parseModule(found *statements) (*syntax.Tree, error) {
	tree, err := syntax.Parse(j.source.Filename, string(found.edited), j.options, importsName)
	if !found.awaits {
		return tree, err
	}
	if err == nil {
		misread := false
		err = tree.Walk(syntax.Visitor{Enter: func(node ast.Node) {
			name, ok := node.(*ast.Identifier)
			misread = misread || ok && name.Name == "await"
		}})
		if !misread {
			return tree, err
		}
	}
	return syntax.ParseAsync(j.source.Filename, string(found.edited), j.options, importsName)
}

// readDeclarations finds each statement's mark in the tree, and what the declaration after it exports.
func (j *job) readDeclarations(tree *syntax.Tree, found *statements) error {
	list, unseen := tree.Function.Body.List, maps.Clone(found.marks)
	for i, statement := range list {
		empty, ok := statement.(*ast.EmptyStatement)
		if !ok {
			continue
		}
		at := int(empty.Semicolon) - 1
		kind := found.marks[at]
		if delete(unseen, at); kind == unrelated {
			continue
		}
		names := declare(list[min(i+1, len(list)-1)], kind)
		if _, using := found.usings[int(list[min(i+1, len(list)-1)].Idx0())-1]; using || len(names) == 0 {
			return j.syntaxError(at, "Unexpected token export")
		}
		for _, local := range names {
			name := local.String()
			if kind != exportedDeclaration {
				name = "default"
			}
			if found.exports(name) {
				return j.syntaxError(at, "Duplicate export of '%s'", name)
			}
			found.exported[name] = exportedName{local: local.String(), at: at}
		}
	}
	if len(unseen) > 0 {
		return j.syntaxError(slices.Min(slices.Collect(maps.Keys(unseen))), "import and export may only appear at the top level")
	}
	return nil
}

// declare returns the names that an exported declaration binds. An anonymous default is bound as
// "default", which no source can spell and which gives a function or class the right name.
func declare(statement ast.Statement, kind mark) syntax.Names {
	if kind == anonymousDefault {
		switch s := statement.(type) {
		case *ast.FunctionDeclaration:
			s.Function.Name.Name, s.Function.Source = "default", withoutPlaceholder(s.Function.Source)
		case *ast.ClassDeclaration:
			s.Class.Name.Name, s.Class.Source = "default", withoutPlaceholder(s.Class.Source)
		case *ast.LexicalDeclaration:
			if len(s.List) > 1 {
				return nil
			}
			s.List[0].Target.(*ast.Identifier).Name = "default"
		}
	}
	if variables, ok := statement.(*ast.VariableStatement); ok {
		return syntax.Names{}.Bindings(variables.List)
	}
	return syntax.Names{}.Declared(statement)
}

func withoutPlaceholder(source string) string {
	keywords, rest, _ := strings.Cut(source, placeholder)
	return keywords + strings.TrimLeft(rest, " ")
}

// bindExports fills in the module's exports, and returns a getter for each variable among them.
func (j *job) bindExports(tree *syntax.Tree, found *statements, body *moduleBody) ([]ast.Expression, error) {
	declared := map[string]bool{}
	for _, name := range (syntax.Names{}).Vars(tree.Function.DeclarationList).Declared(tree.Function.Body.List...) {
		if imported, clash := found.info.Imports[name.String()]; clash {
			return nil, fault.New(fault.SyntaxError, "", "Identifier '%s' has already been declared", name).At(j.source.Place(imported.At))
		}
		declared[name.String()] = true
	}
	if err := j.checkFunctionsAreUnique(tree); err != nil {
		return nil, err
	}
	var getters []ast.Expression
	indexes := map[string]int{}
	for _, name := range slices.Sorted(maps.Keys(found.exported)) {
		export := found.exported[name]
		if imported, ok := found.info.Imports[export.local]; ok {
			found.info.Forwards[name] = imported
			continue
		}
		if !declared[export.local] {
			return nil, j.syntaxError(export.at, "Export '%s' is not defined in module", export.local)
		}
		if _, ok := indexes[export.local]; !ok {
			indexes[export.local] = len(getters)
			getters = append(getters, syntax.Returning(syntax.Name(export.local, 1)))
		}
		found.info.Locals[name] = seam.Local{Getter: indexes[export.local], Constant: body.isConstant(unistring.NewFromString(export.local))}
	}
	return getters, nil
}

// checkFunctionsAreUnique applies the rule that a module's functions, unlike a function's, are declared as by let.
func (j *job) checkFunctionsAreUnique(tree *syntax.Tree) error {
	taken := map[unistring.String]bool{}
	for _, name := range (syntax.Names{}).Vars(tree.Function.DeclarationList) {
		taken[name] = true
	}
	for _, statement := range tree.Function.Body.List {
		if declaration, ok := statement.(*ast.FunctionDeclaration); ok {
			name := declaration.Function.Name
			if taken[name.Name] {
				return j.syntaxError(int(name.Idx)-1, "Identifier '%s' has already been declared", name.Name)
			}
			taken[name.Name] = true
		}
	}
	return nil
}

// countHelpers counts the statements that esbuild put first. Hoisted functions need those before the body runs.
func (j *job) countHelpers(list []ast.Statement) int {
	for i, statement := range list {
		variables, ok := statement.(*ast.VariableStatement)
		if !ok || j.origin == nil {
			return i
		}
		name, ok := variables.List[0].Target.(*ast.Identifier)
		if !ok || !strings.HasPrefix(name.Name.String(), "__") || strings.Contains(j.source.Text, "var "+name.Name.String()+" ") {
			return i
		}
	}
	return len(list)
}
