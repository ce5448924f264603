package casetest

import (
	"encoding/base64"
	"errors"
	"fmt"
	"os"
	"path"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/spf13/afero"
)

// memoryRoot is where a case lies in memory. As on disk, the folder is named
// app and has parents for the node_modules walk to climb.
const memoryRoot = "/srv/cases/app"

// RunArchives runs each NAME.txtar in dir as the subtest NAME/disk and, unless
// it has symbolic links, as NAME/memory. Under -short it runs only the last of those.
//
// An archive holds a tree of files, and in want.out the standard output that
// Node gave. A file named NAME.base64 is decoded to NAME. $ROOT stands for the
// tree's folder in want.out and in the header, where these lines have meaning:
//
//	main: FILE               the entry point (default main.js)
//	exit: N                  the exit status (default 0)
//	env: KEY=VALUE           an environment variable
//	symlink: LINK -> TARGET  a symbolic link
func RunArchives(t *testing.T, dir string, run Runner, gaps Gaps) {
	t.Helper()
	names, err := caseNames(dir, ".txtar")
	if err != nil {
		t.Fatal(err)
	}
	if err := gaps.validate(names); err != nil {
		t.Fatal(err)
	}
	for _, name := range names {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			a, err := readArchive(dir, name)
			if err != nil {
				t.Fatal(err)
			}
			checkIn := func(t *testing.T, fsys afero.Fs, root string) {
				if err := a.layOut(fsys, root); err != nil {
					t.Fatal(err)
				}
				a.check(t, run, gaps, fsys, root)
			}
			if len(a.links) > 0 || !testing.Short() {
				t.Run("disk", func(t *testing.T) { checkIn(t, afero.NewOsFs(), TempDir(t)+"/app") })
			}
			if len(a.links) == 0 {
				t.Run("memory", func(t *testing.T) { checkIn(t, afero.NewMemMapFs(), memoryRoot) })
			}
		})
	}
}

// TempDir is t.TempDir as scripts see it: a real path, with slashes.
func TempDir(t *testing.T) string {
	t.Helper()
	dir, err := scriptPath(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

// caseNames lists the files in dir that end in suffix, without it.
func caseNames(dir, suffix string) ([]string, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	var names []string
	for _, entry := range entries {
		if name, ok := strings.CutSuffix(entry.Name(), suffix); ok {
			names = append(names, name)
		}
	}
	if len(names) == 0 {
		return nil, fmt.Errorf("no *%s cases in %s", suffix, dir)
	}
	return names, nil
}

// An archive is a recording together with the tree that it runs in.
type archive struct {
	recording
	files map[string][]byte
	links map[string]string // link to target
}

func parseArchive(name string, file *txtar.Archive) (*archive, error) {
	a := &archive{
		recording: recording{name: name, main: "main.js", env: map[string]string{}},
		files:     map[string][]byte{},
		links:     map[string]string{},
	}
	for line := range strings.SplitSeq(string(file.Comment), "\n") {
		if err := a.parseHeaderLine(line); err != nil {
			return nil, fmt.Errorf("header line %q: %w", line, err)
		}
	}
	for _, f := range file.Files {
		filename, encoded := strings.CutSuffix(f.Name, ".base64")
		switch {
		case filename == "want.out" && !encoded:
			a.stdout = string(f.Data)
		case encoded:
			data, err := base64.StdEncoding.AppendDecode(nil, f.Data)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", f.Name, err)
			}
			a.files[filename] = data
		default:
			a.files[filename] = f.Data
		}
	}
	if a.stdout == "" {
		return nil, errors.New("nothing is recorded in want.out")
	}
	return a, nil
}

// parseHeaderLine ignores a line with no known key: that is the description.
func (a *archive) parseHeaderLine(line string) (err error) {
	key, value, _ := strings.Cut(line, ": ")
	switch key {
	case "main":
		a.main = value
	case "exit":
		a.status, err = strconv.Atoi(value)
	case "env":
		err = addPair(a.env, value, "=")
	case "symlink":
		err = addPair(a.links, value, " -> ")
	}
	return err
}

func addPair(pairs map[string]string, text, separator string) error {
	key, value, ok := strings.Cut(text, separator)
	if !ok {
		return fmt.Errorf("missing %q", separator)
	}
	pairs[key] = value
	return nil
}

// layOut writes the tree under root. Only the disk can take one with links.
func (a *archive) layOut(fsys afero.Fs, root string) error {
	for name, data := range a.files {
		filename := path.Join(root, name)
		if err := fsys.MkdirAll(path.Dir(filename), 0o755); err != nil {
			return err
		}
		if err := afero.WriteFile(fsys, filename, data, 0o644); err != nil {
			return err
		}
	}
	for name, target := range a.links {
		link := path.Join(root, name)
		if err := os.MkdirAll(path.Dir(link), 0o755); err != nil {
			return err
		}
		if err := os.Symlink(expandRoot(target, root), link); err != nil {
			return err
		}
	}
	return nil
}
