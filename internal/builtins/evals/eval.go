package evals

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/parser"
	"github.com/dop251/goja/unistring"

	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/internal/syntax"
)

// Only goja's own eval can reach the variables around a call, and it takes only text. So a text that
// goja can compile rightly is left to it. Any other is compiled here, to run inside a with statement, and goja
// gets a text that declares its vars and hands over accessors for the variables that it mentions:
//
//	var a; $cjs$eval(() => this, () => b, () => typeof b, $cjs$eval => b = $cjs$eval)

const (
	runName   = "$cjs$eval" // text has to spell it
	scopeName = "%scope"
	thisName  = "%this"
)

var runHelper, scopeHelper = ecma.NewHidden(runName), ecma.NewHidden(scopeName)

// prepared is a compiled text, with the variables that it declares and those that it may take from outside.
type prepared struct {
	program         *goja.Program
	vars, mentioned syntax.Names
}

// prepare returns what to give goja's eval in place of code.
func (e *evals) prepare(code goja.Value, direct, strict bool) goja.Value {
	if !goja.IsString(code) {
		return code
	}
	text := code.String()
	if !mayBeNewer(text) || mayHaveLostSurrogates(text) || gojaCompiles(text) {
		return code
	}
	p := &prepared{}
	program, err := e.compile(text, func(tree *syntax.Tree) { p.enclose(tree, strict) })
	if isRegExpError(err) {
		panic(e.failure(err))
	} else if err != nil {
		return code // it may be valid where it is called, as super.x is in a method
	}
	if p.program, e.prepared = program, p; !direct {
		p.mentioned = nil
	}
	runHelper.Set(e.VM, e.VM.ToValue(e.run))
	return e.String(p.standIn())
}

