package arrays_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/dop251/goja"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/internal/casetest"
	"github.com/cjs/cjs/internal/gojafields"
)

func needDense(t *testing.T) {
	t.Helper()
	if !gojafields.DenseKnown() {
		t.Skip("goja's layout is unknown, so its own methods stay")
	}
}

func TestAsRecordedFromNode(t *testing.T) {
	needDense(t)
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
