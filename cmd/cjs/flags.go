package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/esm"
)

// treeFlags are the flags that say where and how requests are resolved. Each command adds those that it has.
type treeFlags struct {
	conditions []string
	bundler    bool
	root       string
	externals  []string
}

func (f *treeFlags) addRules(command *cobra.Command) {
	command.Flags().StringArrayVarP(&f.conditions, "conditions", "C", nil,
		"also match the condition `NAME` in \"exports\" and \"imports\"; !NAME drops one (repeatable)")
	command.Flags().BoolVar(&f.bundler, "bundler", false, "accept JSX, all of TypeScript, and imports without extensions")
	complete(command, "conditions", "browser", "development", "production", "worker")
}

func (f *treeFlags) addRoot(command *cobra.Command) {
	command.Flags().StringVar(&f.root, "root", "", "see `DIR`, a folder or a zip archive, as \"/\", and no file outside it")
}

func (f *treeFlags) addExternals(command *cobra.Command) {
	command.Flags().StringArrayVar(&f.externals, "external", nil, "take `NAME` for a module that the Go program supplies (repeatable)")
}

func complete(command *cobra.Command, flag string, values ...string) {
	cobra.CheckErr(command.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp)))
}

func (f *treeFlags) options() []cjs.Option {
	options := []cjs.Option{esm.Support(), cjs.WithConditions(f.conditions...)}
	if f.bundler {
		options[0] = esm.Support(esm.WithBundlerRules())
	}
	for _, name := range f.externals {
		options = append(options, cjs.WithModule(name, func(*cjs.Module) error { return nil }))
	}
	return options
}

// withTree opens the tree for the length of a command.
func (f *treeFlags) withTree(run func(*cobra.Command, *tree, []string) error) func(*cobra.Command, []string) error {
	return func(command *cobra.Command, args []string) error {
		t, err := f.open(command)
		if err != nil {
			return err
		}
		defer func() { _ = t.close() }()
		return run(command, t, args)
	}
}

func (f *treeFlags) open(command *cobra.Command) (*tree, error) {
	// An empty DIR, as from an unset variable, must not mean the whole disk.
	if !command.Flags().Changed("root") {
		return hostTree(f.options())
	}
	t, err := confinedTree(f.root, f.options())
	if err != nil {
		return nil, fmt.Errorf("--root: %w", err)
	}
	return t, nil
}

// oneArgument is cobra.ExactArgs(1) with a message that says what is wanted.
func oneArgument(name string) cobra.PositionalArgs {
	return func(_ *cobra.Command, args []string) error {
		if len(args) != 1 || args[0] == "" {
			return errors.New("name one " + name)
		}
		return nil
	}
}
