package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/evanw/esbuild/pkg/api"
	"modernc.org/quickjs"
)

// The command runs itself with these first arguments. Bundling has a process
// of its own, or its memory would count towards the peak of every later child.
const (
	bundleCommand  = "child-bundle"  // ENTRY OUT
	quickJSCommand = "child-quickjs" // BUNDLE JOB SIZE
)

// prelude has the globals that QuickJS lacks. React makes an encoder and its constant chunks
// as it loads, for streams, which the job does not use.
const prelude = `
globalThis.performance = { now };
globalThis.TextEncoder = class {
  encode(text) { return Uint8Array.from(unescape(encodeURIComponent(text)), (byte) => byte.charCodeAt(0)); }
};`

// bundle writes a script that leaves entry's exports in the global `bundled`.
func bundle(entry, modules, out string) error {
	result := api.Build(api.BuildOptions{
		EntryPoints: []string{entry},
		NodePaths:   []string{modules},
		Outfile:     out,
		Bundle:      true,
		Write:       true,
		Platform:    api.PlatformBrowser,
		GlobalName:  "bundled",
		Define:      map[string]string{"process.env.NODE_ENV": `"production"`},
		Banner:      map[string]string{"js": prelude},
		LogLevel:    api.LogLevelError,
	})
	if len(result.Errors) > 0 {
		return fmt.Errorf("esbuild could not bundle %s", entry)
	}
	return nil
}

// runInQuickJS prints what jobs/main.js would.
func runInQuickJS(ctx context.Context, bundled, job, size string) (err error) {
	source, err := os.ReadFile(bundled)
	if err != nil {
		return err
	}
	vm, err := quickjs.NewVM()
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, vm.Close()) }()
	defer context.AfterFunc(ctx, vm.Interrupt)()

	start := time.Now()
	if err := vm.RegisterFunc("now", func() float64 { return time.Since(start).Seconds() * 1000 }, false); err != nil {
		return err
	}
	if _, err := vm.Eval(string(source), quickjs.EvalGlobal); err != nil {
		return err
	}
	report, err := vm.Call("((job, size) => bundled.measure(job, Number(size)))", job, size)
	if err != nil {
		return err
	}
	_, err = fmt.Println(report)
	return err
}
