package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/dop251/goja"
	"github.com/spf13/cobra"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/internal/intlenv"
	"github.com/cjs/cjs/node"
	"github.com/cjs/cjs/wasm"
	"github.com/cjs/cjs/web"
)

type runFlags struct {
	treeFlags
	networkFlags
	eval, print string
	timeout     time.Duration
	memory      byteSize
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
relative to DIR. It still gets this command's environment. What it writes over a
zip archive is kept in memory, and discarded.

The script has no network without --allow-net. --allow-net=HOSTS grants only
those, separated by commas: host, host:port, *.domain or an address range.

With --memory, the script runs in a sandbox: a child process that may take SIZE
and gets its files and requests through this one. It cannot listen there.

An uncaught error is printed on standard error, and the exit status is 1.
After --timeout it is 124.`,
		Example: "  cjs run build.js\n  cjs run --conditions development src/main.js\n  cjs run --root plugin --memory 256MB --timeout 5s main.js\n  cjs run -p 'require(\"semver\").major(\"1.2.3\")'",
		Args: func(command *cobra.Command, args []string) error {
			switch given := command.Flags().Changed; {
			case flags.timeout < 0:
				return errors.New("--timeout cannot be negative")
			case given("eval") && given("print"):
				return errors.New("give -e or -p, not both")
			case len(args) == 0 && !given("eval") && !given("print"):
				return errors.New("name the FILE to run, or give -e or -p")
			}
			return nil
		},
		RunE: flags.withTree(flags.run),
	}
	command.Flags().SetInterspersed(false)
	flags.addRules(command)
	flags.addRoot(command)
	flags.addAllowNet(command)
	command.Flags().StringVarP(&flags.eval, "eval", "e", "", "run `CODE` in place of a file")
	command.Flags().StringVarP(&flags.print, "print", "p", "", "run `CODE` in place of a file, and print its value")
	command.Flags().DurationVar(&flags.timeout, "timeout", 0, "stop the script after `TIME`, such as 500ms or 2m")
	command.Flags().Var(&flags.memory, "memory", "run the script in a sandbox that may take `SIZE`, such as 256MB or 1GiB")
	return command
}

func (f *runFlags) run(command *cobra.Command, t *tree, args []string) error {
	network, err := f.network()
	if err != nil {
		return err
	}
	script := f.script(command, t, args)
	return f.withinTimeout(command, func(ctx context.Context) error {
		if f.memory.bytes > 0 {
			return f.runInSandbox(ctx, command, t, script, network)
		}
		config := grant(command, script.Args)
		config.RevealHost = t.isHost()
		return runMain(ctx, t.registry(), t.hostPath, script.Entry, config, network, script.options()...)
	})
}

// script is what a command line asks to run.
type script struct {
	Entry string // evalName for -e and -p
	Code  string
	Print bool
	Args  []string
}

func (f *runFlags) script(command *cobra.Command, t *tree, args []string) script {
	switch {
	case command.Flags().Changed("eval"):
		return script{Entry: evalName, Code: f.eval, Args: args}
	case command.Flags().Changed("print"):
		code := f.print
		if (code == "e" || code == "-e") && len(args) > 0 { // node's -pe CODE and -p -e CODE
			code, args = args[0], args[1:]
		}
		return script{Entry: evalName, Code: code, Print: true, Args: args}
	}
	// To the shell "tool" is a file, while to require() it would be a package. But a pack's entry may be one.
	entry := t.path(args[0])
	if !t.isHost() {
		if filename, err := t.entry(args[0]); err == nil {
			entry = filename
		}
	}
	return script{Entry: entry, Args: args[1:]}
}

func (s script) options() []cjs.LoaderOption {
	switch {
	case s.Entry != evalName:
		return nil
	case s.Print:
		return []cjs.LoaderOption{withText(s.Code, printValue)}
	}
	return []cjs.LoaderOption{withText(s.Code, nil)}
}

// grant is what node gives a script, less the details of the machine.
func grant(command *cobra.Command, args []string) node.Config {
	return node.Config{
		Stdout: command.OutOrStdout(), Stderr: command.ErrOrStderr(), Stdin: command.InOrStdin(),
		Env: os.Environ(), Args: args, Writable: true,
	}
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
		// The engine cannot stop inside a built-in such as BigInt's **, but the process can.
	}
	return late
}

// runMain returns an *exit if the script got to start.
func runMain(ctx context.Context, registry *cjs.Registry, onDisk hostPath, entry string, config node.Config, network web.Config, options ...cjs.LoaderOption) error {
	return withRuntime(registry, onDisk, config, network, options, func(loader *cjs.Loader) error {
		status, err := node.From(loader).Run(ctx, entry)
		return &exit{status: status, cause: err}
	})
}

// withRuntime makes a runtime that has everything on, for the length of use.
func withRuntime(registry *cjs.Registry, onDisk hostPath, config node.Config, network web.Config, options []cjs.LoaderOption, use func(*cjs.Loader) error) error {
	loader, err := registry.Enable(goja.New(), append(options, cjs.WithoutGlobalRequire())...)
	if err != nil {
		return err
	}
	process, err := node.Enable(loader, config)
	if err != nil {
		return err
	}
	defer process.Close()
	watchDisk(registry, loader, onDisk)
	if err := web.Enable(loader, network); err != nil {
		return err
	}
	if err := intlenv.Enable(loader, os.LookupEnv); err != nil {
		return err
	}
	if err := wasm.Enable(loader, wasm.Config{}); err != nil {
		return err
	}
	return use(loader)
}
