package main

import (
	"archive/zip"
	"cmp"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dop251/goja"
	"github.com/spf13/afero"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/internal/files"
	"github.com/cjs/cjs/internal/seam"
	"github.com/cjs/cjs/mount"
)

// tree is the files that a command works on.
type tree struct {
	fs      afero.Fs
	options []cjs.Option
	dir     string // where relative names start
	close   func() error

	hostPath hostPath // nil for an archive
}

// hostTree finds on this machine what node would.
func hostTree(options []cjs.Option) (*tree, error) {
	dir, err := os.Getwd()
	if err == nil {
		dir, err = filepath.EvalSymlinks(dir)
	}
	if err != nil {
		return nil, err
	}
	t := &tree{fs: afero.NewOsFs(), close: func() error { return nil }}
	system := files.New(t.fs)
	t.dir, t.hostPath = system.FromHost(dir), system.Native
	t.options = append(options, cjs.WithDir(t.dir), cjs.WithGlobalFolders(globalFolders()...))
	return t, nil
}

// globalFolders lists where Node looks after the last node_modules, less the
// folder that belongs to its own installation.
func globalFolders() []string {
	folders := slices.DeleteFunc(filepath.SplitList(os.Getenv("NODE_PATH")), func(folder string) bool { return folder == "" })
	if home, err := os.UserHomeDir(); err == nil {
		folders = append(folders, filepath.Join(home, ".node_modules"), filepath.Join(home, ".node_libraries"))
	}
	return folders
}

// confinedTree opens a folder, or else a zip archive.
func confinedTree(root string, options []cjs.Option) (*tree, error) {
	info, err := os.Stat(root)
	if err != nil {
		return nil, err
	}
	if !files.IsRegular(info) {
		dir, err := mount.Dir(root)
		if err != nil {
			return nil, err
		}
		below := func(name string) string { return filepath.Join(root, filepath.FromSlash(name)) }
		return &tree{fs: dir, options: options, dir: "/", close: dir.Close, hostPath: below}, nil
	}
	archive, err := zip.OpenReader(root)
	if err != nil {
		return nil, fmt.Errorf("%s is not a folder, and cannot be read as an archive: %w", root, err)
	}
	return &tree{fs: withScratch(mount.FS(archive)), options: options, dir: "/", close: archive.Close}, nil
}

// withScratch keeps what a script writes in memory, where it also has a folder for os.tmpdir().
func withScratch(base afero.Fs) afero.Fs {
	scratch := afero.NewMemMapFs()
	_ = scratch.MkdirAll(path.Join("/", filepath.ToSlash(os.TempDir())), 0o777) // Memory does not fail.
	return afero.NewCopyOnWriteFs(base, scratch)
}

func (t *tree) isHost() bool { return files.IsHost(t.fs) }

func (t *tree) registry(more ...cjs.Option) *cjs.Registry {
	return cjs.NewRegistry(t.fs, slices.Concat(t.options, more)...)
}

// path spells a name from the command line as scripts see it.
func (t *tree) path(name string) string {
	return files.Join(t.dir, files.New(t.fs).FromHost(name))
}

// entry resolves ENTRY as a path, as node does, or failing that as a package to require or to import.
func (t *tree) entry(name string) (string, error) {
	loader, err := t.registry().Enable(goja.New())
	if err != nil {
		return "", err
	}
	host, from := seam.Of(loader).Tools(), path.Join(t.dir, "[entry]")
	asFile, fileErr := host.Locate(t.path(name), from, false)
	if !isNotFound(fileErr) {
		return asFile.Filename, fileErr
	}
	asPackage, err := host.Locate(name, from, false)
	if err != nil && !isNotFound(err) {
		if imported, importErr := host.Locate(name, from, true); importErr == nil {
			asPackage, err = imported, nil
		}
	}
	if isNotFound(err) || err == nil && asPackage.Filename == "" {
		return "", withoutRequireStack(fileErr)
	}
	return asPackage.Filename, err
}

// withoutRequireStack is for a request that no real file made.
func withoutRequireStack(err error) error {
	failure, ok := errors.AsType[*cjs.Error](err)
	if !ok {
		return err
	}
	plain := *failure
	plain.Message, _, _ = strings.Cut(plain.Message, "\nRequire stack:")
	return &plain
}

func isNotFound(err error) bool {
	failure, ok := errors.AsType[*cjs.Error](err)
	return ok && failure.Code == "MODULE_NOT_FOUND"
}

// relative shortens a path that is in the working directory.
func (t *tree) relative(name string) string {
	if !files.Within(name, t.dir) {
		return name
	}
	return cmp.Or(strings.TrimPrefix(name[len(t.dir):], "/"), ".")
}

// show is relative for a terminal.
func (t *tree) show(name string) string { return printable(t.relative(name)) }
