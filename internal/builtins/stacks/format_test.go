package stacks

import "testing"

func TestNormalize(t *testing.T) {
	for stack, want := range map[string]string{
		"Error: x\n\tat f (/a (1).js:1:2(34))\n\tat map (native)\n\tat /b.js:3:4(5)\n\tat native\n\tat cjs:trampoline:1:7(3)\n": "Error: x\n    at f (/a (1).js:1:2)\n    at /b.js:3:4",
		"Error: two\nlines\n":         "Error: two\nlines",
		"Error\n    at f (/a.js:1:2)": "Error\n    at f (/a.js:1:2)",
	} {
		if got := Normalize(stack); got != want {
			t.Errorf("Normalize(%q) = %q, want %q", stack, got, want)
		}
	}
}
