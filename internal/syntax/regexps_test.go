package syntax

import (
	"fmt"
	"testing"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
)

func evaluate(t *testing.T, body string) string {
	t.Helper()
	script, err := CompileFunction("a.js", body, Options{MaxDepth: 100})
	if err != nil {
		t.Fatal(err)
	}
	function, err := script.Function(goja.New(), nil)
	if err != nil {
		t.Fatal(err)
	}
	result, err := function(goja.Undefined())
	if err != nil {
		t.Fatalf("%s: %v", body, err)
	}
	return result.String()
}

func TestRespelledLiteralsMatchAndShowTheSame(t *testing.T) {
	for _, literal := range []ast.RegExpLiteral{
		{Pattern: `\D+`, Flags: "gi"}, {Pattern: `\S+`, Flags: "gi"}, {Pattern: `\W+`, Flags: "gi"}, {Pattern: `.+`, Flags: "gi"},
		{Pattern: `\D+`, Flags: "giu"}, {Pattern: `\S+`, Flags: "giu"}, {Pattern: `.+`, Flags: "giu"}, {Pattern: `é|[.\\D]\.\\D|\D`, Flags: "gi"},
	} {
		if quickLiteral(&literal) == nil {
			t.Errorf("/%s/%s is not respelled; has goja's layout changed?", literal.Pattern, literal.Flags)
		}
		got := evaluate(t, fmt.Sprintf(`
			let all = '😀𐐀';
			for (let block = 0; block < 256; block++) all += String.fromCharCode(...Array.from({ length: 256 }, (_, i) => block * 256 + i));
			const make = () => /%[1]s/%[2]s, plain = new RegExp(%[1]q, %[2]q);
			const facts = r => JSON.stringify([r.source, r.flags, String(r), new RegExp(r).source, Object.getOwnPropertyNames(r), all.replace(r, '-')]);
			return facts(make()) === facts(plain) && make() !== make()`, literal.Pattern, literal.Flags))
		if got != "true" {
			t.Errorf("/%s/%s differs", literal.Pattern, literal.Flags)
		}
	}
}
