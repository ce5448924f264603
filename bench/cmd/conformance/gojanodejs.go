package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/dop251/goja"
	"github.com/dop251/goja_nodejs/buffer"
	"github.com/dop251/goja_nodejs/console"
	"github.com/dop251/goja_nodejs/eventloop"
	"github.com/dop251/goja_nodejs/process"
	"github.com/dop251/goja_nodejs/require"
	"github.com/dop251/goja_nodejs/url"
	_ "github.com/dop251/goja_nodejs/util" // registers the core module
)

// runWithGojaNodejs turns on all that goja_nodejs has, and adds what its host
// can with a few lines: the name global, and Node's exit status after a throw
// or an unhandled rejection.
func runWithGojaNodejs(main string) int {
	nodePath := slices.DeleteFunc(filepath.SplitList(os.Getenv("NODE_PATH")), func(dir string) bool { return dir == "" })
	registry := require.NewRegistry(require.WithGlobalFolders(nodePath...), require.WithLoader(loadSource))

	// The default printer puts a time stamp before some lines.
	require.RegisterCoreModule(console.ModuleName, console.RequireWithPrinter(console.StdPrinter{
		StdoutPrint: func(line string) { fmt.Println(line) },
		StderrPrint: func(line string) { fmt.Fprintln(os.Stderr, line) },
	}))

	var err error
	unhandled := map[*goja.Promise]bool{}
	loop := eventloop.NewEventLoop(eventloop.WithRegistry(registry))
	loop.Run(func(vm *goja.Runtime) {
		buffer.Enable(vm)
		process.Enable(vm)
		url.Enable(vm)
		vm.SetPromiseRejectionTracker(func(promise *goja.Promise, operation goja.PromiseRejectionOperation) {
			if operation == goja.PromiseRejectionReject {
				unhandled[promise] = true
			} else {
				delete(unhandled, promise)
			}
		})
		if err = vm.Set("global", vm.GlobalObject()); err == nil {
			requireMain, _ := goja.AssertFunction(vm.Get("require"))
			_, err = requireMain(goja.Undefined(), vm.ToValue(main))
		}
		if err != nil {
			loop.StopNoWait()
		}
	})
	for promise := range unhandled {
		err = errors.Join(err, fmt.Errorf("unhandled rejection: %v", promise.Result()))
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		return 1
	}
	return 0
}

// loadSource forgives a missing source map, for which goja would refuse the file that names it.
func loadSource(filename string) ([]byte, error) {
	source, err := require.DefaultSourceLoader(filename)
	if filepath.Ext(filename) == ".map" && errors.Is(err, require.ModuleFileDoesNotExistError) {
		return nil, nil
	}
	return source, err
}
