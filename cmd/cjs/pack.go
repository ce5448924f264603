package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/cjs/cjs/cmd/cjs/internal/pack"
	"github.com/cjs/cjs/mount"
)

type packFlags struct {
	treeFlags
	out, goPackage string
	includes       []string
	run            bool
}

func newPackCommand() *cobra.Command {
	var flags packFlags
	command := &cobra.Command{
		Use:   "pack [flags] ENTRY -o OUT [-- ARG...]",
		Short: "Write only the files that an entry needs, to embed or to ship",
		Long: `Write the modules that ENTRY leads to, the package.json files that resolution
reads, and licences. OUT is a folder or, if it ends in .zip, an archive. Paths stay
relative to the working directory, so "cjs run --root OUT ENTRY" runs the result.

What cannot be followed without running it is listed. --run and --include add it.
With --run the entry gets the ARGs and sees the working directory as "/"; what it
writes is discarded, and it cannot remove or rename a file.

OUT appears whole or not at all, and replaces only an earlier pack that nobody
has edited.`,
		Example: "  cjs pack --run src/main.js -o app.zip --go main\n  cjs pack src/main.js -o dist --include 'templates/**'",
		Args: func(command *cobra.Command, args []string) error {
			if flags.out == "" {
				return errors.New("name the output with -o OUT")
			}
			if flags.run && command.ArgsLenAtDash() == 1 {
				args = args[:1]
			}
			return oneArgument("ENTRY")(command, args)
		},
		RunE: flags.withTree(flags.pack),
	}
	flags.addRules(command)
	flags.addExternals(command)
	command.Flags().StringVarP(&flags.out, "output", "o", "", "write to `OUT`, a folder or a .zip")
	command.Flags().BoolVar(&flags.run, "run", false, "also run the entry, and add what it loads or reads")
	command.Flags().StringArrayVar(&flags.includes, "include", nil, "also add the files that match `GLOB`, and what they require (repeatable)")
	command.Flags().StringVar(&flags.goPackage, "go", "", "also write a Go file of `PACKAGE` beside OUT that embeds it")
	return command
}

// packing is one run of the command.
type packing struct {
	*packFlags
	command  *cobra.Command
	host     *tree
	inside   *tree // the working directory, as the pack will show it
	recorder *pack.Recorder
	goFile   *pack.GoFile // nil without --go
	outputs  []string     // as paths of host
	progress *progress
}

func (f *packFlags) pack(command *cobra.Command, host *tree, args []string) error {
	dir, err := mount.Dir(".")
	if err != nil {
		return err
	}
	defer func() { _ = dir.Close() }()
	p := &packing{packFlags: f, command: command, host: host, recorder: pack.NewRecorder(dir), progress: newProgress(command.ErrOrStderr())}
	p.inside = &tree{fs: p.recorder, options: f.options(), dir: "/"}
	defer p.progress.clear()

	if err := p.claimOutputs(); err != nil {
		return err
	}
	entry, err := p.findEntry(args[0])
	if err != nil {
		return err
	}
	found, err := p.gather(entry, args[1:])
	if err != nil {
		return err
	}
	return p.write(entry, found)
}
