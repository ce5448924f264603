package strings_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/dop251/goja"
	"github.com/spf13/afero"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/internal/casetest"
)

func TestAsRecordedFromNode(t *testing.T) {
	casetest.RunArchives(t, "testdata", func(ctx context.Context, script casetest.Script) int {
		vm := goja.New()
		loader, err := cjs.NewRegistry(script.FS).Enable(vm, cjs.WithDir(script.Root))
		if err == nil {
			err = casetest.EnableConsole(vm, script.Stdout)
		}
		if err == nil {
			_, err = loader.Require(ctx, script.Main)
		}
		if err != nil {
			_, _ = fmt.Fprintln(script.Stderr, err)
			return 1
		}
		return 0
	}, nil)
}

func newRuntime(t testing.TB, options ...cjs.LoaderOption) *goja.Runtime {
	t.Helper()
	vm := goja.New()
	if _, err := cjs.NewRegistry(afero.NewMemMapFs()).Enable(vm, options...); err != nil {
		t.Fatal(err)
	}
	return vm
}
