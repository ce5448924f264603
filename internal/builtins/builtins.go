// Package builtins replaces those of goja's built-ins that are wrong, slow or missing, and supplies
// the helpers that compiled scripts call.
package builtins

import (
	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/builtins/arrays"
	"github.com/cjs/cjs/internal/builtins/evals"
	"github.com/cjs/cjs/internal/builtins/guards"
	"github.com/cjs/cjs/internal/builtins/json"
	"github.com/cjs/cjs/internal/builtins/language"
	"github.com/cjs/cjs/internal/builtins/locale"
	"github.com/cjs/cjs/internal/builtins/numbers"
	"github.com/cjs/cjs/internal/builtins/regexps"
	"github.com/cjs/cjs/internal/builtins/stacks"
	"github.com/cjs/cjs/internal/builtins/standard"
	"github.com/cjs/cjs/internal/builtins/strings"
	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/internal/memo"
)

// Shared is what the built-ins of a Registry's runtimes share. It is safe for concurrent use.
type Shared struct{ patterns *regexps.Cache }

// NewShared returns a Shared whose caches draw on budget.
func NewShared(budget *memo.Budget) *Shared { return &Shared{regexps.NewCache(budget)} }

// Install prepares a runtime, once however often it is called. With stock, it adds only the helpers. It may throw.
func (s *Shared) Install(vm *goja.Runtime, stock bool, compile evals.Compiler) {
	if ecma.RealmOf(vm) != nil {
		return
	}
	realm := ecma.NewRealm(vm)
	numbers.InstallPower(realm)
	language.Install(realm)
	evals.Install(realm, compile, stock)
	if stock {
		regexps.KeepStock(realm, s.patterns)
		guards.KeepStock(realm)
		return
	}
	regexps.Install(realm, s.patterns)
	stacks.Install(realm)
	numbers.Install(realm)
	standard.Install(realm)
	json.Install(realm)
	strings.Install(realm)
	arrays.Install(realm)
	guards.Install(realm)
	locale.Install(realm)
}
