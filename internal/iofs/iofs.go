// Package iofs presents any [fs.FS] as a read-only afero filesystem with absolute paths.
package iofs

import (
	"io/fs"
	"os"
	"path"
	"syscall"
	"time"

	"github.com/spf13/afero"
)

// New returns a read-only view of fsys that is also an [afero.Lstater] and an
// [afero.LinkReader]. Paths are slash-separated and start at the root of fsys,
// with or without a leading slash. Links are followed only if fsys follows them.
func New(fsys fs.FS) afero.Fs { return &adapter{fsys} }

// Tree returns what [New] was given, or what that wraps if it has an Unwrap method. It is nil for any other filesystem.
func Tree(fsys afero.Fs) fs.FS {
	a, ok := fsys.(*adapter)
	if !ok {
		return nil
	}
	if wrapper, ok := a.fsys.(interface{ Unwrap() fs.FS }); ok {
		return wrapper.Unwrap()
	}
	return a.fsys
}

type adapter struct{ fsys fs.FS }

func (*adapter) Name() string { return "iofs" }

func (a *adapter) Open(name string) (afero.File, error) {
	opened, err := a.fsys.Open(Relative(name))
	if err != nil {
		return nil, PathError("open", name, err)
	}
	return &file{fsys: a.fsys, name: name, source: opened}, nil
}

func (a *adapter) OpenFile(name string, flag int, _ fs.FileMode) (afero.File, error) {
	if flag&(os.O_WRONLY|os.O_RDWR|os.O_APPEND|os.O_CREATE|os.O_TRUNC) != 0 {
		return nil, refuse("open", name)
	}
	return a.Open(name)
}

func (a *adapter) Stat(name string) (fs.FileInfo, error) {
	info, err := fs.Stat(a.fsys, Relative(name))
	if err != nil {
		return nil, PathError("stat", name, err)
	}
	return Named(info, name), nil
}

func (a *adapter) LstatIfPossible(name string) (fs.FileInfo, bool, error) {
	_, knowsLinks := a.fsys.(fs.ReadLinkFS)
	info, err := fs.Lstat(a.fsys, Relative(name))
	if err != nil {
		return nil, knowsLinks, PathError("lstat", name, err)
	}
	return Named(info, name), knowsLinks || IsLink(info), nil
}

func (a *adapter) ReadlinkIfPossible(name string) (string, error) {
	target, err := ReadLink(a.fsys, Relative(name))
	return target, PathError("readlink", name, err)
}

func (*adapter) Create(name string) (afero.File, error)    { return nil, refuse("open", name) }
func (*adapter) Mkdir(name string, _ fs.FileMode) error    { return refuse("mkdir", name) }
func (*adapter) MkdirAll(name string, _ fs.FileMode) error { return refuse("mkdir", name) }
func (*adapter) Remove(name string) error                  { return refuse("remove", name) }
func (*adapter) RemoveAll(name string) error               { return refuse("remove", name) }
func (*adapter) Rename(name, _ string) error               { return refuse("rename", name) }
func (*adapter) Chmod(name string, _ fs.FileMode) error    { return refuse("chmod", name) }
func (*adapter) Chown(name string, _, _ int) error         { return refuse("chown", name) }
func (*adapter) Chtimes(name string, _, _ time.Time) error { return refuse("chtimes", name) }

func refuse(op, name string) error { return &fs.PathError{Op: op, Path: name, Err: readOnlyError{}} }

// readOnlyError is both [syscall.EROFS] and [fs.ErrPermission].
type readOnlyError struct{}

func (readOnlyError) Error() string        { return syscall.EROFS.Error() }
func (readOnlyError) Unwrap() error        { return syscall.EROFS }
func (readOnlyError) Is(target error) bool { return target == fs.ErrPermission }

// Relative spells name as [fs.FS] wants it. ".." stops at the root.
func Relative(name string) string {
	if name = path.Join("/", name); name == "/" {
		return "."
	}
	return name[1:]
}
