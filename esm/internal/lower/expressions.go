package lower

import (
	"maps"
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/unistring"

	"github.com/cjs/cjs/internal/seam"
	"github.com/cjs/cjs/internal/syntax"
)

// expressions lowers what both kinds of module can hold: import() and import.meta.
type expressions struct {
	*job
	tree        *syntax.Tree
	edited      bool
	overwritten []int        // the offsets of import and using, in order
	unclaimed   map[int]bool // the keywords that the tree has not shown yet
}

func newExpressions(j *job, tree *syntax.Tree, found *statements) *expressions {
	e := &expressions{job: j, tree: tree, edited: len(found.keywords)+len(found.usings) > 0, unclaimed: map[int]bool{}}
	for offset := range found.keywords {
		e.unclaimed[offset] = true
	}
	e.overwritten = slices.AppendSeq(slices.Collect(maps.Keys(found.keywords)), maps.Keys(found.usings))
	slices.Sort(e.overwritten)
	return e
}

// claim reports whether node is one of the overwritten import keywords.
func (e *expressions) claim(node ast.Expression) bool {
	var offset int
	switch n := node.(type) {
	case *ast.Identifier:
		offset = int(n.Idx) - 1
	case *ast.StringLiteral:
		offset = int(n.Idx) - 1
	default:
		return false
	}
	ok := e.unclaimed[offset]
	delete(e.unclaimed, offset)
	return ok
}

// enter undoes the overwriting where "import" was a method's name, and in the text that functions show.
func (e *expressions) enter(node ast.Node) {
	if !e.edited {
		return
	}
	switch n := node.(type) {
	case *ast.PropertyKeyed:
		if !n.Computed && e.claim(n.Key) {
			n.Key = syntax.Text("import", n.Key.Idx0())
		}
	case *ast.MethodDefinition:
		if !n.Computed && e.claim(n.Key) {
			n.Key = syntax.Text("import", n.Key.Idx0())
		}
	case *ast.FunctionLiteral:
		e.restore(&n.Source, n)
	case *ast.ArrowFunctionLiteral:
		e.restore(&n.Source, n)
	case *ast.ClassLiteral:
		e.restore(&n.Source, n)
	}
}

func (e *expressions) restore(source *string, node ast.Node) {
	end := int(node.Idx1()) - 1
	start := end - len(*source)
	if i, _ := slices.BinarySearch(e.overwritten, start); start >= 0 && end <= len(e.text) && i < len(e.overwritten) && e.overwritten[i] < end {
		*source = e.text[start:end]
	}
}

// importer returns the function that import() calls.
func (e *expressions) importer(at file.Idx) ast.Expression {
	if e.format != seam.GlobalScript {
		return e.tree.Helper(seam.HelperImport, at)
	}
	return syntax.Call(syntax.Name(seam.HelperImportFrom, at), at, syntax.Text(unistring.NewFromString(e.parentURL), at))
}

func (e *expressions) replace(expression ast.Expression) ast.Expression {
	switch n := expression.(type) {
	case *ast.CallExpression:
		if e.edited && syntax.IsName(n.Callee, "$mport") && areImportArguments(n.ArgumentList) && e.claim(n.Callee) {
			n.Callee = e.importer(n.Callee.Idx0())
		}
	case *ast.DotExpression:
		if e.edited && syntax.IsName(n.Left, "$mport") && e.claim(n.Left) {
			return e.tree.Helper(seam.HelperMeta, n.Left.Idx0())
		}
	}
	return expression
}

func areImportArguments(list []ast.Expression) bool {
	return (len(list) == 1 || len(list) == 2) && !slices.ContainsFunc(list, func(argument ast.Expression) bool {
		_, spread := argument.(*ast.SpreadElement)
		return spread
	})
}

// verify fails if a keyword was overwritten where the parser found none.
func (e *expressions) verify() error {
	for offset := range e.unclaimed {
		return e.syntaxError(offset, "Unexpected token import")
	}
	return nil
}
