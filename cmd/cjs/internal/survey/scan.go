package survey

import (
	"slices"
	"strings"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
	"github.com/dop251/goja/unistring"

	"github.com/cjs/cjs/internal/seam"
	"github.com/cjs/cjs/internal/syntax"
)

type request struct {
	site
	specifier   string
	imported    *seam.Request // nil for require
	computed    bool
	onlyResolve bool
}

type globalUse struct {
	site
	name string
}

// scan is what a file asks of its surroundings.
type scan struct {
	requests []request
	globals  []globalUse // the most certain use of each, unless the file tests for it
}

type scanner struct {
	scan
	tree      *syntax.Tree
	isGlobal  map[string]bool
	scopes    syntax.Scopes
	ancestors []ast.Node
	requires  map[unistring.String]bool // the variables that createRequire filled
	tested    map[string]bool
}

// scanTree looks for uses of the globals in watched.
func scanTree(tree *syntax.Tree, watched map[string]bool) scan {
	s := &scanner{tree: tree, isGlobal: watched, requires: map[unistring.String]bool{}, tested: map[string]bool{}}
	s.scopes.Watch = func(name unistring.String) bool { return name == "require" || s.watches(name.String()) }
	// The wrapper's own parameters are not declarations that hide anything.
	wrapper := *tree.Function
	wrapper.ParameterList = &ast.ParameterList{}
	// The tree has been walked before, so it is not too deep.
	_ = tree.Walk(syntax.Visitor{
		Enter: func(node ast.Node) {
			if node == tree.Function {
				s.scopes.Enter(&wrapper)
				return
			}
			s.scopes.Enter(node)
			s.visit(node)
			s.ancestors = append(s.ancestors, node)
		},
		Leave: func(node ast.Node) {
			if node != tree.Function {
				s.ancestors = s.ancestors[:len(s.ancestors)-1]
			}
			s.scopes.Leave()
		},
	})
	s.globals = slices.DeleteFunc(s.globals, func(use globalUse) bool { return s.tested[use.name] })
	return s.scan
}

func (s *scanner) visit(node ast.Node) {
	switch n := node.(type) {
	case *ast.Identifier:
		s.mention(n, n)
	case *ast.PropertyShort:
		s.mention(&n.Name, n)
	case *ast.UnaryExpression:
		if name, ok := n.Operand.(*ast.Identifier); ok && n.Operator == token.TYPEOF {
			s.tested[name.Name.String()] = true
		}
	case *ast.DotExpression:
		if syntax.IsName(n.Left, "globalThis") {
			s.globalProperty(n)
		}
	case *ast.VariableStatement:
		s.declare(n.List)
	case *ast.LexicalDeclaration:
		s.declare(n.List)
	case *ast.CallExpression:
		s.call(n)
	}
}

// watches also counts the wrapper's names in an ES module, which is lowered to a generator.
func (s *scanner) watches(name string) bool {
	return s.isGlobal[name] || s.tree.Function.Generator && slices.Contains(syntax.WrapperParameters(), name)
}

func (s *scanner) mention(identifier *ast.Identifier, node ast.Node) {
	name := identifier.Name.String()
	if !s.watches(name) || s.scopes.Declares(identifier.Name) {
		return
	}
	i := slices.IndexFunc(s.globals, func(use globalUse) bool { return use.name == name })
	if i < 0 {
		s.globals = append(s.globals, globalUse{s.siteOf(node, identifier.Idx), name})
	} else if s.reachOf(node) < s.globals[i].reach {
		s.globals[i].site = s.siteOf(node, identifier.Idx)
	}
}

// globalProperty takes anything but a call or a member for a test, as in `if (globalThis.fetch)`, or for a polyfill.
func (s *scanner) globalProperty(property *ast.DotExpression) {
	var used ast.Expression
	switch parent := s.ancestors[len(s.ancestors)-1].(type) {
	case *ast.CallExpression:
		used = parent.Callee
	case *ast.NewExpression:
		used = parent.Callee
	case *ast.DotExpression:
		used = parent.Left
	}
	if used == property {
		s.mention(&property.Identifier, property)
	} else {
		s.tested[property.Identifier.Name.String()] = true
	}
}

