package syntax

import (
	"errors"
	"strings"
	"testing"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/fault"
)

func TestParseTakesReturnAtTheTop(t *testing.T) {
	for _, source := range []string{"return", "#!/bin/node\nreturn 1", "'é'; if (a) { return }", "for (;;) return\nreturn"} {
		if _, err := Parse("/a.js", source, Options{MaxDepth: 100}); err != nil {
			t.Errorf("%q: %v", source, err)
		}
	}
}

func TestParsePlacesErrorsNearReturn(t *testing.T) {
	for source, column := range map[string]int{"a = return": 5, "a returned": 3, "return; a b": 11, "a b; return": 3, "a +": 4} {
		_, err := Parse("/a.js", source, Options{MaxDepth: 100})
		if failure, ok := errors.AsType[*fault.Fault](err); !ok || failure.Place.Column != column {
			t.Errorf("%q: got %#v, want an error at column %d", source, err, column)
		}
	}
}

func TestGojaWordsItsNestingLimitAsWeExpect(t *testing.T) {
	nested := func(depth int) string { return strings.Repeat("{", depth) + strings.Repeat("}", depth) }
	if _, err := goja.Parse("", nested(parserLimit)); err != nil {
		t.Errorf("the limit is lower than %d: %v", parserLimit, err)
	}
	_, err := goja.Parse("", nested(parserLimit+1))
	if syntax, ok := errors.AsType[*goja.CompilerSyntaxError](err); !ok || !passedParserLimit(syntax) {
		t.Errorf("past the limit, goja gives %v", err)
	}
}

func TestParseRefusesSuspensionsAmongParameters(t *testing.T) {
	for _, source := range []string{
		"async function f(a = (await 1)) {}", "function* f(a = (yield)) {}", "function f(a = async (b = (await 1)) => {}) {}",
		"async function f() { (a = (await 1)) => {} }", "function* f() { (a = async () => (await 1), b = (yield)) => {} }",
		"function f(a = async () => (await 1)) {} a b",
	} {
		_, err := Parse("/a.js", source, Options{MaxDepth: 100})
		if failure, ok := errors.AsType[*fault.Fault](err); !ok || failure.Class != fault.SyntaxError {
			t.Errorf("%q: got %v, want a SyntaxError", source, err)
		}
	}
}
