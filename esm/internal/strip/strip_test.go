package strip

import (
	"encoding/json"
	"errors"
	"os"
	"strings"
	"testing"
)

var plain = Options{MaxDepth: 5000}

// recorded is what module.stripTypeScriptTypes of Node 26 made of a model-written source.
type recorded struct{ Source, Want, Code, Message string }

func recordings(t testing.TB) (all []recorded) {
	text, err := os.ReadFile("testdata/node.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(text)) {
		var r recorded
		if err := json.Unmarshal([]byte(line), &r); err != nil {
			t.Fatal(err)
		}
		all = append(all, r)
	}
	return all
}

func TestAgreesWithNode(t *testing.T) {
	for _, r := range recordings(t) {
		got, err := Types(r.Source, plain)
		failure, failed := errors.AsType[*Error](err)
		if want, differs := differences[r.Source]; differs {
			if got != want || got == r.Want {
				t.Errorf("%q: got %q, %v; want %q, unlike Node's %q", r.Source, got, err, want, r.Want)
			}
		} else if got != r.Want || failed != (r.Code != "") || failed && (failure.Code != r.Code || r.Code == CodeUnsupported && failure.Message != r.Message) {
			t.Errorf("%q: got %q, %v; want %q, %s %s", r.Source, got, err, r.Want, r.Code, r.Message)
		}
	}
}

var differences = map[string]string{
	// Node's result joins what TypeScript keeps apart.
	"class A{a=1\ndeclare b\n[c]=2}":                   "class A{a=1\n;        \n[c]=2}",
	"class A{get:T\nx(){}\nstatic?\ny\nset!:T\nz(){}}": "class A{get; \nx(){}\nstatic;\ny\nset ; \nz(){}}",
	"l:type A=1": "l:;       ",
	// Node erases or refuses this JavaScript.
	"declare\nlet a":          "declare\nlet a",
	"namespace\nA\n{}":        "namespace\nA\n{}",
	"switch(a){case(b):c=>d}": "switch(a){case(b):c=>d}",
	"return 1":                "return 1",
	"with(a){010}":            "with(a){010}",
	// JavaScript's early errors are for the next parser.
	"a??b as T||c": "a??b     ||c",
}

func TestJavaScriptIsUnchanged(t *testing.T) {
	for _, source := range []string{
		"#!/bin/node\nif (a) /re[/]'/g.test(b); else x = a / b / c",
		"var await, yield, let, async, of, type, as; await / 2; yield / 2; let = async(of); await: for (async.a of as) type\nas",
		"await /'/; for await (const a of b); await using c = d; for (using e of f); for (using of g);",
		"async function* f() { yield /'/; yield* await g; yield\n/'/ }",
		"x = a ? (b) : c => d; y = a ? (b = (c) => d) : e; z = a?.5:1; a < b || c > (d); a < b > c",
		"class A extends (B) { static async *[a]() {} get\nb() {} static {} 'c' = 1; #d; e = #d in this; public\nprivate }",
		"({ get, set: 1, async, get a() {}, async *b() {}, c = 1, ...d } = e); [, a, , ...b] = c",
		"a = `${ { b: `}` }.b }\\``; 1..a; 1e+5.b; 0xe+1; 010.c; \\u{61}b >>>= 1n; new new.target",
		"do a; while (b) c\nl: function f() {}\ndeclare\nmodule\nnamespace.a; interface\nb",
	} {
		if got, err := Types(source, plain); got != source {
			t.Errorf("%q: got %q, %v", source, got, err)
		}
	}
}

func TestBundlerErasesWhatOnlyTypesUse(t *testing.T) {
	const needsCompiler = "?"
	for source, want := range map[string]string{
		"import {a, B} from 'a'; let c: B = a":               "import {a, } from 'a'; let c = a",
		"import A, {type B} from 'a'; let c: typeof A":       "let c",
		"import A, * as b from 'a'; x = {b}":                 "import * as b from 'a'; x = {b}",
		"import a, * as B from 'a'; a.B":                     "import a, * as B from 'a'; a.B",
		"import 'a'; import {} from 'b'":                     "import 'a';",
		"import {a} from 'a'; export {a}":                    "import {a} from 'a'; export {a}",
		"x\nimport A from 'a';\n[1]":                         "x ; [1]",
		"type A = 1; const B = 1; type B = 1; export {A, B}": "const B = 1; export { B}",
		"export {type A} from 'a'":                           "",
		"import {A} from 'a'; f(A => A)":                     needsCompiler,
		"interface A {} export default A":                    needsCompiler,
		"{ var a } export {a}":                               needsCompiler,
		"@a class B {}":                                      needsCompiler,
	} {
		got, err := Types(source, Options{MaxDepth: 100, Bundler: true})
		if got = strings.Join(strings.Fields(got), " "); errors.Is(err, ErrNeedsCompiler) {
			got = needsCompiler
		} else if err != nil {
			t.Errorf("%q: %v", source, err)
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", source, got, want)
		}
	}
}

func TestDeepNestingIsRefused(t *testing.T) {
	for _, unit := range []string{"(", "[", "{", "`${", "a=>", "new ", "if(a)", "a?b:", "class extends ", "@", "f<", "(a=", "l:"} {
		if _, err := Types(strings.Repeat(unit, 20_000), plain); !errors.Is(err, ErrTooDeep) {
			t.Errorf("%q: %v", unit, err)
		}
	}
	if _, err := Types(strings.Repeat("declare ", 20_000), plain); err == nil {
		t.Error("declare needs a declaration")
	}
}

// Exponential guessing would use up the budget, and end in ErrTooDeep.
func TestNestedGuessesStayCheap(t *testing.T) {
	for open, closer := range map[string]string{"(a=": ")", "async(a=": ")", "a?(b):c=>": "", "a<": "", "({a=": "}=b)", "a<(": ")"} {
		source := strings.Repeat(open, 100) + "x" + strings.Repeat(closer, 100)
		if got, err := Types(source, plain); got != source {
			t.Errorf("%q: %v", open, err)
		}
	}
}

func FuzzTypes(f *testing.F) {
	for _, r := range recordings(f) {
		f.Add(r.Source, false)
	}
	f.Add("import A, {b} from 'a'; type C = A; export {b, C}", true)
	f.Fuzz(func(t *testing.T, source string, bundler bool) {
		got, err := Types(source, Options{MaxDepth: 200, Bundler: bundler})
		if failure, ok := errors.AsType[*Error](err); ok && (failure.Offset < 0 || failure.Offset > len(source)) {
			t.Fatalf("%v at %d", err, failure.Offset)
		}
		if err != nil {
			return
		}
		if len(got) != len(source) {
			t.Fatalf("the length changed: %q", got)
		}
		for i := range len(source) {
			if (got[i] == '\n') != (source[i] == '\n') {
				t.Fatalf("a line break changed: %q", got)
			}
		}
	})
}
