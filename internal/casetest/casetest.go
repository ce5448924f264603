// Package casetest runs scripts whose output was recorded under Node, and
// compares. It knows nothing of the loader: each suite supplies a [Runner].
package casetest

import (
	"context"
	"fmt"
	"io"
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
	replay := func() error { return r.replay(t.Context(), run, fsys, root) }
	gap, known := gaps[r.name]
	var difference error
	if gap.Fatal {
		difference = isolate(t, replay)
	} else {
		difference = replay()
	}
	if err := gaps.judge(r.name, difference); err != nil {
		t.Fatal(err)
	}
	if known {
		t.Skip("known gap, still failing: " + gap.Cause)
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
	return &mismatch{status: status, wantStatus: r.status, stdout: stdout.String(), want: want, stderr: stderr.String()}
}

// A mismatch is a run that differs from its recording.
type mismatch struct {
	status, wantStatus int
	stdout, want       string
	stderr             string
}

func (m *mismatch) Error() string {
	return fmt.Sprintf("exit status %d, Node's is %d\n%s%s", m.status, m.wantStatus,
		diff.Diff("node", []byte(m.want), "got", []byte(m.stdout)), m.stderr)
}

func expandRoot(text, root string) string {
	return strings.ReplaceAll(text, rootMarker, root)
}
