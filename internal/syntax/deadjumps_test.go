package syntax

import (
	"strings"
	"testing"

	"github.com/dop251/goja"
)

func TestDeadJumpsLeaveLiveCodeAlone(t *testing.T) {
	for _, dead := range []string{
		"if (false) { # break; }", "if (!1) { # continue; }", "if ('a' === 'a'); else { # break; }", "if (0 && i) { # break outer; }",
		"if (2 ** 2 < 0) { # break; }", "for (; null;) { # continue outer; }", "while (!1) { # break outer; }",
		"inner: { break inner; # break; }",
		"switch (i) { default: break; # continue; }",
		"switch (i) {" + strings.Repeat("case 9: break;", 30) + "default: if (false) { # break; } }",
	} {
		// How much comes before the jump decides which instruction goja overwrites.
		for size := range 12 {
			body := "let log = 'a'; log += 'b'; log += 'c'; outer: for (var i = 0; i < 2; i++) { let own = i; " +
				strings.ReplaceAll(dead, "#", strings.Repeat("log += 1;", size)) + " log += own; } return log;"
			if got, _ := runBody(t, body); !got.StrictEquals(goja.New().ToValue("abc01")) {
				t.Fatalf("%s gives %v", body, got)
			}
		}
	}
}
