package main

import (
	"errors"
	"io"
	"strings"
	"testing"
	"testing/fstest"
)

func TestRun(t *testing.T) {
	const want = `<h2>1.10.0</h2>
<p>Starts <strong>twice</strong> as fast.</p>
<h2>1.9.0</h2>
<p>Adds <code>--watch</code>.</p>
`
	var out strings.Builder
	err := run(t.Context(), files, &out)
	if errors.Is(err, errNotInstalled) {
		t.Skip(err)
	}
	if err != nil {
		t.Fatal(err)
	}
	if out.String() != want {
		t.Errorf("printed\n%s\nwant\n%s", &out, want)
	}
}

func TestRunBeforeInstall(t *testing.T) {
	err := run(t.Context(), fstest.MapFS{"packed/.gitignore": {}}, io.Discard)
	if !errors.Is(err, errNotInstalled) {
		t.Errorf("got %v, want %v", err, errNotInstalled)
	}
}
