package casetest

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/dop251/goja"
	"github.com/rogpeppe/go-internal/txtar"
	"github.com/spf13/afero"
)

func writeFiles(t *testing.T, dir string, files map[string]string) {
	t.Helper()
	for name, text := range files {
		if err := afero.WriteReader(afero.NewOsFs(), filepath.Join(dir, name), strings.NewReader(text)); err != nil {
			t.Fatal(err)
		}
	}
}

// checkError demands an error that contains want, or none if want is empty.
func checkError(t *testing.T, err error, want string) {
	t.Helper()
	if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
		t.Errorf("got error %v, want %q", err, want)
	}
}

func TestRunArchives(t *testing.T) {
	dir := t.TempDir()
	writeFiles(t, dir, map[string]string{
		"plain.txtar":  "About: this.\nmain: bin/a\nexit: 3\nenv: V=$ROOT/x=y\n-- bin/a.base64 --\naGk=\n-- want.out --\nhi $ROOT/x=y\n",
		"linked.txtar": "exit: 3\nenv: V=v\nsymlink: main.js -> $ROOT/real\n-- real --\nreal\n-- want.out --\nreal\n v\n",
		"gap.txtar":    "-- main.js --\n-- want.out --\nnever\n",
	})
	var runs atomic.Int32
	printMain := func(_ context.Context, s Script) int {
		runs.Add(1)
		text, err := afero.ReadFile(s.FS, s.Main)
		if err != nil {
			return 1
		}
		fmt.Fprintf(s.Stdout, "%s %s\n", text, s.Env["V"])
		return 3
	}
	t.Run("suite", func(t *testing.T) { RunArchives(t, dir, printMain, Gaps{"gap": {Cause: "on purpose", Shows: " \n"}}) })
	want := int32(5) // three on disk, two in memory
	if testing.Short() {
		want = 3
	}
	if got := runs.Load(); got != want {
		t.Errorf("%d runs, want %d", got, want)
	}
}

func TestMalformedArchives(t *testing.T) {
	for text, want := range map[string]string{
		"-- main.js --\n":        "nothing is recorded",
		"exit: soon\n":           "exit: soon",
		"env: KEY\n":             `missing "="`,
		"symlink: a b\n":         `missing " -> "`,
		"-- a.js.base64 --\n!\n": "a.js.base64",
	} {
		_, err := parseArchive("case", txtar.Parse([]byte(text)))
		checkError(t, err, want)
	}
}

func TestReplayReportsDifferences(t *testing.T) {
	r := recording{stdout: "$ROOT/a\n"}
	for _, c := range []struct {
		stdout string
		status int
		want   string
	}{
		{"/app/a\n", 0, ""},
		{"/app/b\n", 0, "-/app/a\n+/app/b\nthe reason"},
		{"/app/a\n", 1, "exit status 1, Node's is 0"},
	} {
		run := func(_ context.Context, s Script) int {
			fmt.Fprint(s.Stdout, c.stdout)
			fmt.Fprint(s.Stderr, "the reason")
			return c.status
		}
		checkError(t, r.replay(t.Context(), run, afero.NewMemMapFs(), "/app"), c.want)
	}
}

func TestGaps(t *testing.T) {
	gaps := Gaps{"gap": {Cause: "a cause", Shows: "NaN"}}
	checkError(t, gaps.judge("other", nil), "")
	checkError(t, gaps.judge("other", &mismatch{stdout: "NaN\n"}), "+NaN")
	checkError(t, gaps.judge("gap", &mismatch{stdout: "a NaN\n"}), "")
	checkError(t, gaps.judge("gap", &mismatch{stderr: "a NaN\n"}), "")
	checkError(t, gaps.judge("gap", &mismatch{stdout: "null\n"}), "fails in another way")
	checkError(t, gaps.judge("gap", &mismatch{stdout: "NaN 1\n", want: "NaN 2\n"}), "no sign of the gap")
	checkError(t, gaps.judge("gap", errors.New("not started")), "not started")
	checkError(t, gaps.judge("gap", nil), "passes now")

	checkError(t, gaps.validate([]string{"gap"}), "")
	checkError(t, gaps.validate([]string{"other"}), "not a case")
	checkError(t, Gaps{"gap": {Shows: "NaN"}}.validate([]string{"gap"}), "no cause")
	checkError(t, Gaps{"gap": {Cause: "a cause"}}.validate([]string{"gap"}), "how it fails")
}

