package iofs_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"slices"
	"syscall"
	"testing"
	"testing/fstest"
	"time"

	"github.com/spf13/afero"

	"github.com/cjs/cjs/internal/iofs"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func eachBackend(t *testing.T, test func(*testing.T, afero.Fs)) {
	tree := fstest.MapFS{
		"lib/a.js": {Data: []byte("0123456789")},
		"lib/b.js": {},
		"link":     {Data: []byte("lib/a.js"), Mode: fs.ModeSymlink},
	}
	var archive bytes.Buffer
	writer := zip.NewWriter(&archive)
	for name, file := range tree {
		header := &zip.FileHeader{Name: name, Method: zip.Deflate}
		header.SetMode(file.Mode)
		must(must(writer.CreateHeader(header)).Write(file.Data))
	}
	must(0, writer.Close())
	zipped := must(zip.NewReader(bytes.NewReader(archive.Bytes()), int64(archive.Len())))
	t.Run("map", func(t *testing.T) { test(t, iofs.New(tree)) })
	t.Run("zip", func(t *testing.T) { test(t, iofs.New(zipped)) })
}

func wantError(t *testing.T, err error, name string, cause error) {
	t.Helper()
	if pathErr, ok := errors.AsType[*fs.PathError](err); !ok || pathErr.Path != name || !errors.Is(err, cause) {
		t.Errorf("got %v, want %q on %s", err, cause, name)
	}
}

func TestPathsStartAtTheRoot(t *testing.T) {
	eachBackend(t, func(t *testing.T, fsys afero.Fs) {
		for _, name := range []string{"/lib/a.js", "lib/a.js", "./lib//a.js", "/../lib/a.js"} {
			if got, err := afero.ReadFile(fsys, name); string(got) != "0123456789" {
				t.Errorf("%s holds %q, %v", name, got, err)
			}
		}
		if root := must(fsys.Stat("/")); !root.IsDir() || root.Name() != "/" {
			t.Errorf("the root is %s", fs.FormatFileInfo(root))
		}
		_, err := fsys.Stat("/lib/../nope")
		wantError(t, err, "/lib/../nope", fs.ErrNotExist)
		_, err = afero.ReadFile(fsys, "/lib")
		wantError(t, err, "/lib", syscall.EISDIR)
		_, err = afero.ReadDir(fsys, "/lib/a.js")
		wantError(t, err, "/lib/a.js", syscall.ENOTDIR)
	})
}

func TestRandomAccessKeepsThePosition(t *testing.T) {
	eachBackend(t, func(t *testing.T, fsys afero.Fs) {
		file, got := must(fsys.Open("/lib/a.js")), make([]byte, 8)
		must(io.ReadFull(file, got[:2]))
		must(file.ReadAt(got[2:4], 6))
		must(io.ReadFull(file, got[4:6]))
		must(file.Seek(-2, io.SeekEnd))
		must(io.ReadFull(file, got[6:]))
		if string(got) != "01672389" {
			t.Errorf("read %q", got)
		}
		must(0, file.Close())
		_, err := file.Read(got)
		wantError(t, err, "/lib/a.js", fs.ErrClosed)
	})
}

func TestListingInPages(t *testing.T) {
	eachBackend(t, func(t *testing.T, fsys afero.Fs) {
		dir := must(fsys.Open("/lib"))
		names := append(must(dir.Readdirnames(1)), must(dir.Readdir(5))[0].Name())
		if _, err := dir.Readdir(1); !errors.Is(err, io.EOF) || !slices.Equal(names, []string{"a.js", "b.js"}) {
			t.Errorf("listed %v, then %v", names, err)
		}
	})
}

func TestLinks(t *testing.T) {
	eachBackend(t, func(t *testing.T, fsys afero.Fs) {
		if info, ok, err := fsys.(afero.Lstater).LstatIfPossible("/link"); err != nil || !ok || !iofs.IsLink(info) {
			t.Errorf("Lstat = %v, %v, %v", info, ok, err)
		}
		if target, err := fsys.(afero.LinkReader).ReadlinkIfPossible("/link"); target != "lib/a.js" {
			t.Errorf("Readlink = %q, %v", target, err)
		}
		_, err := fsys.(afero.LinkReader).ReadlinkIfPossible("/lib/a.js")
		wantError(t, err, "/lib/a.js", syscall.EINVAL)
	})
	plain := iofs.New(struct{ fs.FS }{fstest.MapFS{"a": {}}})
	if _, ok, err := plain.(afero.Lstater).LstatIfPossible("/a"); ok || err != nil {
		t.Errorf("Lstat on a filesystem without links = %v, %v", ok, err)
	}
}

func TestWritesAreRefused(t *testing.T) {
	const name = "/a"
	fsys := iofs.New(fstest.MapFS{"a": {}})
	file := must(fsys.OpenFile(name, os.O_RDONLY, 0))
	_, createErr := fsys.Create(name)
	_, openErr := fsys.OpenFile(name, os.O_RDWR, 0)
	_, writeErr := file.WriteString("x")
	for _, err := range []error{
		createErr, openErr, writeErr, file.Truncate(0),
		fsys.Mkdir(name, 0), fsys.MkdirAll(name, 0), fsys.Remove(name), fsys.RemoveAll(name), fsys.Rename(name, "/b"),
		fsys.Chmod(name, 0), fsys.Chown(name, 0, 0), fsys.Chtimes(name, time.Time{}, time.Time{}),
	} {
		wantError(t, err, name, syscall.EROFS)
		wantError(t, err, name, fs.ErrPermission)
	}
}
