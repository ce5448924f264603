package mount

import (
	"io/fs"
	"maps"
	"path"
	"slices"
	"syscall"
	"time"

	"github.com/cjs/cjs/internal/packtable"
)

// table is the links and folders that a pack lists and does not store, by their paths in the whole tree.
type table struct {
	entries  map[string]tableEntry
	children map[string][]fs.FileInfo
}

// readTable returns an empty table if dir is not the top of a pack.
func readTable(tree fs.FS, dir string) (table, error) {
	stored, err := packtable.Read(tree, dir)
	if stored == nil {
		return table{}, err
	}
	t := table{entries: map[string]tableEntry{}, children: map[string][]fs.FileInfo{}}
	add := func(name, target string) {
		for name = path.Join(dir, name); name != dir && t.entries[name].name == ""; name, target = path.Dir(name), "" {
			t.entries[name] = tableEntry{path.Base(name), target}
			t.children[path.Dir(name)] = append(t.children[path.Dir(name)], t.entries[name])
		}
	}
	for _, name := range slices.Sorted(maps.Keys(stored.Links)) {
		add(name, stored.Links[name])
	}
	for _, name := range stored.Folders {
		add(name, "")
	}
	return t, nil
}

// tableEntry is a link, or a folder if it has no target.
type tableEntry struct{ name, target string }

func (e tableEntry) Name() string     { return e.name }
func (e tableEntry) Size() int64      { return int64(len(e.target)) }
func (e tableEntry) IsDir() bool      { return e.target == "" }
func (tableEntry) ModTime() time.Time { return time.Time{} }
func (tableEntry) Sys() any           { return nil }

func (e tableEntry) Mode() fs.FileMode {
	if e.IsDir() {
		return fs.ModeDir | 0o555
	}
	return fs.ModeSymlink | 0o777
}

func (e tableEntry) readLink() (string, error) {
	if e.IsDir() {
		return "", syscall.EINVAL
	}
	return e.target, nil
}
