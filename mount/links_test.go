package mount_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"testing/fstest"

	"github.com/spf13/afero"

	"github.com/cjs/cjs/mount"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func link(target string) *fstest.MapFile {
	return &fstest.MapFile{Data: []byte(target), Mode: fs.ModeSymlink}
}

func zipped(tree fstest.MapFS) *zip.Reader {
	var archive bytes.Buffer
	writer := zip.NewWriter(&archive)
	for name, file := range tree {
		header := &zip.FileHeader{Name: name, Method: zip.Deflate}
		header.SetMode(file.Mode)
		must(must(writer.CreateHeader(header)).Write(file.Data))
	}
	must(0, writer.Close())
	return must(zip.NewReader(bytes.NewReader(archive.Bytes()), int64(archive.Len())))
}

func onDisk(t *testing.T, tree fstest.MapFS) string {
	folder := t.TempDir()
	must(0, os.CopyFS(folder, tree))
	return folder
}

func openDir(t *testing.T, folder string) mount.DirFs {
	dir := must(mount.Dir(folder))
	t.Cleanup(func() { _ = dir.Close() })
	return dir
}

func wantContent(t *testing.T, fsys afero.Fs, name, want string) {
	t.Helper()
	if got, err := afero.ReadFile(fsys, name); err != nil || string(got) != want {
		t.Errorf("%s holds %q, %v; want %q", name, got, err, want)
	}
}

func wantError(t *testing.T, err error, name string, cause error) {
	t.Helper()
	if pathErr, ok := errors.AsType[*fs.PathError](err); !ok || pathErr.Path != name || !errors.Is(err, cause) {
		t.Errorf("got %v, want %q on %s", err, cause, name)
	}
}

func wantLink(t *testing.T, fsys afero.Fs, name, want string) {
	t.Helper()
	if got, err := fsys.(afero.LinkReader).ReadlinkIfPossible(name); got != want {
		t.Errorf("%s points at %q, %v; want %q", name, got, err, want)
	}
	info, ok, err := fsys.(afero.Lstater).LstatIfPossible(name)
	if err != nil || !ok || info.Mode().Type() != fs.ModeSymlink || info.Size() != int64(len(want)) {
		t.Errorf("Lstat(%s) = %v, %v, %v", name, info, ok, err)
	}
}

func TestLinksInsideTheTree(t *testing.T) {
	tree := fstest.MapFS{
		"store/a@1/a/index.js": {Data: []byte("a")},
		"store/a@1/b":          link("../b@1/b"),
		"store/b@1/b/index.js": {Data: []byte("b")},
		"node_modules/a":       link("../store/a@1/a"),
		"sibling":              link("node_modules/a/../b"),
		"top":                  link("."),
		"dangling":             link("nowhere"),
		"ping":                 link("pong"),
		"pong":                 link("ping"),
		"up":                   link("../node_modules"),
		"chain20":              link("node_modules/a/index.js"),
	}
	for i := range 20 {
		tree[fmt.Sprint("chain", i)] = link(fmt.Sprint("chain", i+1))
	}
	folder := onDisk(t, tree)
	for name, fsys := range map[string]afero.Fs{
		"map":        mount.FS(tree),
		"zip":        mount.FS(zipped(tree)),
		"sub of zip": mount.FS(must(fs.Sub(zipped(under("app", tree)), "app"))),
		"os.DirFS":   mount.FS(os.DirFS(folder)),
		"Dir":        openDir(t, folder),
	} {
		t.Run(name, func(t *testing.T) {
			for name, want := range map[string]string{
				"/node_modules/a/index.js": "a", "/sibling/index.js": "b", "/chain0": "a", "../top/top/sibling/index.js": "b",
			} {
				wantContent(t, fsys, name, want)
				file := must(fsys.Open(name))
				for _, info := range []fs.FileInfo{must(fsys.Stat(name)), must(file.Stat())} {
					if file.Name() != name || info.Name() != path.Base(name) || !info.Mode().IsRegular() {
						t.Errorf("%s is %s, opened as %s", name, fs.FormatFileInfo(info), file.Name())
					}
				}
				must(0, file.Close())
			}
			wantLink(t, fsys, "/top/node_modules/a", "../store/a@1/a")
			wantLink(t, fsys, "/dangling", "nowhere")
			wantLink(t, fsys, "/ping", "pong")
			if listed := must(afero.ReadDir(fsys, "/sibling")); len(listed) != 1 || listed[0].Name() != "index.js" {
				t.Errorf("listed %v", listed)
			}
			for name, cause := range map[string]error{
				"/dangling": fs.ErrNotExist, "/up/a": fs.ErrNotExist, "/sibling/nope": fs.ErrNotExist,
				"/ping": syscall.ELOOP, "/ping/x": syscall.ELOOP, "/chain0/x": syscall.ENOTDIR,
			} {
				_, err := fsys.Stat(name)
				wantError(t, err, name, cause)
				_, err = fsys.Open(name)
				wantError(t, err, name, cause)
			}
			_, err := fsys.(afero.LinkReader).ReadlinkIfPossible("/store")
			wantError(t, err, "/store", syscall.EINVAL)
		})
	}
}

func under(dir string, tree fstest.MapFS) fstest.MapFS {
	moved := fstest.MapFS{}
	for name, file := range tree {
		moved[path.Join(dir, name)] = file
	}
	return moved
}

func TestOddLinksInAnArchive(t *testing.T) {
	fsys := mount.FS(zipped(fstest.MapFS{
		"a.js": {Data: []byte("a")}, "lib/absolute": link("/a.js"), "empty": link(""), "huge": link(strings.Repeat("x", 1<<16)),
	}))
	wantContent(t, fsys, "/lib/absolute", "a")
	for name, cause := range map[string]error{"/empty": fs.ErrNotExist, "/huge": syscall.ENAMETOOLONG} {
		_, err := fsys.Stat(name)
		wantError(t, err, name, cause)
	}
	wantError(t, fsys.Remove("/a.js"), "/a.js", fs.ErrPermission)
}

func TestAbsoluteLinksInsideADir(t *testing.T) {
	folder := onDisk(t, fstest.MapFS{"lib/a.js": {Data: []byte("a")}})
	alias := filepath.Join(t.TempDir(), "alias")
	must(0, os.Symlink(folder, alias))
	must(0, os.Symlink(filepath.Join(must(filepath.EvalSymlinks(folder)), "lib"), filepath.Join(folder, "real")))
	must(0, os.Symlink(filepath.Join(alias, "lib"), filepath.Join(folder, "given")))
	dir := openDir(t, alias)
	must(0, dir.SymlinkIfPossible("/lib", "/made"))
	must(0, dir.SymlinkIfPossible("nowhere", "/made/dangling"))
	wantError(t, errorOf(dir.OpenFile("/made/dangling", os.O_CREATE|os.O_EXCL, 0o644)), "/made/dangling", fs.ErrExist)
	for _, name := range []string{"/real", "/given", "/made"} {
		wantLink(t, dir, name, "/lib")
		wantContent(t, dir, name+"/a.js", "a")
		must(0, dir.MkdirAll(name+"/new/deep", 0o755))
		must(0, afero.WriteFile(dir, name+"/new/deep/b.js", []byte(name), 0o644))
		must(0, dir.Rename(name+"/new/deep/b.js", name+"/b.js"))
		wantContent(t, afero.NewOsFs(), filepath.Join(folder, name, "b.js"), name)
		must(0, dir.RemoveAll(name+"/new"))
		must(0, dir.Remove(name))
		wantContent(t, dir, "/lib/b.js", name)
	}
}
