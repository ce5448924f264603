//go:build unix

package cjs_test

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/spf13/afero"

	"github.com/cjs/cjs"
)

func TestPipesAndDevicesAreRefused(t *testing.T) {
	dir := t.TempDir()
	tree{"/p/index.js": "", "/mapped.js": "throw new Error('mine')\n//# sourceMappingURL=pipe.js"}.writeTo(t, afero.NewBasePathFs(afero.NewOsFs(), dir))
	for _, err := range []error{
		syscall.Mkfifo(filepath.Join(dir, "pipe.js"), 0o600),
		syscall.Mkfifo(filepath.Join(dir, "p", "package.json"), 0o600),
		os.Symlink(os.DevNull, filepath.Join(dir, "device.js")),
	} {
		if err != nil {
			t.Fatal(err)
		}
	}
	loader := newLoader(t, cjs.NewRegistry(afero.NewOsFs(), cjs.WithDir(dir)))
	for request, want := range map[string]string{"./pipe": "not a regular file", "./p": "not a regular file", "./device": "not a regular file", "./mapped": "mine"} {
		if failure := wantFailure(t, loader, request); !strings.Contains(failure.Message, want) {
			t.Errorf("%s: %v", request, failure)
		}
	}
}
