package cjs_test

import (
	"errors"
	"flag"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/spf13/afero"
	"pgregory.net/rapid"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/esm"
	"github.com/cjs/cjs/internal/casetest"
)

// seeded makes a run repeatable and sizes it, unless -rapid.seed or -rapid.checks ask for another.
func seeded(t *testing.T) {
	t.Helper()
	values := map[string]string{"rapid.seed": "1", "rapid.checks": strconv.Itoa(casetest.Rounds(100))}
	flag.Visit(func(given *flag.Flag) { delete(values, given.Name) })
	for name, value := range values {
		if err := flag.Set(name, value); err != nil {
			t.Fatal(err)
		}
	}
}

func realTempDir(t *testing.T) string {
	t.Helper()
	dir, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	return filepath.ToSlash(dir)
}

func TestCachedResolutionAgreesWithFresh(t *testing.T) {
	casetest.SkipIfShort(t)
	seeded(t)
	t.Parallel()
	for name, newFs := range map[string]func() afero.Fs{"memory": afero.NewMemMapFs, "disk": afero.NewOsFs} {
		t.Run(name, func(t *testing.T) {
			root := realTempDir(t) + "/tree"
			rapid.Check(t, func(r *rapid.T) {
				fsys := newFs()
				if err := errors.Join(fsys.RemoveAll(root), drawTree(r).writeTo(fsys, root)); err != nil {
					r.Fatal(err)
				}
				askings := rapid.SliceOfN(rapid.Custom(func(r *rapid.T) asking { return drawAsking(r, root) }), 20, 20).Draw(r, "askings")
				kept := cjs.NewRegistry(fsys, esm.Support())
				for range 4 {
					cached := newLoader(t, kept)
					for _, asked := range askings {
						fresh := newLoader(t, cjs.NewRegistry(fsys, esm.Support()))
						if got, want := asked.answerIn(cached), asked.answerIn(fresh); got != want {
							r.Fatalf("%+v: cached %s, fresh %s", asked, got, want)
						}
					}
					for range 6 {
						kept.Invalidate(change(r, fsys, root))
					}
				}
			})
		})
	}
}

// change edits the tree, and returns the path that a file watcher would report.
func change(t *rapid.T, fsys afero.Fs, root string) (name string) {
	folder := path.Join(root, pick(t, "folder", randomFolders))
	var err error
	switch pick(t, "change", []string{"add", "add", "manifest", "manifest", "remove", "remove", "remove folder", "link"}) {
	case "add":
		name = path.Join(folder, pick(t, "file", randomFiles))
		err = afero.WriteReader(fsys, name, strings.NewReader(""))
	case "manifest":
		name = path.Join(folder, "package.json")
		err = afero.WriteReader(fsys, name, strings.NewReader(drawManifest(t)))
	case "remove":
		name = path.Join(folder, pick(t, "file", append([]string{"package.json", "package.json"}, randomFiles...)))
		err = fsys.Remove(name)
	case "remove folder":
		name, err = folder, fsys.RemoveAll(folder)
	case "link":
		name = path.Join(root, "node_modules/d")
		if _, onDisk := fsys.(*afero.OsFs); onDisk {
			err = errors.Join(os.RemoveAll(name), os.Symlink(pick(t, "link", randomLinks["node_modules/d"]), name))
		}
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		t.Fatal(err)
	}
	return name
}
