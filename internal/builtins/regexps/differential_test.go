//go:build differential

package regexps_test

import (
	"cmp"
	"flag"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"
)

// These tests need Node 26, as "node" or in $NODE.

var (
	firstCase = flag.Int("regexp.first", 0, "the first random case to compare with Node")
	caseCount = flag.Int("regexp.count", 200_000, "how many random cases to compare with Node")
	showCount = flag.Int("regexp.show", 30, "how many differences to print")
	record    = flag.Bool("regexp.record", false, "write the digests of Node's results")
)

func TestDifferentialRegExp(t *testing.T) {
	want := resultsOfNode(t, *firstCase, *caseCount)
	g := loadGenerator(t)
	differences := 0
	for i, got := range g.results(t, *firstCase, *caseCount) {
		if got == want[i] {
			continue
		}
		if differences++; differences <= *showCount {
			description, err := g.Describe(*firstCase + i)
			if err != nil {
				t.Fatal(err)
			}
			t.Logf("case %d: %s\n got %s\nNode %s", *firstCase+i, description, got, want[i])
		}
	}
	if differences > 0 {
		t.Errorf("%d of %d cases differ", differences, len(want))
	}
}

func TestDifferentialDigests(t *testing.T) {
	want := strings.Join(digests(resultsOfNode(t, 0, recordedCases)), "\n") + "\n"
	if *record {
		if err := os.WriteFile(digestsFile, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	recorded, err := os.ReadFile(digestsFile)
	if err != nil {
		t.Fatal(err)
	}
	if string(recorded) != want {
		t.Errorf("%s is not what this Node gives; -regexp.record writes it again", digestsFile)
	}
}

func resultsOfNode(t *testing.T, first, count int) []string {
	t.Helper()
	command := exec.CommandContext(t.Context(), cmp.Or(os.Getenv("NODE"), "node"), generatorFile, strconv.Itoa(first), strconv.Itoa(count))
	command.Stderr = t.Output()
	output, err := command.Output()
	if err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(strings.TrimSpace(string(output)), "\n")
	if len(lines) != count {
		t.Fatalf("Node gave %d results for %d cases", len(lines), count)
	}
	return lines
}
