package main

import (
	"strings"
	"testing"
)

func TestRun(t *testing.T) {
	const want = `Hello, World! -> https://example.com/posts/hello-world
Crème brûlée in 3 steps -> https://example.com/posts/creme-brulee-in-3-steps
`
	var out strings.Builder
	if err := run(t.Context(), &out); err != nil {
		t.Fatal(err)
	}
	if out.String() != want {
		t.Errorf("printed\n%s\nwant\n%s", &out, want)
	}
}
