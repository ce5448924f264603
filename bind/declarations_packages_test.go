//go:build packages

package bind_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/dop251/goja"
	"github.com/spf13/afero"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/bind"
	"github.com/cjs/cjs/internal/casetest"
	"github.com/cjs/cjs/node"
)

// The real tsc checks right and wrong uses, and the right ones then run.
func TestPackagesTypeScriptChecksDeclarations(t *testing.T) {
	const project = "testdata/declarations"
	compiler := filepath.Join(casetest.Install(t, project), "node_modules/typescript/bin/tsc")
	tsc := func(dir string, arguments ...string) {
		t.Helper()
		command := exec.CommandContext(t.Context(), "node", append([]string{compiler, "--skipDefaultLibCheck"}, arguments...)...)
		command.Dir = dir
		if output, err := command.CombinedOutput(); err != nil {
			t.Fatalf("%s: %v\n%s", command, err, output)
		}
	}
	dir, exports := t.TempDir(), declaredHost()
	declarations := bind.Declarations("host", exports)
	t.Log(declarations)
	if err := os.CopyFS(dir, os.DirFS(project)); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(dir, "host.d.ts"), []byte(declarations), 0o600); err != nil {
		t.Fatal(err)
	}
	tsc(dir, "--strict", "--module", "nodenext", "--target", "es2022", "--lib", "es2022", "host.d.ts", "right.cts", "wrong.mts")
	tsc("../examples/plugins/app")

	loader, err := cjs.NewRegistry(afero.NewBasePathFs(afero.NewOsFs(), dir), cjs.WithModule("host", bind.Module(exports))).Enable(goja.New())
	if err != nil {
		t.Fatal(err)
	}
	process, err := node.Enable(loader, node.Config{})
	if err != nil {
		t.Fatal(err)
	}
	defer process.Close()
	right, err := loader.Require(t.Context(), "/right.cjs")
	if err != nil {
		t.Fatal(err)
	}
	const want = "1970 3 true 2  2 4 a 3 1 3 deleted 2 3 12 0 A 9 5 5 made"
	if got, err := bind.Call[string](t.Context(), loader, right, "main"); got != want || err != nil {
		t.Errorf("got %q, %v, want %q", got, err, want)
	}
}
