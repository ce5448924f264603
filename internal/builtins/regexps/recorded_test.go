package regexps_test

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/dop251/goja"
	"github.com/spf13/afero"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/internal/casetest"
)

const (
	generatorFile = "../../../testdata/regexp/cases.js"
	digestsFile   = "../../../testdata/regexp/digests.txt"
	recordedCases = 5000
	casesInBlock  = 100
)

func TestRandomCasesAsRecorded(t *testing.T) {
	casetest.SkipIfShort(t)
	t.Parallel()
	recorded, err := os.ReadFile(digestsFile)
	if err != nil {
		t.Fatal(err)
	}
	want := strings.Split(strings.TrimSpace(string(recorded)), "\n")
	got := digests(loadGenerator(t).results(t, 0, recordedCases))
	if len(got) != len(want) {
		t.Fatalf("%d blocks of cases, but %d are recorded", len(got), len(want))
	}
	var blocks []int
	for i := range want {
		if got[i] != want[i] {
			blocks = append(blocks, i*casesInBlock)
		}
	}
	if len(blocks) > 0 {
		t.Errorf("results differ from Node's in the blocks of %d cases that start at %v; to see how, run with Node 26:\n"+
			"go test -tags differential ./internal/builtins/regexps -run TestDifferentialRegExp -regexp.count %d",
			casesInBlock, blocks, recordedCases)
	}
}

// digests has a line for each block of results: its first case, and a hash.
func digests(results []string) []string {
	var lines []string
	for first := 0; first < len(results); first += casesInBlock {
		sum := sha256.Sum256([]byte(strings.Join(results[first:min(first+casesInBlock, len(results))], "\n")))
		lines = append(lines, fmt.Sprintf("%d %x", first, sum[:8]))
	}
	return lines
}

// A generator is what cases.js exports, in a runtime that has the root package alone.
type generator struct {
	Results  func(first, count int) (string, error)
	Describe func(number int) (string, error)
}

func loadGenerator(t *testing.T) generator {
	t.Helper()
	filename, err := filepath.Abs(generatorFile)
	if err != nil {
		t.Fatal(err)
	}
	vm := goja.New()
	loader, err := cjs.NewRegistry(afero.NewOsFs()).Enable(vm)
	if err != nil {
		t.Fatal(err)
	}
	exports, err := loader.Require(t.Context(), filepath.ToSlash(filename))
	if err != nil {
		t.Fatal(err)
	}
	var g generator
	if err := vm.ExportTo(exports.ToObject(vm).Get("results"), &g.Results); err != nil {
		t.Fatal(err)
	}
	if err := vm.ExportTo(exports.ToObject(vm).Get("describe"), &g.Describe); err != nil {
		t.Fatal(err)
	}
	return g
}

// results names the case if one panics.
func (g generator) results(t *testing.T, first, count int) []string {
	t.Helper()
	lines := make([]string, 0, count)
	defer func() {
		if len(lines) < count {
			t.Logf("stopped in case %d", first+len(lines))
		}
	}()
	for number := first; number < first+count; number++ {
		line, err := g.Results(number, 1)
		if err != nil {
			t.Fatal(err)
		}
		lines = append(lines, line)
	}
	return lines
}
