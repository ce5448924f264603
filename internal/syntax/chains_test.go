package syntax

import (
	"testing"

	"github.com/dop251/goja"
)

// The rewrite can go once this fails.
func TestGojaLeaksInChains(t *testing.T) {
	for _, chain := range []string{"none?.(...[])", "none?.a()()"} {
		source := "var none; (function () { return Array.of(1, " + chain + ", 2).join() })()"
		if got, err := goja.New().RunString(source); err == nil && got.String() == "1,,2" {
			t.Errorf("goja gets %s right", chain)
		}
	}
}

func TestOnlyLeakingChainsAreFound(t *testing.T) {
	for source, want := range map[string]bool{
		"f?.(...a)": true, "a?.b.c(...d).e": true, "a?.b()()": true, "a?.()?.()": true, "(a?.b)?.()": true, "() => [a?.b(c?.(...d))]": true,
		"a?.b(c).d()": false, "f(...a)?.b()": false, "f()()?.b": false, "f()?.()": false, "f(...a?.b)": false,
	} {
		program, err := goja.Parse("a.js", source)
		if err != nil {
			t.Fatal(err)
		}
		if got := HasLeakingChain(program); got != want {
			t.Errorf("%s: got %v", source, got)
		}
	}
}
