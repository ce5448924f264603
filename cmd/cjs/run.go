package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"time"

	"github.com/dop251/goja"
	"github.com/spf13/cobra"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/node"
)

type runFlags struct {
	resolutionFlags
	root    string
	timeout time.Duration
}

func newRunCommand() *cobra.Command {
	var flags runFlags
	command := &cobra.Command{
		Use:   "run [flags] FILE [ARG...]",
		Short: "Run a script, as node FILE does",
		Long: `Run a script, as node FILE does.

FILE is resolved like a path given to require(), so it may lack its extension or
be a package's folder. Whatever follows it belongs to the script. Packages are
looked for in node_modules folders, then in the folders of NODE_PATH.

With --root, the script sees DIR as "/" and no file outside it, and FILE is
relative to DIR. It still gets this command's environment.

An uncaught error is printed on standard error, and the exit status is 1.
After --timeout it is 124.`,
		Example: "  cjs run build.js\n  cjs run --conditions development src/main.js\n  cjs run --root plugin --timeout 5s main.js",
		Args: func(_ *cobra.Command, args []string) error {
			switch {
			case flags.timeout < 0:
				return errors.New("--timeout cannot be negative")
			case len(args) == 0:
				return errors.New("name the FILE to run")
			}
			return nil
		},
		RunE: flags.run,
	}
	command.Flags().SetInterspersed(false)
	flags.addTo(command)
	command.Flags().StringVar(&flags.root, "root", "", "confine the script to `DIR`, a folder or a zip archive")
	command.Flags().DurationVar(&flags.timeout, "timeout", 0, "stop the script after `TIME`, such as 500ms or 2m")
	return command
}

func (f *runFlags) run(command *cobra.Command, args []string) error {
	config := node.Config{
		Stdout: command.OutOrStdout(), Stderr: command.ErrOrStderr(), Stdin: command.InOrStdin(),
		Env: os.Environ(), Args: args[1:], Writable: true,
	}
	var registry *cjs.Registry
	var entry string
	// An empty DIR, as from an unset variable, must not mean the whole disk.
	if command.Flags().Changed("root") {
		fsys, closer, err := openRoot(f.root)
		if err != nil {
			return err
		}
		defer func() { _ = closer.Close() }()
		registry, entry = cjs.NewRegistry(fsys, f.options()...), path.Join("/", filepath.ToSlash(args[0]))
	} else {
		var err error
		if registry, err = f.hostRegistry(); err != nil {
			return err
		}
		if entry, err = hostPath(args[0]); err != nil {
			return err
		}
		config.RevealHost = true
	}
	return f.withinTimeout(command, func(ctx context.Context) error { return runMain(ctx, registry, entry, config) })
}

func (f *runFlags) withinTimeout(command *cobra.Command, run func(context.Context) error) error {
	if f.timeout == 0 {
		return run(command.Context())
	}
	ctx, cancel := context.WithTimeout(command.Context(), f.timeout)
	defer cancel()
	late := &exit{status: exitTimeout, cause: fmt.Errorf("stopped after the timeout of %v", f.timeout)}
	done := make(chan error, 1)
	go func() { done <- run(ctx) }()
	select {
	case err := <-done:
		if ctx.Err() == nil {
			return err
		}
	case <-ctx.Done():
		// The engine cannot stop inside a built-in such as a regexp match, but the process can.
	}
	return late
}

// runMain returns an *exit if the script got to start.
func runMain(ctx context.Context, registry *cjs.Registry, entry string, config node.Config, options ...cjs.LoaderOption) error {
	loader, err := registry.Enable(goja.New(), append(options, cjs.WithoutGlobalRequire())...)
	if err != nil {
		return err
	}
	process, err := node.Enable(loader, config)
	if err != nil {
		return err
	}
	defer process.Close()
	status, err := process.Run(ctx, entry)
	return &exit{status: status, cause: err}
}
