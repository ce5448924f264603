package casetest

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"regexp"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
)

// A Gap says why a case fails, and how.
type Gap struct {
	Cause string
	Shows string // is in the case's standard output or error, and not in the recording
	Fatal bool   // the case ends the whole Go process, so it runs in one of its own
}

// Gaps has the cases that are known to fail, by name. Such a case fails the
// test once it passes, or fails in another way, so that the list stays true.
type Gaps map[string]Gap

// judge turns a case's difference from its recording (nil: none) into the
// test's failure (nil: none).
func (g Gaps) judge(name string, difference error) error {
	gap, known := g[name]
	if !known {
		return difference
	}
	if difference == nil {
		return fmt.Errorf("%s passes now: remove it from the known gaps (%s)", name, gap.Cause)
	}
	m, ok := errors.AsType[*mismatch](difference)
	switch {
	case !ok:
		return difference
	case strings.Contains(m.want, gap.Shows):
		return fmt.Errorf("known gap %s: Node prints %q too, so that is no sign of the gap: %w", name, gap.Shows, m)
	case !strings.Contains(m.stdout, gap.Shows) && !strings.Contains(m.stderr, gap.Shows):
		return fmt.Errorf("known gap %s fails in another way, without %q: %w", name, gap.Shows, m)
	default:
		return nil
	}
}

// validate rejects a gap that is incomplete or is not one of the cases.
func (g Gaps) validate(cases []string) error {
	for _, name := range slices.Sorted(maps.Keys(g)) {
		switch {
		case !slices.Contains(cases, name):
			return fmt.Errorf("known gap %s is not a case of this suite", name)
		case g[name].Cause == "":
			return fmt.Errorf("known gap %s has no cause", name)
		case g[name].Shows == "":
			return fmt.Errorf("known gap %s does not say how it fails", name)
		}
	}
	return nil
}

// childVariable is set in a test binary that was started for one fatal gap.
const childVariable = "CASETEST_CHILD"

// isolate is replay, but in a second run of the test binary that has only the test t.
func isolate(t *testing.T, replay func() error) error {
	t.Helper()
	if os.Getenv(childVariable) != "" {
		debug.SetMaxStack(128 << 20) // Go's own limit takes a gigabyte to reach
		if err := replay(); err != nil {
			t.Fatal(err)
		}
		t.SkipNow() // with status 0: the parent judges
	}
	levels := strings.Split(t.Name(), "/")
	for i, level := range levels {
		levels[i] = "^" + regexp.QuoteMeta(level) + "$"
	}
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.run="+strings.Join(levels, "/"))
	child.Env = append(os.Environ(), childVariable+"=1", "TMPDIR="+t.TempDir()) // a crash cleans nothing up
	output, err := child.CombinedOutput()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return &mismatch{status: exit.ExitCode(), stderr: string(output)}
	}
	return err
}
