// Package builtins replaces those of goja's built-ins that are wrong, slow or missing, and supplies
// the helpers that compiled scripts call.
package builtins

import (
	"sync"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"

	"github.com/cjs/cjs/internal/builtins/regexps"
	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/internal/memo"
	"github.com/cjs/cjs/internal/syntax"
)

// Shared is what the built-ins of a Registry's runtimes share. It is safe for concurrent use.
type Shared struct{ patterns *regexps.Cache }

// NewShared returns a Shared whose caches draw on budget.
func NewShared(budget *memo.Budget) *Shared { return &Shared{regexps.NewCache(budget)} }

// Install prepares a runtime, once however often it is called. With stock, it adds only the helpers. It may throw.
func (s *Shared) Install(vm *goja.Runtime, stock bool) {
	if vm.Get(syntax.RegExpHelper) != nil {
		return
	}
	realm := ecma.NewRealm(vm)
	realm.Evaluate(declareHelpers())
	literal := regexps.StockLiterals(realm, s.patterns)
	if !stock {
		literal = regexps.Install(realm, s.patterns)
	}
	ecma.Must(vm.Set(syntax.RegExpHelper, realm.NewFunction("RegExp", 0, literal)))
}

// declareHelpers makes them global lexical variables, which any code reaches and no script can list or spell.
var declareHelpers = sync.OnceValue(func() *goja.Program {
	declaration := &ast.LexicalDeclaration{Idx: 1, Token: token.LET, List: []*ast.Binding{{Target: syntax.Name(syntax.RegExpHelper, 1)}}}
	program, err := goja.CompileAST(&ast.Program{Body: []ast.Statement{declaration}}, true)
	ecma.Must(err)
	return program
})
