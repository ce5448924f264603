package mount

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"syscall"
	"time"

	"github.com/spf13/afero"

	"github.com/cjs/cjs/internal/iofs"
)

// DirFs is a folder opened by [Dir]. It is safe for concurrent use.
// Closing it releases the folder; files that are open stay usable.
type DirFs interface {
	afero.Fs
	afero.Symlinker
	io.Closer
}

// Dir opens the folder at path, for reading and writing, as a filesystem whose
// "/" is that folder. It stands on [os.Root] and shares its limits: hard links
// and mount points in the folder are part of the folder.
//
// A link that leaves the folder is absent: it is not listed, and using it gives
// [fs.ErrNotExist]. Making one gives [fs.ErrPermission]. An absolute link to a
// file inside works, and reads as a path from "/". The filesystem never names
// the folder's place on the host, nor anything outside it.
//
// If the folder is the output of "cjs pack", the links in its table are followed too.
//
// Pipes and devices cannot be opened, since reading one may never end.
// To forbid writing, wrap the result with [afero.NewReadOnlyFs].
func Dir(path string) (DirFs, error) {
	folder, err := openFolder(path)
	if err != nil {
		return nil, err
	}
	return &dirFs{folder}, nil
}

type dirFs struct{ folder *folder }

// specialFileError is why a pipe or a device is not opened.
type specialFileError struct{}

func (specialFileError) Error() string { return "not a regular file or directory" }
func (specialFileError) Unwrap() error { return fs.ErrInvalid }

func (*dirFs) Name() string   { return "mount.Dir" }
func (d *dirFs) Close() error { return iofs.PathError("close", "/", d.folder.root.Close()) }

// FromHostPath lets Invalidate take the paths that a watcher reports.
func (d *dirFs) FromHostPath(name string) (string, bool) { return d.folder.fromHost(name) }

func (d *dirFs) Open(name string) (afero.File, error) { return d.OpenFile(name, os.O_RDONLY, 0) }

func (d *dirFs) Create(name string) (afero.File, error) {
	return d.OpenFile(name, os.O_RDWR|os.O_CREATE|os.O_TRUNC, 0o666)
}

func (d *dirFs) OpenFile(name string, flag int, perm fs.FileMode) (afero.File, error) {
	on := d.onFile
	if exclusive := os.O_CREATE | os.O_EXCL; flag&exclusive == exclusive {
		on = d.onEntry // Even a dangling link takes the name.
	}
	var file *os.File
	err := on("open", name, func(name string) (err error) {
		file, err = d.folder.root.OpenFile(name, flag|openWithoutWaiting, perm.Perm())
		return err
	})
	if info := d.folder.onlyListed(iofs.Relative(name), err); info != nil && flag == os.O_RDONLY {
		return iofs.File(name, newListing(info, nil, d.folder.listedIn(iofs.Relative(name)))), nil
	}
	if err != nil {
		return nil, err
	}
	// Asking the open file leaves no moment in which to swap it for a pipe.
	info, err := file.Stat()
	if err == nil && info.Mode()&(fs.ModeNamedPipe|fs.ModeDevice) != 0 {
		err = specialFileError{}
	}
	if err != nil {
		_ = file.Close()
		return nil, iofs.PathError("open", name, err)
	}
	opened := &dirFile{dir: d, name: name, file: file}
	if info.IsDir() {
		opened.listed = d.folder.listedIn(iofs.Relative(name))
	}
	return opened, nil
}

func (d *dirFs) Stat(name string) (fs.FileInfo, error) {
	var info fs.FileInfo
	err := d.onFile("stat", name, func(name string) (err error) {
		info, err = d.folder.root.Stat(name)
		return err
	})
	if listed := d.folder.onlyListed(iofs.Relative(name), err); listed != nil {
		info = listed
	} else if err != nil {
		return nil, err
	}
	return iofs.Named(info, name), nil
}

func (d *dirFs) LstatIfPossible(name string) (fs.FileInfo, bool, error) {
	var info fs.FileInfo
	err := d.onEntry("lstat", name, func(name string) (err error) {
		if info, err = d.folder.Lstat(name); err != nil || !iofs.IsLink(info) {
			return err
		}
		target, err := d.folder.visibleTarget(name)
		info = linkInfo{info, int64(len(target))}
		return err
	})
	if err != nil {
		return nil, true, err
	}
	return iofs.Named(info, name), true, nil
}

// linkInfo gives a link the length of its target as Readlink spells it.
type linkInfo struct {
	fs.FileInfo
	size int64
}

func (l linkInfo) Size() int64 { return l.size }

func (d *dirFs) ReadlinkIfPossible(name string) (string, error) {
	target, err := d.folder.visibleTarget(iofs.Relative(name))
	return target, d.pathError("readlink", name, err)
}

func (d *dirFs) SymlinkIfPossible(target, name string) error {
	return d.linkError("symlink", target, name, d.folder.symlink(target, iofs.Relative(name)))
}

func (d *dirFs) Mkdir(name string, perm fs.FileMode) error {
	return d.onEntry("mkdir", name, func(name string) error { return d.folder.root.Mkdir(name, perm.Perm()) })
}

func (d *dirFs) MkdirAll(name string, perm fs.FileMode) error {
	return d.onFile("mkdir", name, func(name string) error { return d.folder.root.MkdirAll(name, perm.Perm()) })
}

func (d *dirFs) Remove(name string) error {
	return d.onEntry("remove", name, func(name string) error {
		if d.folder.leaves(name) {
			return outsideError{}
		}
		return d.folder.root.Remove(name)
	})
}

func (d *dirFs) RemoveAll(name string) error {
	if err := d.onEntry("remove", name, d.folder.root.RemoveAll); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

func (d *dirFs) Rename(from, to string) error {
	return d.linkError("rename", from, to, d.folder.rename(iofs.Relative(from), iofs.Relative(to)))
}

func (d *dirFs) Chmod(name string, mode fs.FileMode) error {
	return d.onFile("chmod", name, func(name string) error { return d.folder.root.Chmod(name, mode) })
}

func (d *dirFs) Chown(name string, uid, gid int) error {
	return d.onFile("chown", name, func(name string) error { return d.folder.root.Chown(name, uid, gid) })
}

func (d *dirFs) Chtimes(name string, accessed, modified time.Time) error {
	return d.onFile("chtimes", name, func(name string) error { return d.folder.root.Chtimes(name, accessed, modified) })
}

// onFile runs an operation that follows a final link.
func (d *dirFs) onFile(op, name string, do func(name string) error) error {
	return d.pathError(op, name, d.folder.attempt(iofs.Relative(name), follow, do))
}

// onEntry runs an operation that acts on a final link itself.
func (d *dirFs) onEntry(op, name string, do func(name string) error) error {
	return d.pathError(op, name, d.folder.attempt(iofs.Relative(name), followParent, do))
}

func (d *dirFs) pathError(op, name string, err error) error {
	return iofs.PathError(op, name, d.cause(err))
}

func (d *dirFs) linkError(op, from, to string, err error) error {
	if err == nil {
		return nil
	}
	return &os.LinkError{Op: op, Old: from, New: to, Err: d.cause(err)}
}

// cause makes what is outside look exactly like what is missing.
func (d *dirFs) cause(err error) error {
	if errors.Is(err, outsideError{}) || errors.Is(err, d.folder.refusal) {
		return syscall.ENOENT
	}
	return iofs.Cause(err)
}
