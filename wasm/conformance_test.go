package wasm_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/dop251/goja"
	"github.com/spf13/afero"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/esm"
	"github.com/cjs/cjs/internal/casetest"
	"github.com/cjs/cjs/internal/casetest/asnode"
	"github.com/cjs/cjs/wasm"
	"github.com/cjs/cjs/web"
)

// caseRunner has web for its Response, and grants no network.
func caseRunner() casetest.Runner {
	return asnode.RunnerWith(func(loader *cjs.Loader) error {
		return errors.Join(web.Enable(loader, web.Config{}), wasm.Enable(loader, wasm.Config{}))
	}, esm.Support())
}

func TestConformance(t *testing.T) {
	casetest.RunArchives(t, "../testdata/conformance/wasm", caseRunner(), nil)
}

func TestRecorded(t *testing.T) {
	casetest.RunArchives(t, "testdata", caseRunner(), casetest.Gaps{
		"cloned-module": {Cause: "there is no other thread to send a module to", Shows: "#<Module> could not be cloned"},
	})
}

func TestImportWithoutEnableNamesThePackage(t *testing.T) {
	files := afero.NewMemMapFs()
	for name, content := range map[string]string{"/main.mjs": `import './empty.wasm';`, "/empty.wasm": "\x00asm\x01\x00\x00\x00"} {
		if err := afero.WriteFile(files, name, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	loader, err := cjs.NewRegistry(files, esm.Support()).Enable(goja.New())
	if err != nil {
		t.Fatal(err)
	}
	_, err = loader.Require(t.Context(), "/main.mjs")
	if failure, ok := errors.AsType[*cjs.Error](err); !ok || failure.Code != "ERR_NOT_SUPPORTED" || !strings.Contains(failure.Hint, "wasm.Enable") {
		t.Errorf("got %v, want a hint with wasm.Enable", err)
	}
}
