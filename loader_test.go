package cjs_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"testing"

	"github.com/dop251/goja"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/internal/casetest"
)

const loaderCases = "testdata/conformance/loader"

func TestLoaderCases(t *testing.T) {
	casetest.RunArchives(t, loaderCases, func(ctx context.Context, script casetest.Script) int {
		return runScript(ctx, registryLikeNode(script), script)
	}, nil)
}

func TestFurtherCases(t *testing.T) {
	casetest.RunArchives(t, "testdata/conformance/further", func(ctx context.Context, script casetest.Script) int {
		return runScript(ctx, registryLikeNode(script), script)
	}, casetest.Gaps{
		"cycle-exports-prototype": {Cause: "exports seen through a cycle get no warning proxy as their prototype", Shows: "true"},
		"require-as-constructor":  {Cause: "a Go function in goja either constructs or returns primitives, not both", Shows: "new throws TypeError"},
	})
}

// What one runtime resolved, compiled, patched or failed at must not change
// what the next one on the same Registry sees.
func TestLoaderCasesInSecondRuntime(t *testing.T) {
	casetest.RunArchives(t, loaderCases, func(ctx context.Context, script casetest.Script) int {
		registry := registryLikeNode(script)
		first := script
		first.Stdout, first.Stderr = io.Discard, io.Discard
		runScript(ctx, registry, first)
		return runScript(ctx, registry, script)
	}, nil)
}

// registryLikeNode has the settings of the Node that recorded the cases.
func registryLikeNode(script casetest.Script) *cjs.Registry {
	nodePath := slices.DeleteFunc(filepath.SplitList(script.Env["NODE_PATH"]), func(dir string) bool { return dir == "" })
	return cjs.NewRegistry(script.FS, cjs.WithConditions("module-sync"), cjs.WithGlobalFolders(nodePath...))
}

// runScript runs script in a new runtime and returns the status that Node would exit with.
func runScript(ctx context.Context, registry *cjs.Registry, script casetest.Script) int {
	vm := goja.New()
	loader, err := registry.Enable(vm, cjs.WithDir(script.Root), cjs.WithoutGlobalRequire())
	if err == nil {
		err = casetest.EnableConsole(vm, script.Stdout)
	}
	if err == nil {
		err = loader.RunMain(ctx, script.Main)
	}
	if err == nil {
		return 0
	}
	if failure, ok := errors.AsType[*cjs.Error](err); ok {
		fmt.Fprintln(script.Stderr, failure.Detail())
		return 1
	}
	// No case expects this status.
	fmt.Fprintf(script.Stderr, "%T is not a *cjs.Error: %v\n", err, err)
	return -1
}
