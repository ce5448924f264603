// Package asnode runs recorded cases with the node package.
package asnode

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/dop251/goja"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/internal/casetest"
	"github.com/cjs/cjs/node"
)

// Runner runs each case on a new Registry with these options.
func Runner(options ...cjs.Option) casetest.Runner {
	return RunnerWith(func(*cjs.Loader) error { return nil }, options...)
}

// RunnerWith is [Runner] for cases that need more than node, which enable turns on.
func RunnerWith(enable func(*cjs.Loader) error, options ...cjs.Option) casetest.Runner {
	return func(ctx context.Context, script casetest.Script) int {
		status, err := run(ctx, script, enable, options)
		if err != nil {
			_, _ = fmt.Fprintln(script.Stderr, err)
		}
		return status
	}
}

func run(ctx context.Context, script casetest.Script, enable func(*cjs.Loader) error, options []cjs.Option) (status int, err error) {
	options = append(slices.Clip(options), cjs.WithDir(script.Root), cjs.WithGlobalFolders(filepath.SplitList(script.Env["NODE_PATH"])...))
	loader, err := cjs.NewRegistry(script.FS, options...).Enable(goja.New(), cjs.WithoutGlobalRequire())
	if err != nil {
		return 1, err
	}
	config := node.Config{Stdout: script.Stdout, Stderr: script.Stderr, Writable: true}
	for name, value := range script.Env {
		config.Env = append(config.Env, name+"="+value)
	}
	process, err := node.Enable(loader, config)
	if err != nil {
		return 1, err
	}
	defer process.Close()
	if err := enable(loader); err != nil {
		return 1, err
	}
	return process.Run(ctx, script.Main)
}
