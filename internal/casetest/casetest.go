// Package casetest runs scripts whose output was recorded under Node, and
// compares. It knows nothing of the loader: each suite supplies a [Runner].
package casetest

import (
	"context"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/diff"
	"github.com/spf13/afero"
)

// The cases were recorded in UTC, and goja's Date follows time.Local. Any later
// than init, this write would race with its readers.
func init() { time.Local = time.UTC }

// rootMarker stands for a case's folder in its header and its recorded output.
const rootMarker = "$ROOT"

// A Script is a case that is laid out and ready to run.
type Script struct {
	FS     afero.Fs
	Root   string // the working directory: absolute, slash-separated and free of links
	Main   string // the entry point: absolute, but not yet resolved
	Env    map[string]string
	Stdout io.Writer // compared with the recording
	Stderr io.Writer // shown when the case fails

	// MoveRoot is for a Runner that shows the script its folder under another path. "" is the top.
	MoveRoot func(root string)
}

// A Runner runs a script as `node Main` would, and returns its exit status.
// Cases run in parallel.
type Runner func(context.Context, Script) int

// Gaps maps the name of each case that is known to fail to the cause. Such a
// case fails the test once it passes, so that the list stays true.
type Gaps map[string]string

// judge turns a case's difference from its recording (nil: none) into the
// test's failure (nil: none).
func (g Gaps) judge(name string, difference error) error {
	cause, known := g[name]
	switch {
	case !known:
		return difference
	case difference == nil:
		return fmt.Errorf("%s passes now: remove it from the known gaps (%s)", name, cause)
	default:
		return nil
	}
}

// validate rejects a gap that has no cause or is not one of the cases.
func (g Gaps) validate(cases []string) error {
	for _, name := range slices.Sorted(maps.Keys(g)) {
		if !slices.Contains(cases, name) {
			return fmt.Errorf("known gap %s is not a case of this suite", name)
		}
		if g[name] == "" {
			return fmt.Errorf("known gap %s has no cause", name)
		}
	}
	return nil
}

// A recording is how a case was started under Node, and what came of it.
type recording struct {
	name   string
	main   string
	env    map[string]string
	stdout string
	status int
}

// check runs the case, laid out under root, as the test t.
func (r recording) check(t *testing.T, run Runner, gaps Gaps, fsys afero.Fs, root string) {
	t.Helper()
	if err := gaps.judge(r.name, r.replay(t.Context(), run, fsys, root)); err != nil {
		t.Fatal(err)
	}
	if cause, known := gaps[r.name]; known {
		t.Skip("known gap, still failing: " + cause)
	}
}

// replay runs the case and describes how it differs from the recording.
func (r recording) replay(ctx context.Context, run Runner, fsys afero.Fs, root string) error {
	env := map[string]string{"HOME": root + "/.home", "TZ": "UTC", "NO_COLOR": "1"}
	for key, value := range r.env {
		env[key] = expandRoot(value, root)
	}
	var stdout, stderr strings.Builder
	status := run(ctx, Script{
		FS: fsys, Root: root, Main: root + "/" + r.main, Env: env, Stdout: &stdout, Stderr: &stderr,
		MoveRoot: func(moved string) { root = moved },
	})

	want := expandRoot(r.stdout, root)
	if status == r.status && stdout.String() == want {
		return nil
	}
	return fmt.Errorf("exit status %d, Node's is %d\n%s%s", status, r.status,
		diff.Diff("node", []byte(want), "got", []byte(stdout.String())), stderr.String())
}

func expandRoot(text, root string) string {
	return strings.ReplaceAll(text, rootMarker, root)
}
