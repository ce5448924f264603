package cjs_test

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"embed"
	"io/fs"
	"os"
	"path"
	"strings"
	"testing"

	"github.com/spf13/afero"
	"github.com/spf13/afero/tarfs"
	"github.com/spf13/afero/zipfs"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/internal/casetest"
	"github.com/cjs/cjs/mount"
)

// embeddedTree holds main.js and links.js, each beside what Node printed for it.
//
//go:embed all:testdata/tree
var embeddedTree embed.FS

// treeRoot is where embeddedTree has the tree, and so where every copy has it.
const treeRoot = "/testdata/tree"

func TestFilesystems(t *testing.T) {
	disk := treeOnDisk(t)
	based := afero.NewBasePathFs(afero.NewOsFs(), disk)
	confined, err := mount.Dir(disk)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := confined.Close(); err != nil {
			t.Error(err)
		}
	})

	for _, c := range []struct {
		name     string
		fsys     afero.Fs
		prefix   string // what comes before treeRoot in this filesystem's paths
		hasLinks bool
	}{
		{name: "OsFs", fsys: afero.NewOsFs(), prefix: disk, hasLinks: true},
		{name: "MemMapFs", fsys: treeInMemory(t)},
		{name: "BasePathFs", fsys: based, hasLinks: true},
		{name: "ReadOnlyFs", fsys: afero.NewReadOnlyFs(afero.NewOsFs()), prefix: disk, hasLinks: true},
		{name: "ReadOnlyFs over MemMapFs", fsys: afero.NewReadOnlyFs(treeInMemory(t))},
		{name: "CopyOnWriteFs, in the base", fsys: afero.NewCopyOnWriteFs(based, afero.NewMemMapFs()), hasLinks: true},
		{name: "CopyOnWriteFs, in the layer", fsys: afero.NewCopyOnWriteFs(afero.NewMemMapFs(), treeInMemory(t))},
		{name: "zipfs", fsys: zipfs.New(treeAsZip(t))},
		{name: "tarfs without directory entries", fsys: tarfs.New(treeAsTar(t))},
		{name: "FromIOFS over embed.FS", fsys: afero.FromIOFS{FS: embeddedTree}},
		{name: "FromIOFS over os.DirFS", fsys: afero.FromIOFS{FS: os.DirFS(disk)}, hasLinks: true},
		{name: "mount.FS over embed.FS", fsys: mount.FS(embeddedTree)},
		{name: "mount.FS over zip.Reader", fsys: mount.FS(treeAsZip(t))},
		{name: "mount.FS over os.DirFS", fsys: mount.FS(os.DirFS(disk)), hasLinks: true},
		{name: "mount.Dir", fsys: confined, hasLinks: true},
	} {
		t.Run(c.name, func(t *testing.T) {
			checkTreeScript(t, c.fsys, c.prefix+treeRoot, "main")
			if c.hasLinks {
				checkTreeScript(t, c.fsys, c.prefix+treeRoot, "links")
			}
		})
	}
}

func checkTreeScript(t *testing.T, fsys afero.Fs, root, name string) {
	t.Helper()
	recorded, err := os.ReadFile(path.Join(".", treeRoot, name+".out"))
	if err != nil {
		t.Fatal(err)
	}
	want := strings.ReplaceAll(string(recorded), "$ROOT", root)

	var got strings.Builder
	script := casetest.Script{Root: root, Main: "./" + name, Stdout: &got, Stderr: &got}
	if status := runScript(t.Context(), cjs.NewRegistry(fsys), script); status != 0 || got.String() != want {
		t.Errorf("%s.js exited with %d and printed\n%s\nNode prints\n%s", name, status, &got, want)
	}
}

// treeOnDisk adds the link that links.js needs, which an embed.FS cannot hold.
func treeOnDisk(t *testing.T) string {
	t.Helper()
	dir := casetest.TempDir(t)
	if err := os.CopyFS(dir, embeddedTree); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink(".store/linked/node_modules/linked", dir+treeRoot+"/node_modules/linked"); err != nil {
		t.Fatal(err)
	}
	return dir
}

func treeInMemory(t *testing.T) afero.Fs {
	t.Helper()
	memory := afero.NewMemMapFs()
	eachTreeFile(t, func(name string, data []byte) error {
		return afero.WriteReader(memory, "/"+name, bytes.NewReader(data))
	})
	return memory
}

func treeAsZip(t *testing.T) *zip.Reader {
	t.Helper()
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	if err := w.AddFS(embeddedTree); err != nil {
		t.Fatal(err)
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	r, err := zip.NewReader(bytes.NewReader(archive.Bytes()), int64(archive.Len()))
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// treeAsTar writes entries for files only, as npm pack does.
func treeAsTar(t *testing.T) *tar.Reader {
	t.Helper()
	var archive bytes.Buffer
	w := tar.NewWriter(&archive)
	eachTreeFile(t, func(name string, data []byte) error {
		if err := w.WriteHeader(&tar.Header{Name: name, Mode: 0o644, Size: int64(len(data))}); err != nil {
			return err
		}
		_, err := w.Write(data)
		return err
	})
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return tar.NewReader(&archive)
}

func eachTreeFile(t *testing.T, visit func(name string, data []byte) error) {
	t.Helper()
	err := fs.WalkDir(embeddedTree, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := embeddedTree.ReadFile(name)
		if err != nil {
			return err
		}
		return visit(name, data)
	})
	if err != nil {
		t.Fatal(err)
	}
}
