package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"

	"github.com/dop251/goja"
	"github.com/spf13/cobra"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/internal/testrun"
	"github.com/cjs/cjs/node"
	"github.com/cjs/cjs/web"
)

type testFlags struct {
	treeFlags
	networkFlags
	reporter        string
	updateSnapshots bool
}

func newTestCommand() *cobra.Command {
	var flags testFlags
	command := &cobra.Command{
		Use:   "test [flags] [PATH...]",
		Short: "Run tests written with node:test, as node --test does",
		Long: `Run tests written with node:test, as node --test does.

A PATH is a file, a glob, or a folder to search; the default is the working
directory. The search finds *.test.js, *-test.js, *_test.js, test-*.js, test.js
and all scripts under a folder named test, also as .cjs, .mjs and TypeScript.

Each file has a runtime of its own. The exit status is 1 if a test fails.`,
		Example: "  cjs test\n  cjs test --test-reporter tap 'src/**/*.spec.js'",
		Args: func(*cobra.Command, []string) error {
			if flags.reporter != "spec" && flags.reporter != "tap" {
				return fmt.Errorf("--test-reporter is spec or tap, not %q", flags.reporter)
			}
			return nil
		},
		RunE: flags.withTree(flags.test),
	}
	flags.addRules(command)
	flags.addRoot(command)
	flags.addAllowNet(command)
	command.Flags().StringVar(&flags.reporter, "test-reporter", "spec", "print results as `FORMAT`: spec or tap")
	command.Flags().BoolVar(&flags.updateSnapshots, "test-update-snapshots", false, "record snapshots in place of comparing with them")
	complete(command, "test-reporter", "spec", "tap")
	return command
}

func (f *testFlags) test(command *cobra.Command, t *tree, paths []string) error {
	network, err := f.network()
	if err != nil {
		return err
	}
	if len(paths) == 0 {
		paths = []string{"."}
	}
	ctx, registry := command.Context(), t.registry()
	return withRuntime(registry, nil, node.Config{}, web.Config{}, nil, func(own *cjs.Loader) error {
		files, err := testrun.Find(ctx, own, paths...)
		if err != nil {
			return err
		}
		printer, err := testrun.Call(ctx, own, "printer", f.reporter)
		if err != nil {
			return err
		}
		report := &testReport{out: command.OutOrStdout(), call: func(method string, arguments ...any) (goja.Value, error) {
			return own.Call(context.WithoutCancel(ctx), printer, method, arguments...)
		}}
		config := grant(command, nil)
		config.Stdout, config.Stdin, config.RevealHost = report, nil, t.isHost()
		for _, file := range files {
			run := func(loader *cjs.Loader) error {
				if f.updateSnapshots {
					if _, err := testrun.Call(ctx, loader, "updateSnapshots"); err != nil {
						return err
					}
				}
				return testrun.Run(ctx, loader, file, t.relative(file), report.add)
			}
			if err := withRuntime(registry, t.hostPath, config, network, nil, run); err != nil {
				return err
			}
		}
		if report.print("end"); report.err == nil && report.failed {
			return &exit{status: exitFailure}
		}
		return report.err
	})
}

// testReport prints the events of all files through one of node:test's formats.
type testReport struct {
	out    io.Writer
	call   func(method string, arguments ...any) (goja.Value, error)
	failed bool
	err    error // the first
}

func (r *testReport) print(method string, arguments ...any) {
	if r.err != nil {
		return
	}
	var text goja.Value
	if text, r.err = r.call(method, arguments...); r.err == nil {
		_, r.err = io.WriteString(r.out, text.String())
	}
}

func (r *testReport) add(event testrun.Event) {
	r.failed = r.failed || event.FailsRun()
	text, _ := json.Marshal(event) // It has only what JSON can hold.
	r.print("add", string(text))
}

// Write makes an event of what a file prints, so that it cannot pass for a line of TAP.
func (r *testReport) Write(text []byte) (int, error) {
	r.add(testrun.Event{Type: testrun.Stdout, Data: testrun.Data{Message: string(text)}})
	return len(text), r.err
}
