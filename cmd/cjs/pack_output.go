package main

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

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
	return pack.CheckReplaceable(p.destination())
}

func (p *packing) destination() string { return files.New(p.host.fs).Native(p.outputs[0]) }

// isOutput keeps an earlier pack out of the next.
func (p *packing) isOutput(name string) bool {
	return slices.ContainsFunc(p.outputs, func(output string) bool { return files.Within(path.Join(p.host.dir, name), output) })
}

// touchesOutput also covers the folders above the output, which the first run may have made.
func (p *packing) touchesOutput(name string) bool {
	return p.isOutput(name) || files.Within(p.outputs[0], path.Join(p.host.dir, name))
}

func (p *packing) write(entry string, found *survey.Survey) error {
	contents, err := p.recorder.Contents(p.touchesOutput)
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
