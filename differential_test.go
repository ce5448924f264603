//go:build differential

package cjs_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"flag"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/dop251/goja/ast"

	"github.com/cjs/cjs/internal/casetest"
	"github.com/cjs/cjs/internal/seam"
	"github.com/cjs/cjs/internal/syntax"
)

// These tests need Node 26, as "node" or in $NODE.

var record = flag.Bool("record", false, "write the digests of Node's answers")

func TestDifferentialOnRandomTrees(t *testing.T) {
	compareWithNode(t, layOutRandomTrees(t, realTempDir(t), randomTrees))
}

func TestDifferentialDigests(t *testing.T) {
	base := realTempDir(t)
	want := digests(base, answersOfNode(t, layOutRandomTrees(t, base, recordedTrees)))
	if *record {
		if err := os.WriteFile(digestsFile, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if recorded, err := os.ReadFile(digestsFile); err != nil || string(recorded) != want {
		t.Errorf("%s is not what this Node gives (%v); -record writes it again", digestsFile, err)
	}
}

func TestDifferentialOnInstalledPackages(t *testing.T) {
	host := seam.Of(loaderLikeNode(t)).Tools()
	var askings []asking
	var parsed, unparsed int
	visit := func(filename string, entry fs.DirEntry, err error) error {
		if extension := filepath.Ext(filename); err != nil || !entry.Type().IsRegular() || extension != ".js" && extension != ".cjs" && extension != ".mjs" {
			return err
		}
		var found []asking
		_, unit, err := host.Inspect(filename, "", func(tree *syntax.Tree) {
			found = nil
			_ = tree.Walk(syntax.Visitor{Enter: func(n ast.Node) {
				if call, ok := n.(*ast.CallExpression); ok && syntax.IsName(call.Callee, "require") {
					if request, static := syntax.StaticArgument(call); static {
						found = append(found, asking{Request: request, From: filename})
					}
				}
			}})
		})
		if err != nil {
			unparsed++
			t.Logf("not parsed: %.200v", err)
			return nil
		}
		if parsed++; unit.Module != nil {
			for _, request := range unit.Module.Requests {
				found = append(found, asking{Request: request.Specifier, From: filename, Importing: true})
			}
		}
		askings = append(askings, found...)
		return nil
	}
	for _, project := range []string{"testdata/packages", "testdata/more-packages"} {
		if err := filepath.WalkDir(casetest.Install(t, project), visit); err != nil {
			t.Fatal(err)
		}
	}
	t.Logf("%d files parsed, %d not", parsed, unparsed)
	compareWithNode(t, askings)
}

func answersOfNode(t *testing.T, askings []asking) []string {
	t.Helper()
	input, err := json.Marshal(askings)
	if err != nil {
		t.Fatal(err)
	}
	command := exec.CommandContext(t.Context(), cmp.Or(os.Getenv("NODE"), "node"), "--no-warnings", "--no-global-search-paths", "tools/answer.js")
	command.Stdin, command.Stderr = bytes.NewReader(input), t.Output()
	output, err := command.Output()
	if err != nil {
		t.Fatal(err)
	}
	var answers []string
	if err := json.Unmarshal(output, &answers); err != nil || len(answers) != len(askings) {
		t.Fatalf("%d answers to %d requests: %v", len(answers), len(askings), err)
	}
	return answers
}

func compareWithNode(t *testing.T, askings []asking) {
	t.Helper()
	answers, loader := answersOfNode(t, askings), loaderLikeNode(t)
	outcomes, imports, differences := map[string]int{}, 0, 0
	for i, asked := range askings {
		if got := asked.answerIn(loader); got != answers[i] {
			if differences++; differences <= 30 {
				t.Errorf("%+v: got %s, Node gives %s", asked, got, answers[i])
			}
		}
		if asked.Importing {
			imports++
		}
		if strings.HasSuffix(answers[i], "]") {
			outcomes[answers[i]]++
		} else {
			outcomes["found"]++
		}
	}
	t.Logf("%d requires, %d imports, %d differences: %v", len(askings)-imports, imports, differences, outcomes)
}
