package casetest

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/spf13/afero"
)

// A Case is a recording that is laid out on disk, for a program to replay outside a test.
type Case struct {
	recording
	root string
}

// Name is the case's file name without its extension.
func (c Case) Name() string { return c.name }

// Replay runs the case and describes how it differs from the recording (nil: it does not).
// A script may change its tree, so a second replay needs a new layout.
func (c Case) Replay(ctx context.Context, run Runner) error {
	return c.replay(ctx, run, afero.NewOsFs(), c.root)
}

// ArchiveCases lays out, each in a folder of its own under scratch, the cases that [RunArchives] runs.
func ArchiveCases(dir, scratch string) ([]Case, error) {
	names, err := caseNames(dir, ".txtar")
	if err != nil {
		return nil, err
	}
	scratch, err = scriptPath(scratch)
	if err != nil {
		return nil, err
	}
	var cases []Case
	for _, name := range names {
		a, err := readArchive(dir, name)
		if err != nil {
			return nil, err
		}
		root := scratch + "/" + name + "/app"
		if err := a.layOut(afero.NewOsFs(), root); err != nil {
			return nil, err
		}
		cases = append(cases, Case{a.recording, root})
	}
	return cases, nil
}

// PackageCases installs the npm project in dir, as [Install] does, and returns the cases of every tier.
func PackageCases(ctx context.Context, dir string) ([]Case, error) {
	names, err := caseNames(filepath.Join(dir, "cases"), ".js")
	if err != nil {
		return nil, err
	}
	root, err := Installed(ctx, dir)
	if err != nil {
		return nil, err
	}
	var cases []Case
	for _, name := range names {
		r, err := readPackageCase(dir, name)
		if err != nil {
			return nil, err
		}
		cases = append(cases, Case{r, root})
	}
	return cases, nil
}

func readArchive(dir, name string) (*archive, error) {
	filename := filepath.Join(dir, name+".txtar")
	file, err := txtar.ParseFile(filename)
	if err != nil {
		return nil, err
	}
	a, err := parseArchive(name, file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", filename, err)
	}
	return a, nil
}

func readPackageCase(dir, name string) (recording, error) {
	want, err := os.ReadFile(filepath.Join(dir, "cases", name+".out"))
	return recording{name: name, main: "cases/" + name + ".js", stdout: string(want)}, err
}

// scriptPath is dir as scripts see it: a real path, with slashes.
func scriptPath(dir string) (string, error) {
	dir, err := filepath.EvalSymlinks(dir)
	return filepath.ToSlash(dir), err
}
