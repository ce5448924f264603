package survey

import (
	"slices"
	"strings"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
	"github.com/dop251/goja/unistring"

	"github.com/cjs/cjs/internal/corenames"
	"github.com/cjs/cjs/internal/seam"
	"github.com/cjs/cjs/internal/syntax"
)

type request struct {
	site
	specifier   string
	imported    *seam.Request // nil for require
	computed    bool
	onlyResolve bool
	doubtful    bool // made through a variable that may not be the file's own require
}

type globalUse struct {
	site
	name    string
	guarded bool // by a test for it
}

// A localeCall is a call such as toLocaleString('de').
type localeCall struct {
	site
	method string
	sure   bool // the locale is a constant that only Intl knows
}

// scan is what a file asks of its surroundings.
type scan struct {
	requests []request
	globals  []globalUse // the most exposed use of each
	locales  []localeCall
	tested   map[string]bool // the globals that the file tests for anywhere
}

type scanner struct {
	scan
	tree      *syntax.Tree
	isGlobal  map[string]bool
	scopes    syntax.Scopes
	ancestors []ast.Node
	requires  map[unistring.String]bool // the variables that createRequire filled
	// lends is set if the file hands its require on, as UMD does to its factory. Calls of a variable of that name then count.
	lends  bool
	guards guards
	// production is set if NODE_ENV is taken to be that.
	production bool
}

// scanTree looks for uses of the globals in watched.
func scanTree(tree *syntax.Tree, watched map[string]bool, production bool) scan {
	s := &scanner{tree: tree, isGlobal: watched, requires: map[unistring.String]bool{}, production: production}
	s.tested, s.guards = map[string]bool{}, guards{tests: map[ast.Node][]string{}, flags: map[string][]string{}}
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
	s.requests = slices.DeleteFunc(s.requests, func(asked request) bool { return asked.doubtful && !s.lends })
	return s.scan
}

func (s *scanner) visit(node ast.Node) {
	switch n := node.(type) {
	case *ast.Identifier:
		s.mention(n, n, s.isTypeofOperand())
		s.noteFlag(n)
	case *ast.PropertyShort:
		s.mention(&n.Name, n, false)
	case *ast.DotExpression:
		if syntax.IsName(n.Left, "globalThis") {
			s.globalProperty(n)
		}
	case *ast.VariableStatement:
		s.declare(n.List)
	case *ast.LexicalDeclaration:
		s.declare(n.List)
	case *ast.AssignExpression:
		s.lends = s.lends || syntax.IsName(n.Left, "require") && s.isRequire(n.Right)
	case *ast.CallExpression:
		s.lends = s.lends || slices.ContainsFunc(n.ArgumentList, s.isRequire)
		s.call(n)
		s.localeCall(n)
	}
}

// watches also counts the wrapper's names in an ES module, which is lowered to a generator.
func (s *scanner) watches(name string) bool {
	return s.isGlobal[name] || s.tree.Function.Generator && slices.Contains(syntax.WrapperParameters(), name)
}

// mention notes a use of a name, or a test for it.
func (s *scanner) mention(identifier *ast.Identifier, node ast.Node, isTest bool) {
	name := identifier.Name.String()
	if _, isProperty := node.(*ast.DotExpression); !s.watches(name) || !isProperty && s.scopes.Declares(identifier.Name) {
		return
	}
	if isTest {
		s.tested[name] = true
		s.noteTest(node, name)
	}
	use := globalUse{s.siteOf(node, identifier.Idx), name, isTest || s.isGuarded(node, name)}
	if use.unused {
		return
	}
	i := slices.IndexFunc(s.globals, func(other globalUse) bool { return other.name == name })
	if i < 0 {
		s.globals = append(s.globals, use)
	} else if best := s.globals[i]; !use.guarded && (best.guarded || use.reach < best.reach) {
		s.globals[i] = use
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
	s.mention(&property.Identifier, property, used != property)
}

// localeCall passes over a call that asks only for en-US, which needs no Intl.
func (s *scanner) localeCall(call *ast.CallExpression) {
	member, ok := call.Callee.(*ast.DotExpression)
	if !ok {
		return
	}
	method := member.Identifier.Name.String()
	index, ok := corenames.LocaleArgument(method)
	if !ok || len(call.ArgumentList) <= index {
		return
	}
	locale, constant := constantText(call.ArgumentList[index])
	english := constant && slices.Contains([]string{"en", "en-us", "default"}, strings.ToLower(locale))
	if at := s.siteOf(call, member.Identifier.Idx); !at.unused && (!english || len(call.ArgumentList) > index+1) {
		s.locales = append(s.locales, localeCall{at, method, constant && !english && !strings.HasSuffix(method, "Case")})
	}
}

func (s *scanner) declare(bindings []*ast.Binding) {
	for _, binding := range bindings {
		if name, ok := binding.Target.(*ast.Identifier); ok && (createsOwnRequire(binding.Initializer) || name.Name == "require" && takesOwnName(binding.Initializer)) {
			s.requires[name.Name], s.lends = true, s.lends || name.Name == "require"
		}
	}
}

// createsOwnRequire matches createRequire(import.meta.url) and createRequire(__filename).
func createsOwnRequire(e ast.Expression) bool {
	return takesOwnName(e) && strings.Contains(strings.ToLower(lastName(e.(*ast.CallExpression).Callee)), "createrequire")
}

func takesOwnName(e ast.Expression) bool {
	call, ok := e.(*ast.CallExpression)
	if !ok || len(call.ArgumentList) != 1 {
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
	case *ast.Optional:
		return s.isRequire(n.Expression)
	case *ast.SequenceExpression:
		return s.isRequire(n.Sequence[len(n.Sequence)-1])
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
		s.ask(request{site: site{place: s.tree.Place(call.Idx0()), reach: optional}, onlyResolve: true}, call.ArgumentList[0], true)
		return
	}
	importing, onlyResolve := syntax.IsName(call.Callee, seam.HelperImport), s.isResolve(call)
	doubtful := !importing && !onlyResolve && !s.isRequire(call.Callee)
	if len(call.ArgumentList) == 0 || doubtful && !syntax.IsName(call.Callee, "require") {
		return
	}
	argument := call.ArgumentList[0]
	if s.isResolve(argument) {
		argument = argument.(*ast.CallExpression).ArgumentList[0]
	}
	asked := request{site: s.siteOf(call, call.Idx0()), onlyResolve: onlyResolve, doubtful: doubtful}
	if importing && s.handlesRejection() {
		asked.reach = optional
	}
	s.ask(asked, argument, importing)
}

func (s *scanner) ask(asked request, argument ast.Expression, importing bool) {
	if choice, ok := argument.(*ast.ConditionalExpression); ok {
		asked.reach = max(asked.reach, possible)
		yes, no := asked, asked
		yes.unused = asked.unused || s.isInProduction(choice.Test, false)
		no.unused = asked.unused || s.isInProduction(choice.Test, true)
		s.ask(yes, choice.Consequent, importing)
		s.ask(no, choice.Alternate, importing)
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
