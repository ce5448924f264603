// Package bare runs tests with the root package alone.
package bare

import (
	"context"
	"fmt"
	"testing"

	"github.com/dop251/goja"
	"github.com/spf13/afero"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/internal/casetest"
)

// Run is the [casetest.Runner] for cases that need only console.log.
func Run(ctx context.Context, script casetest.Script) int {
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
}

// NewRuntime returns a runtime with our built-ins, and no files.
func NewRuntime(tb testing.TB, options ...cjs.LoaderOption) *goja.Runtime {
	tb.Helper()
	vm := goja.New()
	if _, err := cjs.NewRegistry(afero.NewMemMapFs()).Enable(vm, options...); err != nil {
		tb.Fatal(err)
	}
	return vm
}