func TestFatalGapRunsInItsOwnProcess(t *testing.T) {
	dir := t.TempDir()
	writeFiles(t, dir, map[string]string{"gap.txtar": "-- main.js --\n-- want.out --\nnever\n"})
	crash := func(context.Context, Script) int { panic("the end") }
	RunArchives(t, dir, crash, Gaps{"gap": {Cause: "on purpose", Shows: "panic: the end", Fatal: true}})
}

func TestIsolatedCaseThatPassesHasNoDifference(t *testing.T) {
	checkError(t, isolate(t, func() error { return nil }), "")
}

func TestTiers(t *testing.T) {
	for table, want := range map[string]string{
		"# note\na loader\nb.js node\n":   "",
		"a loader\n":                      "case b.js has no tier",
		"a loader\nb.js node\nc loader\n": "there is no case c",
		"a loader\nb.js nod\n":            "tiers.txt:2",
		"a node\nb.js node\n":             "no case is in",
	} {
		dir := t.TempDir()
		writeFiles(t, dir, map[string]string{"tiers.txt": table, "cases/a.js": "", "cases/b.js.js": ""})
		names, err := casesInTiers(dir, []Tier{TierLoader})
		checkError(t, err, want)
		if err == nil && !slices.Equal(names, []string{"a"}) {
			t.Errorf("selected %v, want only a", names)
		}
	}
}

// The package cases need npm, but a forgotten tier should show without it.
func TestEveryPackageCaseHasATier(t *testing.T) {
	_, err := casesInTiers("../../testdata/packages", []Tier{TierLoader})
	checkError(t, err, "")
}

func TestInstall(t *testing.T) {
	dir, parent := t.TempDir(), t.TempDir()
	writeFiles(t, dir, map[string]string{"package-lock.json": "1", "cases/old.js": ""})
	var installs atomic.Int32
	fill := func(_ context.Context, scratch string) error {
		installs.Add(1)
		return os.MkdirAll(filepath.Join(scratch, "node_modules"), 0o755)
	}
	check := func(wantInstalls int32, wantCase string) {
		scratch, err := install(t.Context(), dir, parent, fill)
		checkError(t, err, "")
		cases, err := fs.Glob(os.DirFS(scratch), "cases/*")
		checkError(t, err, "")
		if installs.Load() != wantInstalls || !slices.Equal(cases, []string{wantCase}) {
			t.Errorf("%d installs and %v, want %d and %s", installs.Load(), cases, wantInstalls, wantCase)
		}
	}

	// An install that fails halfway is not taken for a finished one.
	_, err := install(t.Context(), dir, parent, func(ctx context.Context, scratch string) error {
		return errors.Join(fill(ctx, scratch), errors.New("offline"))
	})
	checkError(t, err, "offline")

	var callers sync.WaitGroup
	for range 4 {
		callers.Go(func() { check(2, "cases/old.js") })
	}
	callers.Wait()

	checkError(t, os.Rename(filepath.Join(dir, "cases/old.js"), filepath.Join(dir, "cases/new.js")), "")
	check(2, "cases/new.js")

	writeFiles(t, dir, map[string]string{"package-lock.json": "2"})
	check(3, "cases/new.js")

	writeFiles(t, dir, map[string]string{"node_modules/stray.js": ""})
	_, err = install(t.Context(), dir, parent, fill)
	checkError(t, err, "node_modules folder of its own")
}

func TestConsole(t *testing.T) {
	vm := goja.New()
	var out strings.Builder
	checkError(t, EnableConsole(vm, &out), "")
	_, err := vm.RunString(`console.log('%s', 1, null, undefined); console.log()`)
	checkError(t, err, "")
	if want := "%s 1 null undefined\n\n"; out.String() != want {
		t.Errorf("printed %q, want %q", out.String(), want)
	}
}
