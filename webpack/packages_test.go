//go:build packages

package webpack_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cjs/cjs/internal/casetest"
)

// The real webpack builds each scenario, and the real command runs it.
func TestPackagesBuiltByWebpack(t *testing.T) {
	out := t.TempDir()
	run := func(t *testing.T, dir, name string, arguments ...string) string {
		t.Helper()
		var stderr strings.Builder
		command := exec.CommandContext(t.Context(), name, arguments...)
		command.Dir, command.Stderr = dir, &stderr
		stdout, err := command.Output()
		if err != nil {
			t.Fatalf("%s: %v\n%s", command, err, &stderr)
		}
		return string(stdout)
	}
	command := filepath.Join(out, "cjs")
	run(t, ".", "go", "build", "-o", command, "../cmd/cjs")
	run(t, casetest.Install(t, "../testdata/webpack"), "node", "build.js", out)

	builds, _ := filepath.Glob(filepath.Join(out, "v?", "*"))
	if len(builds) != 15 {
		t.Fatalf("built %q", builds)
	}
	for _, dir := range builds {
		t.Run(strings.TrimPrefix(dir, out), func(t *testing.T) {
			scripts, scriptsErr := os.ReadFile(filepath.Join(dir, "scripts.txt"))
			want, wantErr := os.ReadFile(filepath.Join(dir, "want.out"))
			if scriptsErr != nil || wantErr != nil {
				t.Fatal(scriptsErr, wantErr)
			}
			arguments := []string{"webpack", "."}
			switch filepath.Base(dir) {
			case "production":
				arguments = []string{"webpack", "--public-path", "/static/", "."}
			case "node":
				arguments = []string{"run"}
			}
			if got := run(t, dir, command, append(arguments, strings.Fields(string(scripts))...)...); got != string(want) {
				t.Errorf("got\n%swant\n%s", got, want)
			}
		})
	}
}
