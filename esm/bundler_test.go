package esm_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/esm"
)

// An enum, JSX or a decorator takes a file through esbuild.
func TestBundlerRulesKeepMeaning(t *testing.T) {
	const keeps = "function d(value: any) { return value }\n"
	for name, c := range map[string]struct{ source, want string }{
		"text.ts":      {"import { T } from './absent'; export default String((a: T) => /* kept */ a)", "(a   ) => /* kept */ a"},
		"plain.tsx":    {"export default String(<T,>(a: T) => a)", "(a   ) => a"},
		"compares.jsx": {"const a = 1, b = 2; export default a < b > (0)", "true"},
		"no-helper.ts": {"enum E {} export default String(function () { const f = () => 1; return f }).includes('__')", "false"},
		"names.ts":     {"enum E {} const f = 1, C = 2; function g() { const f = () => {}; class C { static c = C }; return [f.name, C.name] } export default g()", "f,C"},
		"namespace.ts": {"namespace N { export const a = 1; export function f(N: number) { return a + N } } export default N.f(2)", "3"},
		"block.ts":     {"enum E {} function g() { { function f() { return 1 } } return f() } module.exports = g()", "1"},
		"this.ts":      {"import type { T } from './absent'; enum E {} module.exports = typeof this", "object"},
		"decorator.ts": {keeps + "export const Object = 1, Symbol = 2; @d class K { @d accessor a = 3 }; export default [K.name, new K().a, Object]", "K,3,1"},
		"delegates.ts": {"enum E {} async function* unused() {} function* g() { yield* [1, 2] } export default [...g()]", "1,2"},
		"awaits.ts":    {"enum E { A } async function* g() { yield E.A } let last; for await (last of g()); export default last", "0"},
		"shadowed.ts":  {"import { T } from './absent'; export default ((T: T) => T)(1)", "1"},
		"type-only.ts": {"interface I {} export { I }; export { type T } from './absent'; export default 1", "1"},
	} {
		t.Run(name, func(t *testing.T) {
			wantDefault(t, newLoader(t, tree{name: c.source}.registry(esm.Support(esm.WithBundlerRules()))), "./"+name, c.want)
		})
	}
}

// A decorator takes a .js file through esbuild, which is not told to read JSX.
func TestHintsAtJSXOnlyWhereItWouldParse(t *testing.T) {
	for rest, want := range map[string]bool{"const a = <b/>": true, "function f<T>() {}": false, "a b": false} {
		loader := newLoader(t, tree{"a.js": "@d class K {}\n" + rest}.registry(esm.Support(esm.WithBundlerRules())))
		_, err := loader.Require(t.Context(), "./a.js")
		if failure, ok := errors.AsType[*cjs.Error](err); !ok || strings.Contains(failure.Hint, "JSX") != want {
			t.Errorf("%s: got %#v", rest, err)
		}
	}
}