var newerRegExp = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^/[gimsuy]*[dv][dgimsuvy]*\b`) })

// mayBeNewer spares most texts a second compilation.
func mayBeNewer(text string) bool {
	for _, sign := range [...]string{"import", "async", "using", "?.", `\p{`, `\P{`, "(?<", "(?i", "(?m", "(?s", "(?-"} {
		if strings.Contains(text, sign) {
			return true
		}
	}
	for i := range len(text) {
		if text[i] == '/' && newerRegExp().MatchString(text[i:min(i+10, len(text))]) {
			return true
		}
	}
	return false
}

func gojaCompiles(text string) bool {
	parsed, err := goja.Parse(Filename, text, parser.WithDisableSourceMaps)
	if err == nil {
		_, err = goja.CompileAST(parsed, false)
	}
	return err == nil && !syntax.HasLeakingChain(parsed)
}

func (p *prepared) standIn() string {
	var text strings.Builder
	for _, name := range p.vars {
		fmt.Fprintf(&text, "var %s;", name)
	}
	text.WriteString(runName + "(() => this")
	for _, name := range p.mentioned {
		assign := fmt.Sprintf("%s => %s = %[1]s", runName, name)
		if name == "arguments" {
			assign = "() => {}"
		}
		fmt.Fprintf(&text, ", () => %s, () => typeof %[1]s, %s", name, assign)
	}
	return text.String() + ")"
}

func (e *evals) run(call goja.FunctionCall) goja.Value {
	p := e.prepared
	if e.prepared = nil; p == nil {
		panic(e.TypeError("%s is not for scripts to call", runName))
	}
	scope := e.VM.CreateObject(nil)
	ecma.DefineData(scope, thisName, call.Argument(0))
	throws := func(function goja.Value) bool {
		return e.VM.Try(func() { ecma.Invoke(e.Function(function), nil) }) != nil
	}
	for i, name := range p.mentioned {
		get, getType, set := call.Argument(1+3*i), call.Argument(2+3*i), call.Argument(3+3*i)
		if undeclared := throws(get) && !throws(getType); !undeclared {
			ecma.Must(scope.DefineAccessorProperty(name.String(), get, set, goja.FLAG_FALSE, goja.FLAG_FALSE))
		}
	}
	scopeHelper.Set(e.VM, scope)
	defer scopeHelper.Set(e.VM, goja.Undefined())
	return e.Evaluate(p.program)
}

// enclose turns a global script into one that declares nothing global, and looks in the scope object first.
func (p *prepared) enclose(tree *syntax.Tree, strict bool) {
	p.redirect(tree)
	function, body := tree.Function, tree.Function.Body
	inner := &ast.BlockStatement{LeftBrace: 1, List: body.List, RightBrace: body.RightBrace}
	if strict || syntax.SaysUseStrict(body.List) {
		inner.List = []ast.Statement{callStrictly(inner.List, function.DeclarationList)}
	} else {
		inner.List = p.assignFunctions(inner.List)
		p.vars = slices.DeleteFunc(p.vars.Vars(function.DeclarationList), isHidden)
	}
	p.mentioned = append(p.mentioned, p.vars...)
	slices.Sort(p.mentioned)
	p.mentioned = slices.Compact(p.mentioned)
	// Strict keeps the functions in blocks from becoming globals.
	tree.Strict, function.DeclarationList = true, nil
	body.List = []ast.Statement{&ast.WithStatement{With: 1, Object: syntax.Name(scopeName, 1), Body: inner}}
}

func isHidden(name unistring.String) bool { return strings.HasPrefix(string(name), "%") }

// redirect notes the names that the text mentions, and points this at the caller's.
func (p *prepared) redirect(tree *syntax.Tree) {
	owners := 0
	count := func(change int) func(ast.Node) {
		return func(node ast.Node) {
			switch n := node.(type) {
			case *ast.FunctionLiteral, *ast.FieldDefinition, *ast.ClassStaticBlock:
				owners += change
			case *ast.Identifier:
				p.mention(n.Name)
			case *ast.PropertyShort:
				p.mention(n.Name.Name)
			}
		}
	}
	// The tree is walked again when it is compiled, which reports one that is too deep.
	_ = tree.Walk(syntax.Visitor{Enter: count(1), Leave: count(-1), Replace: func(e ast.Expression) ast.Expression {
		switch n := e.(type) {
		case *ast.ThisExpression:
			if owners == 1 {
				return syntax.Call(syntax.Name(thisName, n.Idx), n.Idx)
			}
		case *ast.CallExpression:
			n.Callee = withoutReceiver(n.Callee)
		case *ast.TemplateLiteral:
			n.Tag = withoutReceiver(n.Tag)
		}
		return e
	}})
}

// withoutReceiver keeps a call by name from getting the scope object as this.
func withoutReceiver(callee ast.Expression) ast.Expression {
	if name, ok := callee.(*ast.Identifier); ok && name.Name != "eval" {
		return &ast.SequenceExpression{Sequence: []ast.Expression{&ast.NullLiteral{Idx: name.Idx}, name}}
	}
	return callee
}

func (p *prepared) mention(name unistring.String) {
	if !isHidden(name) && name != "eval" && name != "await" && name != "yield" {
		p.mentioned = append(p.mentioned, name)
	}
}

// assignFunctions makes each function at the top a var that is assigned first of all.
func (p *prepared) assignFunctions(statements []ast.Statement) []ast.Statement {
	var assignments, rest []ast.Statement
	for _, statement := range statements {
		declaration, ok := statement.(*ast.FunctionDeclaration)
		if !ok {
			rest = append(rest, statement)
			continue
		}
		name := declaration.Function.Name
		declaration.Function.Name, p.vars = nil, append(p.vars, name.Name)
		assignments = append(assignments, &ast.VariableStatement{Var: name.Idx, List: []*ast.Binding{{Target: name, Initializer: declaration.Function}}})
	}
	return append(assignments, rest...)
}

// callStrictly gives strict code its own vars. Its value is that of a final expression.
func callStrictly(statements []ast.Statement, vars []*ast.VariableDeclaration) ast.Statement {
	statements = slices.Insert(statements, 0, ast.Statement(syntax.Statement(&ast.StringLiteral{Idx: 1, Literal: `"use strict"`, Value: "use strict"})))
	if last, ok := statements[len(statements)-1].(*ast.ExpressionStatement); ok && len(statements) > 1 {
		statements[len(statements)-1] = &ast.ReturnStatement{Return: last.Idx0(), Argument: last.Expression}
	}
	body := &ast.BlockStatement{LeftBrace: 1, List: statements, RightBrace: 1}
	return syntax.Statement(syntax.Call(&ast.ArrowFunctionLiteral{Start: 1, ParameterList: &ast.ParameterList{}, Body: body, DeclarationList: vars}, 1))
}
