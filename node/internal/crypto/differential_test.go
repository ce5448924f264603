//go:build differential

package crypto_test

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// This test needs Node 26, as "node" or in $NODE.
func TestDifferentialInteroperation(t *testing.T) {
	folder := t.TempDir()
	run := func(program []string, args ...string) []byte {
		t.Helper()
		command := exec.CommandContext(t.Context(), program[0], slices.Concat(program[1:], args)...)
		command.Stderr = t.Output()
		output, err := command.Output()
		if err != nil {
			t.Fatalf("%s: %v", command, err)
		}
		return output
	}
	run([]string{"go", "build", "-pgo=off", "-o", folder, "../../../cmd/cjs"})
	cjs, node := []string{filepath.Join(folder, "cjs"), "run"}, []string{cmp.Or(os.Getenv("NODE"), "node"), "--no-warnings"}

	file := filepath.Join(folder, "made.json")
	exchange := func(maker, accepter []string, earlier ...string) {
		t.Helper()
		if err := os.WriteFile(file, run(maker, append([]string{"testdata/interop/make.js"}, earlier...)...), 0o600); err != nil {
			t.Fatal(err)
		}
		report := string(run(accepter, "testdata/interop/accept.js", file))
		if !strings.HasPrefix(report, "accepted ") {
			t.Fatalf("%s did not finish: %q", accepter[0], report)
		}
		t.Log(accepter[0], report)
	}
	exchange(cjs, node)
	exchange(node, cjs, file)
}
