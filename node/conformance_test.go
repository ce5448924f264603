package node_test

import (
	"context"
	"fmt"
	"path/filepath"
	"testing"

	"github.com/dop251/goja"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/internal/casetest"
	"github.com/cjs/cjs/node"
)

func runCase(ctx context.Context, script casetest.Script) int {
	config := node.Config{Stdout: script.Stdout, Stderr: script.Stderr, Writable: true}
	for name, value := range script.Env {
		config.Env = append(config.Env, name+"="+value)
	}
	status, err := 1, error(nil)
	loader, err := cjs.NewRegistry(script.FS, cjs.WithDir(script.Root)).Enable(goja.New(), cjs.WithoutGlobalRequire())
	if err == nil {
		var process *node.Process
		if process, err = node.Enable(loader, config); err == nil {
			defer process.Close()
			status, err = process.Run(ctx, script.Main)
		}
	}
	if err != nil {
		_, _ = fmt.Fprintln(script.Stderr, err)
	}
	return status
}

func TestConformance(t *testing.T) {
	casetest.RunArchives(t, "../testdata/conformance/node", runCase, nil)
}

// Each folder of testdata holds further cases for one module, recorded under Node in the same way.
func TestModules(t *testing.T) {
	folders, err := filepath.Glob("testdata/*")
	if err != nil {
		t.Fatal(err)
	}
	for _, folder := range folders {
		t.Run(filepath.Base(folder), func(t *testing.T) { casetest.RunArchives(t, folder, runCase, nil) })
	}
}
