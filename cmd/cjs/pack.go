package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/dop251/goja"
	"github.com/spf13/afero"
	"github.com/spf13/cobra"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/cmd/cjs/internal/pack"
	"github.com/cjs/cjs/cmd/cjs/internal/survey"
	"github.com/cjs/cjs/internal/files"
	"github.com/cjs/cjs/internal/seam"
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
writes is discarded.

OUT appears whole or not at all, and replaces only an earlier pack.`,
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
	found, err := p.survey(entry)
	if err != nil {
		return err
	}
	if err := p.listUnfollowed(found); err != nil {
		return err
	}
	if f.run {
		if err := p.runEntry(entry, args[1:]); err != nil {
			return err
		}
	}
	return p.write(entry, found)
}

// claimOutputs fails early, before the entry has run.
func (p *packing) claimOutputs() (err error) {
	system := files.New(p.host.fs)
	out, _, err := system.RealPath(p.host.path(p.out))
	if err != nil {
		return err
	}
	p.outputs = []string{out}
	if p.command.Flags().Changed("go") {
		if p.goFile, err = pack.NewGoFile(system.Native(out), p.goPackage); err != nil {
			return err
		}
		p.outputs = append(p.outputs, system.FromHost(p.goFile.Filename))
	}
	return pack.CheckReplaceable(p.destination())
}

func (p *packing) destination() string { return files.New(p.host.fs).Native(p.outputs[0]) }

// isOutput keeps an earlier pack out of the next.
func (p *packing) isOutput(name string) bool {
	return slices.ContainsFunc(p.outputs, func(output string) bool { return files.Within(path.Join(p.host.dir, name), output) })
}

func (p *packing) findEntry(name string) (string, error) {
	filename, err := p.host.entry(name)
	if err != nil {
		return "", err
	}
	if !files.Within(filename, p.host.dir) {
		return "", outside(filename)
	}
	// Resolving the name inside records the manifests and links on the way.
	_, _ = p.inside.entry(p.host.relative(p.host.path(name)))
	return path.Join("/", p.host.relative(filename)), nil
}

func outside(filename string) error {
	return fmt.Errorf("%s is outside the working directory: run pack from a folder that holds it, such as the top of the workspace", printable(filename))
}

func (p *packing) survey(entry string) (*survey.Survey, error) {
	config := survey.Config{FS: p.recorder, Options: p.inside.options, Entry: entry, Progress: p.progress.counting("Reading")}
	for _, glob := range p.includes {
		matched, err := pack.Match(p.recorder.DirFs, glob)
		if err != nil {
			return nil, fmt.Errorf("--include %s: %w", glob, err)
		}
		for _, name := range slices.DeleteFunc(matched, p.isOutput) {
			p.recorder.Add(name)
			if real, _, err := files.New(p.recorder).RealPath(name); err == nil && isScript(p.recorder, real) {
				config.Extras = append(config.Extras, real)
			}
		}
	}
	found, err := survey.Take(p.command.Context(), config)
	if err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(found.Files, func(file *survey.File) bool { return p.isOutput(file.Name) }); i >= 0 {
		return nil, fmt.Errorf("the entry needs %s, which the output would replace", p.inside.show(found.Files[i].Name))
	}
	// If a program could do without esm, the pack must also hold the files that it would load.
	trial := config
	trial.FS, trial.Progress = p.recorder.DirFs, nil
	if plain, err := found.TakeWithoutESM(p.command.Context(), trial); plain == nil {
		return found, err
	}
	_, err = found.TakeWithoutESM(p.command.Context(), config)
	found.NeedsESM = nil
	return found, err
}

var (
	scriptName      = regexp.MustCompile(`\.([cm]?[jt]s|[jt]sx)$`)
	declarationName = regexp.MustCompile(`\.d\.[cm]?ts$`)
)

func isScript(fsys afero.Fs, name string) bool {
	info, err := fsys.Stat(name)
	return err == nil && !info.IsDir() && scriptName.MatchString(name) && !declarationName.MatchString(name)
}

// listUnfollowed fails if the pack surely could not run.
func (p *packing) listUnfollowed(found *survey.Survey) error {
	loader, err := p.host.registry().Enable(goja.New())
	if err != nil {
		return err
	}
	var unfollowed []survey.Finding
	broken := false
	for _, finding := range found.Findings {
		if finding.Kind == survey.Global || finding.Kind == survey.LeftOut {
			continue
		}
		if finding.Kind == survey.Missing && finding.Severity == survey.Failure {
			from := path.Join(p.host.dir, finding.Chain[len(finding.Chain)-1])
			if target, err := seam.HostOf(loader).Locate(finding.Request, from, finding.Importing); err == nil && target.Filename != "" {
				return fmt.Errorf("%s requires %q: %w", place(p.inside, finding.File, finding.Line), finding.Request, outsideOrAbsolute(target.Filename, p.host.dir))
			}
		}
		// A run may show that a script's own hooks find it, and the Go program may supply an addon.
		if !finding.Certain || p.run || finding.Kind == survey.Addon {
			finding.Severity = survey.Note
		}
		broken = broken || finding.Severity == survey.Failure
		unfollowed = append(unfollowed, finding)
	}
	p.progress.clear()
	if out := newScreen(p.command.ErrOrStderr()); len(unfollowed) > 0 {
		fmt.Fprintln(out, "Could not follow:")
		printFindings(out, p.inside, unfollowed)
	}
	if broken {
		return errors.New("the entry cannot load, so nothing was written (name modules that Go supplies with --external)")
	}
	return nil
}

func outsideOrAbsolute(filename, dir string) error {
	if files.Within(filename, dir) {
		return fmt.Errorf("%s is found only by a path on this machine, which a pack cannot keep", printable(filename))
	}
	return outside(filename)
}

func (p *packing) runEntry(entry string, args []string) error {
	p.recorder.Listings = true
	registry := cjs.NewRegistry(withScratch(p.recorder), append(p.options(), cjs.WithoutPrefetch())...)
	err := runMain(p.command.Context(), registry, entry, grant(p.command, args))
	ended, ok := errors.AsType[*exit](err)
	if !ok {
		return err
	} else if ended.status == 0 {
		return nil
	}
	if ended.cause != nil {
		printFailure(p.command.ErrOrStderr(), ended.cause)
	}
	return fmt.Errorf("the entry ended with status %d, so nothing was written", ended.status)
}

func (p *packing) write(entry string, found *survey.Survey) error {
	contents, err := p.recorder.Contents(p.isOutput)
	if err == nil && p.goFile != nil {
		err = p.goFile.Check(contents)
	}
	if err != nil {
		return err
	}
	before := p.measureWorkingDir()
	after, err := contents.Write(p.command.Context(), p.destination(), p.progress.counting("Writing"))
	if err == nil && p.goFile != nil {
		err = p.goFile.Write(entry)
	}
	if p.progress.clear(); err != nil {
		return err
	}

	out := newScreen(p.command.OutOrStdout())
	printNeeds(out, p.inside, found)
	if p.goFile != nil {
		fmt.Fprintf(out, "Wrote %s, with %sFS and %[2]sEntry.\n", p.host.show(p.outputs[1]), p.goFile.Name)
	}
	zipped := ""
	if info, err := os.Stat(p.destination()); err == nil && !info.IsDir() {
		zipped = fmt.Sprintf(", %d bytes zipped", info.Size())
	}
	fmt.Fprintf(out, "Before: %s, %d bytes (%s) in the working directory\n", count(before.Files, "file"), before.Bytes, size(before.Bytes))
	fmt.Fprintf(out, "After:  %s, %d bytes (%s) in %s%s\n", count(after.Files, "file"), after.Bytes, size(after.Bytes), p.host.show(p.outputs[0]), zipped)
	return nil
}

// measureWorkingDir passes over what it cannot read, since the figure is only for comparison.
func (p *packing) measureWorkingDir() (totals pack.Totals) {
	progress := p.progress.counting("Measuring")
	_ = filepath.WalkDir(".", func(name string, entry fs.DirEntry, err error) error {
		switch skipped := err != nil || entry.Name() == ".git" || p.isOutput(filepath.ToSlash(name)); {
		case skipped && entry != nil && entry.IsDir():
			return fs.SkipDir
		case !skipped && entry.Type().IsRegular():
			if info, err := entry.Info(); err == nil {
				progress(name)
				totals.Files, totals.Bytes = totals.Files+1, totals.Bytes+info.Size()
			}
		}
		return p.command.Context().Err()
	})
	return totals
}
