package files

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"github.com/spf13/afero"
)

// overlay is a CopyOnWriteFs that reads the links of both its parts, and never takes a part's failure for absence.
type overlay struct {
	*afero.CopyOnWriteFs
	base, layer afero.Fs
}

func newOverlay(base, layer afero.Fs) overlay {
	return overlay{afero.NewCopyOnWriteFs(copySource{base}, layer).(*afero.CopyOnWriteFs), base, layer}
}

// owner returns the layer if that has the name, and otherwise the fallback.
func (o overlay) owner(name string, fallback afero.Fs) (afero.Fs, error) {
	inLayer, err := holds(o.layer, name)
	if inLayer {
		return o.layer, nil
	}
	return fallback, err
}

func (o overlay) Stat(name string) (fs.FileInfo, error) {
	if info, err := o.layer.Stat(name); !IsAbsent(err) {
		return info, err
	}
	return o.base.Stat(name)
}

func (o overlay) LstatIfPossible(name string) (fs.FileInfo, bool, error) {
	info, real, err := lstatOn(o.layer, name)
	if IsAbsent(err) {
		return lstatOn(o.base, name)
	}
	// The root answers for both parts: see ListsDirectories. MemMapFs has no Lstat, but it has every folder.
	if _, inMemory := o.layer.(*memory); err == nil && name == "/" && (real || inMemory) {
		_, real, _ = lstatOn(o.base, name)
	}
	return info, real, err
}

func (o overlay) ReadlinkIfPossible(name string) (string, error) {
	owner, err := o.owner(name, o.base)
	if err != nil {
		return "", err
	}
	return readlink(owner, name)
}

func (o overlay) Open(name string) (afero.File, error) {
	info, err := o.layer.Stat(name)
	switch {
	case IsAbsent(err):
		return o.base.Open(name)
	case err != nil:
		return nil, err
	case info.IsDir():
		return openBoth(o.base, o.layer, name)
	}
	return o.layer.Open(name)
}

// openBoth opens a directory of the layer's together with that of the base, if it has one.
func openBoth(base, layer afero.Fs, name string) (afero.File, error) {
	info, err := base.Stat(name)
	if IsAbsent(err) || err == nil && !info.IsDir() {
		return layer.Open(name)
	} else if err != nil {
		return nil, err
	}
	lower, err := base.Open(name)
	if err != nil {
		return nil, err
	}
	upper, err := layer.Open(name)
	if err != nil {
		_ = lower.Close()
		return nil, err
	}
	return &afero.UnionFile{Base: lower, Layer: upper}, nil
}

func (o overlay) OpenFile(name string, flag int, perm fs.FileMode) (afero.File, error) {
	owner, err := o.owner(name, o.CopyOnWriteFs)
	if err != nil {
		return nil, err
	}
	return owner.OpenFile(name, flag, perm)
}

func (o overlay) Chmod(name string, mode fs.FileMode) error {
	return o.change(name, func(owner afero.Fs) error { return owner.Chmod(name, mode) })
}

func (o overlay) Chown(name string, uid, gid int) error {
	return o.change(name, func(owner afero.Fs) error { return owner.Chown(name, uid, gid) })
}

func (o overlay) Chtimes(name string, accessed, modified time.Time) error {
	return o.change(name, func(owner afero.Fs) error { return owner.Chtimes(name, accessed, modified) })
}

func (o overlay) change(name string, apply func(owner afero.Fs) error) error {
	owner, err := o.owner(name, o.CopyOnWriteFs)
	if err != nil {
		return err
	}
	return apply(owner)
}

func (o overlay) Remove(name string) error {
	if err := o.checkRemovable("remove", name); err != nil {
		return err
	}
	return o.layer.Remove(name)
}

func (o overlay) Rename(from, to string) error {
	if err := o.checkRemovable("rename", from); err != nil {
		return err
	}
	if err := o.copyFolderOf(to); err != nil {
		return err
	}
	return o.CopyOnWriteFs.Rename(from, to)
}

func (o overlay) SymlinkIfPossible(target, name string) error {
	if err := o.copyFolderOf(name); err != nil {
		return err
	}
	return o.CopyOnWriteFs.SymlinkIfPossible(target, name)
}

// copyFolderOf gives the layer the folder for a new entry, which so far only the base may have.
func (o overlay) copyFolderOf(name string) error {
	dir := filepath.Dir(name)
	if info, err := o.Stat(dir); err != nil || !info.IsDir() {
		return err
	}
	return o.layer.MkdirAll(dir, 0o777)
}

// checkRemovable refuses a name that the base has: it would still be there, with its old content.
func (o overlay) checkRemovable(op, name string) error {
	inBase, err := holds(o.base, name)
	if inBase {
		return &fs.PathError{Op: op, Path: name, Err: syscall.EPERM}
	}
	return err
}

// copySource checks what afero copies to a layer, where no checksum is left to tell.
type copySource struct{ afero.Fs }

func (c copySource) Open(name string) (afero.File, error) {
	return openChecked(c.Fs, name, os.O_RDONLY, 0)
}

// Stat spells absence in a way that afero knows: it compares with three values, and Windows has more.
func (c copySource) Stat(name string) (fs.FileInfo, error) {
	info, err := c.Fs.Stat(name)
	if err != nil && errors.Is(Portable(err), fs.ErrNotExist) {
		return nil, &fs.PathError{Op: "stat", Path: name, Err: syscall.ENOENT}
	}
	return info, err
}
