//go:build differential

package intl_test

import (
	"cmp"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/dop251/goja"
	"github.com/spf13/afero"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/intl"
	"github.com/cjs/cjs/node"
)

// This test needs Node 26, as "node" or in $NODE.

var (
	seed         = flag.String("seed", "402", "the `number` that the combinations follow from")
	combinations = flag.Int("combinations", 50_000, "how many to try, over all scripts")
)

const (
	leastPercent     = 98
	shownDifferences = 5
)

func TestDifferentialOnRandomCombinations(t *testing.T) {
	scripts, _ := filepath.Glob("testdata/random/*.js")
	scripts = slices.DeleteFunc(scripts, func(script string) bool { return filepath.Base(script) == "common.js" })
	args := []string{*seed, strconv.Itoa((*combinations + len(scripts) - 1) / len(scripts))}
	for _, script := range scripts {
		t.Run(filepath.Base(script), func(t *testing.T) {
			want, got := linesOfNode(t, script, args), ourLines(t, script, args)
			if len(got) != len(want) || len(want) == 0 {
				t.Fatalf("%d lines, and Node has %d", len(got), len(want))
			}
			differing := 0
			for i := range want {
				if got[i] == want[i] {
					continue
				}
				if differing++; differing <= shownDifferences {
					t.Logf("\n got %s\nwant %s", strings.TrimSpace(got[i]), strings.TrimSpace(want[i]))
				}
			}
			percent := 100 * float64(len(want)-differing) / float64(len(want))
			if t.Logf("%.2f%% of %d agree", percent, len(want)); percent < leastPercent {
				t.Errorf("want %d%%", leastPercent)
			}
		})
	}
}

func linesOfNode(t *testing.T, script string, args []string) []string {
	command := exec.CommandContext(t.Context(), cmp.Or(os.Getenv("NODE"), "node"), append([]string{script}, args...)...)
	command.Env, command.Stderr = append(os.Environ(), "TZ=UTC", "LC_ALL=en_US.UTF-8"), t.Output()
	output, err := command.Output()
	if err != nil {
		t.Fatal(err)
	}
	return slices.Collect(strings.Lines(string(output)))
}

func ourLines(t *testing.T, script string, args []string) []string {
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	filename, err := filepath.Abs(script)
	check(err)
	loader, err := cjs.NewRegistry(afero.NewOsFs()).Enable(goja.New())
	check(err)
	var output strings.Builder
	process, err := node.Enable(loader, node.Config{Stdout: &output, Stderr: t.Output(), Args: args})
	check(err)
	defer process.Close()
	check(intl.Enable(loader, intl.Config{}))
	_, err = process.Run(t.Context(), filename)
	check(err)
	return slices.Collect(strings.Lines(output.String()))
}
