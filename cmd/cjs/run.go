package main

import (
	"errors"
	"os"
	"path/filepath"

	"github.com/dop251/goja"
	"github.com/spf13/cobra"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/node"
)

func newRunCommand() *cobra.Command {
	var resolution resolutionFlags
	command := &cobra.Command{
		Use:   "run [flags] FILE [ARG...]",
		Short: "Run a script, as node FILE does",
		Long: `Run a script, as node FILE does.

FILE is resolved like a path given to require(), so it may lack its extension or
be a package's folder. Whatever follows it belongs to the script. Packages are
looked for in node_modules folders, then in the folders of NODE_PATH.

An uncaught error is printed on standard error, and the exit status is 1.`,
		Example: "  cjs run build.js\n  cjs run --conditions development src/main.js",
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				return errors.New("name the FILE to run")
			}
			return nil
		},
		RunE: func(command *cobra.Command, args []string) error {
			registry, err := resolution.newRegistry()
			if err != nil {
				return err
			}
			return runFile(command, registry, args[0], args[1:])
		},
	}
	command.Flags().SetInterspersed(false)
	resolution.addTo(command)
	return command
}

func runFile(command *cobra.Command, registry *cjs.Registry, file string, args []string) error {
	// To the shell "tool" is a file, while to require() it would be a package.
	entry, err := filepath.Abs(file)
	if err != nil {
		return err
	}
	loader, err := registry.Enable(goja.New(), cjs.WithoutGlobalRequire())
	if err != nil {
		return err
	}
	process, err := node.Enable(loader, node.Config{
		Stdout: command.OutOrStdout(), Stderr: command.ErrOrStderr(), Stdin: command.InOrStdin(),
		Env: os.Environ(), Args: args, Writable: true, RevealHost: true,
	})
	if err != nil {
		return err
	}
	defer process.Close()
	status, err := process.Run(command.Context(), filepath.ToSlash(entry))
	return &exit{status: status, cause: err}
}