func (s *scanner) declare(bindings []*ast.Binding) {
	for _, binding := range bindings {
		if name, ok := binding.Target.(*ast.Identifier); ok && createsOwnRequire(binding.Initializer) {
			s.requires[name.Name] = true
		}
	}
}

// createsOwnRequire matches createRequire(import.meta.url) and createRequire(__filename).
func createsOwnRequire(e ast.Expression) bool {
	call, ok := e.(*ast.CallExpression)
	if !ok || len(call.ArgumentList) != 1 || !strings.Contains(lastName(call.Callee), "createRequire") {
		return false
	}
	member, ok := call.ArgumentList[0].(*ast.DotExpression)
	return ok && syntax.IsName(member.Left, seam.HelperMeta) || syntax.IsName(call.ArgumentList[0], "__filename")
}

// lastName returns "b" for b, a.b and (0, a.b).
func lastName(e ast.Expression) string {
	switch n := e.(type) {
	case *ast.Identifier:
		return n.Name.String()
	case *ast.DotExpression:
		return n.Identifier.Name.String()
	case *ast.SequenceExpression:
		return lastName(n.Sequence[len(n.Sequence)-1])
	}
	return ""
}

func (s *scanner) isRequire(e ast.Expression) bool {
	switch n := e.(type) {
	case *ast.Identifier:
		return s.requires[n.Name] || n.Name == "require" && !s.scopes.Declares(n.Name)
	case *ast.DotExpression:
		return syntax.IsName(n.Left, "module") && n.Identifier.Name == "require"
	}
	return createsOwnRequire(e)
}

// isResolve matches require.resolve(request), without the options that would make it start elsewhere.
func (s *scanner) isResolve(e ast.Expression) bool {
	call, ok := e.(*ast.CallExpression)
	if !ok || len(call.ArgumentList) != 1 {
		return false
	}
	member, ok := call.Callee.(*ast.DotExpression)
	return ok && member.Identifier.Name == "resolve" && s.isRequire(member.Left)
}

func (s *scanner) call(call *ast.CallExpression) {
	if member, ok := call.Callee.(*ast.DotExpression); ok && syntax.IsName(member.Left, seam.HelperMeta) && member.Identifier.Name == "resolve" && len(call.ArgumentList) > 0 {
		// It is no fault if the file is absent.
		s.ask(request{site: site{s.tree.Place(call.Idx0()), optional}, onlyResolve: true}, call.ArgumentList[0], true)
		return
	}
	importing, onlyResolve := syntax.IsName(call.Callee, seam.HelperImport), s.isResolve(call)
	if len(call.ArgumentList) == 0 || !importing && !onlyResolve && !s.isRequire(call.Callee) {
		return
	}
	argument := call.ArgumentList[0]
	if s.isResolve(argument) {
		argument = argument.(*ast.CallExpression).ArgumentList[0]
	}
	asked := request{site: s.siteOf(call, call.Idx0()), onlyResolve: onlyResolve}
	if importing && s.handlesRejection() {
		asked.reach = optional
	}
	s.ask(asked, argument, importing)
}

func (s *scanner) ask(asked request, argument ast.Expression, importing bool) {
	if choice, ok := argument.(*ast.ConditionalExpression); ok {
		asked.reach = max(asked.reach, possible)
		s.ask(asked, choice.Consequent, importing)
		s.ask(asked, choice.Alternate, importing)
		return
	}
	specifier, constant := constantText(argument)
	if asked.specifier, asked.computed = specifier, !constant; importing {
		// The attributes of import() are a value, so they are taken to be right.
		asked.imported = &seam.Request{Specifier: specifier}
		if strings.HasSuffix(specifier, ".json") {
			asked.imported.Attributes = map[string]string{"type": "json"}
		}
	}
	s.requests = append(s.requests, asked)
}

func constantText(e ast.Expression) (string, bool) {
	if sum, ok := e.(*ast.BinaryExpression); ok && sum.Operator == token.PLUS {
		left, leftOK := constantText(sum.Left)
		right, rightOK := constantText(sum.Right)
		return left + right, leftOK && rightOK
	}
	return syntax.StaticText(e)
}
