package cjs_test

import (
	"crypto/sha256"
	"fmt"
	"os"
	"runtime"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/diff"
	"github.com/spf13/afero"
	"pgregory.net/rapid"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/esm"
	"github.com/cjs/cjs/internal/casetest"
	"github.com/cjs/cjs/node"
)

const (
	digestsFile     = "testdata/resolution-digests.txt"
	randomTrees     = 500 // the differential test asks Node about them all
	recordedTrees   = 25
	requestsPerTree = 120
)

func TestRandomTreesAsRecorded(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("recorded where names are case-sensitive and anyone may make links")
	}
	casetest.SkipIfShort(t)
	t.Parallel()
	recorded, err := os.ReadFile(digestsFile)
	if err != nil {
		t.Fatal(err)
	}
	base, loader := realTempDir(t), loaderLikeNode(t)
	var answers []string
	for _, asked := range layOutRandomTrees(t, base, recordedTrees) {
		answers = append(answers, asked.answerIn(loader))
	}
	if got := digests(base, answers); got != string(recorded) {
		t.Errorf("the answers differ from Node's:\n%s\nTo see which, or to record new trees with -record, run with Node 26:\n"+
			"go test -tags differential -run 'Differential(OnRandomTrees|Digests)' .",
			diff.Diff("node", recorded, "got", []byte(got)))
	}
}

// layOutRandomTrees writes the first few seeded trees under base, and returns the requests to make in them.
func layOutRandomTrees(t *testing.T, base string, count int) []asking {
	t.Helper()
	var askings []asking
	for seed := range count {
		root := fmt.Sprintf("%s/%d/app", base, seed)
		if err := rapid.Custom(drawTree).Example(seed).writeTo(afero.NewOsFs(), root); err != nil {
			t.Fatal(err)
		}
		draw := rapid.Custom(func(r *rapid.T) asking { return drawAsking(r, root) })
		askings = append(askings, rapid.SliceOfN(draw, requestsPerTree, requestsPerTree).Example(randomTrees+seed)...)
	}
	return askings
}

// digests has a line for each tree: its seed, and a hash of its answers.
func digests(base string, answers []string) string {
	var lines strings.Builder
	for seed := range len(answers) / requestsPerTree {
		text := strings.Join(answers[seed*requestsPerTree:][:requestsPerTree], "\n")
		sum := sha256.Sum256([]byte(strings.ReplaceAll(text, base, "")))
		fmt.Fprintf(&lines, "%d %x\n", seed, sum[:8])
	}
	return lines.String()
}

func loaderLikeNode(t *testing.T) *cjs.Loader {
	t.Helper()
	loader := newLoader(t, cjs.NewRegistry(afero.NewOsFs(), esm.Support()))
	process, err := node.Enable(loader, node.Config{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(process.Close)
	return loader
}
