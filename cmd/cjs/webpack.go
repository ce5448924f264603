package main

import (
	"path/filepath"

	"github.com/dop251/goja"
	"github.com/spf13/afero"
	"github.com/spf13/cobra"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/node"
	"github.com/cjs/cjs/webpack"
)

func newWebpackCommand() *cobra.Command {
	var config webpack.Config
	command := &cobra.Command{
		Use:   "webpack [--public-path PATH] DIR SCRIPT...",
		Short: "Run what webpack built for a browser",
		Long: `Run the entry scripts of a webpack build, named relative to its output folder DIR,
until no work is left. Chunks are read from DIR. There is no DOM and no network.`,
		Example: "  cjs webpack --public-path /static/ dist runtime.js app.js",
		Args:    cobra.MinimumNArgs(2),
		RunE: func(command *cobra.Command, args []string) error {
			config.Dir = filepath.ToSlash(args[0])
			return runBundle(command, config, args[1:])
		},
	}
	command.Flags().StringVar(&config.PublicPath, "public-path", "/", "the `PATH` or URL that the build expects DIR to be served at")
	return command
}

func runBundle(command *cobra.Command, config webpack.Config, scripts []string) error {
	loader, err := cjs.NewRegistry(afero.NewOsFs()).Enable(goja.New(), cjs.WithoutGlobalRequire())
	if err != nil {
		return err
	}
	process, err := node.Enable(loader, node.Config{Stdout: command.OutOrStdout(), Stderr: command.ErrOrStderr()})
	if err != nil {
		return err
	}
	defer process.Close()
	page, err := webpack.Enable(loader, config)
	if err != nil {
		return err
	}
	if err := page.Run(command.Context(), scripts...); err != nil {
		return err
	}
	return process.Wait(command.Context())
}
