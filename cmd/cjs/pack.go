package main

import (
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"github.com/cjs/cjs/cmd/cjs/internal/pack"
	"github.com/cjs/cjs/mount"
)

type packFlags struct {
	treeFlags
	out, goPackage  string
	includes        []string
	run, production bool
}

func newPackCommand() *cobra.Command {
	var flags packFlags
	command := &cobra.Command{
		Use:   "pack [flags] ENTRY... -o OUT [-- ARG...]",
		Short: "Write only the files that entries need, to embed or to ship",
		Long: `Write the modules that each ENTRY leads to, the package.json files that resolution
reads, and licences. OUT is a folder or, if it ends in .zip, an archive. Paths stay
relative to the working directory, so "cjs run --root OUT ENTRY" runs the result.

What cannot be followed without running it is listed. --run and --include add it.
With --run each entry gets the ARGs and sees the working directory as "/"; what it
writes is discarded, and it cannot remove or rename a file.

With --production, a script that NODE_ENV=production never loads is left out. In
its place is one that throws, and says so.

OUT appears whole or not at all, and replaces only an earlier pack that nobody
has edited.`,
		Example: "  cjs pack --run src/main.js -o app.zip --go main\n  cjs pack src/main.js -o dist --include 'templates/**'",
		Args: func(command *cobra.Command, args []string) error {
			if flags.out == "" {
				return errors.New("name the output with -o OUT")
			}
			switch entries, scriptArgs := splitAtDash(command, args); {
			case len(entries) == 0 || slices.Contains(entries, ""):
				return errors.New("name at least one ENTRY")
			case len(scriptArgs) > 0 && !flags.run:
				return errors.New("what follows -- is for the entries, and needs --run")
			}
			return nil
		},
		RunE: flags.withTree(flags.pack),
	}
	flags.addRules(command)
	flags.addExternals(command)
	command.Flags().StringVarP(&flags.out, "output", "o", "", "write to `OUT`, a folder or a .zip")
	command.Flags().BoolVar(&flags.run, "run", false, "also run the entry, and add what it loads or reads")
	command.Flags().BoolVar(&flags.production, "production", false, "leave out the scripts that NODE_ENV=production never loads")
	command.Flags().StringArrayVar(&flags.includes, "include", nil, "also add the files that match `GLOB`, and what they require (repeatable)")
	command.Flags().StringVar(&flags.goPackage, "go", "", "also write a Go file of `PACKAGE` beside OUT that embeds it")
	return command
}

// splitAtDash parts the entries from their arguments. A "--" before any entry only ends the flags.
func splitAtDash(command *cobra.Command, args []string) (entries, scriptArgs []string) {
	if dash := command.ArgsLenAtDash(); dash > 0 {
		return args[:dash], args[dash:]
	}
	return args, nil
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
	names, scriptArgs := splitAtDash(command, args)
	var entries []string
	for _, name := range names {
		entry, err := p.findEntry(name)
		if err != nil {
			return err
		}
		entries = append(entries, entry)
	}
	found, err := p.gather(entries, scriptArgs)
	if err != nil {
		return err
	}
	return p.write(entries, found)
}
