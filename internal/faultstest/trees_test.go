package faultstest

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/afero"
	"github.com/spf13/afero/tarfs"

	"github.com/cjs/cjs/internal/casetest"
	"github.com/cjs/cjs/mount"
)

// A tree is the content of files by their paths, which have no leading slash.
type tree map[string]string

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func (files tree) writeTo(fsys afero.Fs) afero.Fs {
	for name, content := range files {
		check(fsys.MkdirAll(path.Dir("/"+name), 0o777))
		check(afero.WriteFile(fsys, "/"+name, []byte(content), 0o666))
	}
	return fsys
}

func (files tree) inMemory() afero.Fs { return files.writeTo(afero.NewMemMapFs()) }

func (files tree) onDisk(t *testing.T) string {
	dir := casetest.TempDir(t)
	files.writeTo(based(dir))
	return dir
}

func based(dir string) afero.Fs { return afero.NewBasePathFs(afero.NewOsFs(), dir) }

func mounted(t *testing.T, dir string) afero.Fs {
	fsys := must(mount.Dir(dir))
	t.Cleanup(func() { check(fsys.Close()) })
	return fsys
}

func link(dir, name, target string) {
	name = filepath.Join(dir, name)
	check(os.MkdirAll(filepath.Dir(name), 0o777))
	check(os.Symlink(target, name))
}

// zipOf stores pairs of a name and a content, in order and uncompressed.
func zipOf(pairs ...string) []byte {
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	for pair := range slices.Chunk(pairs, 2) {
		must(must(w.CreateHeader(&zip.FileHeader{Name: pair[0]})).Write([]byte(pair[1])))
	}
	check(w.Close())
	return archive.Bytes()
}

func openZip(archive []byte) *zip.Reader {
	return must(zip.NewReader(bytes.NewReader(archive), int64(len(archive))))
}

func (files tree) asZip() *zip.Reader {
	var pairs []string
	for name, content := range files {
		pairs = append(pairs, name, content)
	}
	return openZip(zipOf(pairs...))
}

func (files tree) asTar(more ...*tar.Header) afero.Fs {
	var archive bytes.Buffer
	w := tar.NewWriter(&archive)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
			check(w.WriteHeader(&tar.Header{Name: dir + "/", Mode: 0o755}))
		}
		check(w.WriteHeader(&tar.Header{Name: name, Mode: 0o644, Size: int64(len(files[name]))}))
		must(w.Write([]byte(files[name])))
	}
	for _, header := range more {
		check(w.WriteHeader(header))
	}
	check(w.Close())
	return tarfs.New(tar.NewReader(&archive))
}

// stale has the same files with other digits.
func (files tree) stale() tree {
	old := tree{}
	for name, content := range files {
		old[name] = strings.ReplaceAll(content, "0", "7")
	}
	return old
}

// empty removes the files below dir.
func empty(fsys afero.Fs, dir string) {
	check(afero.Walk(fsys, dir, func(name string, info fs.FileInfo, err error) error {
		if err != nil || info.IsDir() {
			return err
		}
		return fsys.Remove(name)
	}))
}
