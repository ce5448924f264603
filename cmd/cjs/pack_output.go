package main

import (
	"fmt"
	"io/fs"
	"os"
	"os/signal"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/cjs/cjs/cmd/cjs/internal/pack"
	"github.com/cjs/cjs/cmd/cjs/internal/survey"
	"github.com/cjs/cjs/internal/files"
)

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
	if err := pack.CheckReplaceable(p.destination(), p.recorder.DirFs); err != nil {
		return err
	}
	pack.RemoveStaleStages(filepath.Dir(p.destination()))
	// Made now, so that the first run sees the same folders as the next.
	return os.MkdirAll(filepath.Dir(p.destination()), 0o755)
}

func (p *packing) destination() string { return files.New(p.host.fs).Native(p.outputs[0]) }

// isOutput keeps an earlier pack, or a half-written one, out of the next.
func (p *packing) isOutput(name string) bool {
	return pack.InStage(name) || slices.ContainsFunc(p.outputs, func(output string) bool { return files.Within(path.Join(p.host.dir, name), output) })
}

func (p *packing) write(entries []string, found *survey.Survey) error {
	contents, err := p.recorder.Contents(p.isOutput)
	if err == nil {
		err = p.leaveOutSpared(contents)
	}
	if err == nil && p.goFile != nil {
		err = p.goFile.Check(contents)
	}
	if err != nil {
		return err
	}
	before := p.measureWorkingDir()
	ctx, stop := signal.NotifyContext(p.command.Context(), syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT)
	defer stop()
	after, err := contents.Write(ctx, p.destination(), p.progress.counting("Writing"))
	if err == nil && p.goFile != nil {
		err = p.goFile.Write(entries)
	}
	if p.progress.clear(); err != nil {
		return err
	}

	p.printSummary(found, before, after)
	return nil
}

func (p *packing) printSummary(found *survey.Survey, before, after pack.Totals) {
	out := newScreen(p.command.OutOrStdout())
	if unread := slices.DeleteFunc(p.recorder.Unread(), p.isOutput); len(unread) > 0 {
		fmt.Fprintf(out, "Added because the entry lists or tests for them, though it did not read them:\n  %s\n", strings.Join(each(unread, p.inside.show), "\n  "))
	}
	printNeeds(out, p.inside, found, nil)
	if leftOut := p.recorder.Spared(); len(leftOut) > 0 {
		fmt.Fprintf(out, "Needs NODE_ENV=production in node.Config.Env, having left out %s that only other values load.\n", count(len(leftOut), "script"))
	}
	if p.bundler {
		fmt.Fprintln(out, "Needs esm.WithBundlerRules, or --bundler.")
	}
	for _, condition := range p.conditions {
		fmt.Fprintf(out, "Needs cjs.WithConditions(%q), or -C %[1]q.\n", condition)
	}
	if p.goFile != nil {
		fmt.Fprintf(out, "Wrote %s, with %sFS and %[2]sEntry.\n", p.host.show(p.outputs[1]), p.goFile.Name)
	}
	zipped := ""
	if info, err := os.Stat(p.destination()); err == nil && !info.IsDir() {
		zipped = fmt.Sprintf(", %d bytes zipped", info.Size())
	}
	fmt.Fprintf(out, "Before: %s, %d bytes (%s) in the working directory\n", count(before.Files, "file"), before.Bytes, size(before.Bytes))
	fmt.Fprintf(out, "After:  %s, %d bytes (%s) in %s%s\n", count(after.Files, "file"), after.Bytes, size(after.Bytes), p.host.show(p.outputs[0]), zipped)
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
