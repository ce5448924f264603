package files

import (
	"io/fs"
	"os"
	"path"
	"syscall"
	"time"

	"github.com/spf13/afero"

	"github.com/cjs/cjs/internal/iofs"
)

func (*joined) Name() string { return "mount.Join" }

// at applies an operation to what name leads to, and words its failure with name.
func (j *joined) at(op, name string, followLast bool, apply func(place) error) error {
	p, err := j.locate(name, followLast)
	if err == nil {
		err = apply(p)
	}
	return iofs.PathError(op, name, err)
}

func (j *joined) Stat(name string) (info fs.FileInfo, err error) {
	err = j.at("stat", name, follow, func(p place) (err error) {
		if j.isFixed(p) {
			info, _, err = j.statFixed(p)
		} else {
			info, err = p.Fs.Stat(p.native())
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return iofs.Named(info, name), nil
}

func (j *joined) LstatIfPossible(name string) (info fs.FileInfo, real bool, err error) {
	err = j.at("lstat", name, noFollow, func(p place) (err error) {
		if j.isFixed(p) {
			real = p.path != "/" || j.listsDirectories()
			info, _, err = j.statFixed(p)
		} else {
			info, real, err = lstatOn(p.Fs, p.native())
		}
		return err
	})
	if err != nil {
		return nil, real, err
	}
	return iofs.Named(info, name), real, nil
}

// listsDirectories answers for all the parts, as the root's Lstat must. MemMapFs has no Lstat, but it has every folder.
func (j *joined) listsDirectories() bool {
	for _, m := range j.mounts {
		if !m.confined && !m.ListsDirectories() {
			return false
		}
	}
	return true
}

func (j *joined) ReadlinkIfPossible(name string) (target string, err error) {
	err = j.at("readlink", name, noFollow, func(p place) (err error) {
		if j.isFixed(p) {
			return syscall.EINVAL
		}
		target, err = p.target()
		return err
	})
	return target, err
}

func (j *joined) Open(name string) (afero.File, error) { return j.OpenFile(name, os.O_RDONLY, 0) }

func (j *joined) Create(name string) (afero.File, error) {
	return j.OpenFile(name, os.O_RDWR|os.O_CREATE|os.O_TRUNC, 0o666)
}

func (j *joined) OpenFile(name string, flag int, perm fs.FileMode) (afero.File, error) {
	const exclusive = os.O_CREATE | os.O_EXCL
	var file afero.File
	err := j.at("open", name, flag&exclusive != exclusive, func(p place) (err error) {
		switch {
		case j.isFixed(p) && flag&(os.O_WRONLY|os.O_RDWR|os.O_CREATE|os.O_TRUNC) != 0:
			return syscall.EISDIR
		case j.leads[p.path] != nil:
			file, err = j.openAbove(p)
			return err
		case flag == os.O_RDONLY:
			file, err = p.Fs.Open(p.native()) // afero's unions list both parts only this way
			return err
		case flag&os.O_CREATE != 0:
			if err := j.makeRoom(p); err != nil {
				return err
			}
		}
		file, err = p.Fs.OpenFile(p.native(), flag, perm)
		return err
	})
	if err != nil {
		return nil, err
	}
	return namedFile{file, name}, nil
}

// makeRoom prepares for a new entry at p.
func (j *joined) makeRoom(p place) error {
	if j.isFixed(p) {
		return syscall.EEXIST
	}
	return j.store(j.placeOf(path.Dir(p.path)))
}

// store gives a part a folder that so far only a mount point implies.
func (j *joined) store(dir place) error {
	if dir.path == dir.point || !j.isFixed(dir) {
		return nil
	}
	if _, stored, err := j.statFixed(dir); stored || err != nil {
		return err
	}
	if err := j.store(j.placeOf(path.Dir(dir.path))); err != nil {
		return err
	}
	return dir.Fs.Mkdir(dir.native(), 0o777)
}

func (j *joined) Mkdir(name string, perm fs.FileMode) error {
	return j.at("mkdir", name, noFollow, func(p place) error {
		if err := j.makeRoom(p); err != nil {
			return err
		}
		return p.Fs.Mkdir(p.native(), perm)
	})
}

func (j *joined) MkdirAll(name string, perm fs.FileMode) error {
	return j.at("mkdir", name, follow, func(p place) error {
		if j.isFixed(p) {
			return nil
		}
		return p.Fs.MkdirAll(p.native(), perm)
	})
}

func (j *joined) Remove(name string) error    { return j.remove(name, afero.Fs.Remove) }
func (j *joined) RemoveAll(name string) error { return j.remove(name, afero.Fs.RemoveAll) }

func (j *joined) remove(name string, remove func(afero.Fs, string) error) error {
	return j.at("remove", name, noFollow, func(p place) error {
		if j.isFixed(p) {
			return syscall.EBUSY
		}
		return remove(p.Fs, p.native())
	})
}

func (j *joined) Rename(from, to string) error {
	return linkError("rename", from, to, j.at("rename", from, noFollow, func(source place) error {
		return j.at("rename", to, noFollow, func(target place) error {
			if j.isFixed(source) || j.isFixed(target) {
				return syscall.EBUSY
			} else if source.mounted != target.mounted {
				return syscall.EXDEV
			} else if err := j.makeRoom(target); err != nil {
				return err
			}
			return source.Fs.Rename(source.native(), target.native())
		})
	}))
}

func (j *joined) SymlinkIfPossible(target, name string) error {
	return linkError("symlink", target, name, j.at("symlink", name, noFollow, func(p place) error {
		linker, ok := p.Fs.(afero.Linker)
		if !ok {
			return afero.ErrNoSymlink
		}
		stored := p.FromHost(target)
		if path.IsAbs(stored) && Within(path.Clean(stored), p.point) {
			stored = place{p.mounted, path.Clean(stored)}.inside()
		} else if path.IsAbs(stored) || p.climbsOut(stored) {
			return syscall.EPERM
		}
		if err := j.makeRoom(p); err != nil {
			return err
		}
		return linker.SymlinkIfPossible(p.Native(stored), p.native())
	}))
}

func linkError(op, from, to string, err error) error {
	if err == nil {
		return nil
	}
	return &os.LinkError{Op: op, Old: from, New: to, Err: iofs.Cause(err)}
}

func (j *joined) Chmod(name string, mode fs.FileMode) error {
	return j.at("chmod", name, follow, func(p place) error { return p.Fs.Chmod(p.native(), mode) })
}

func (j *joined) Chown(name string, uid, gid int) error {
	return j.at("chown", name, follow, func(p place) error { return p.Fs.Chown(p.native(), uid, gid) })
}

func (j *joined) Chtimes(name string, accessed, modified time.Time) error {
	return j.at("chtimes", name, follow, func(p place) error { return p.Fs.Chtimes(p.native(), accessed, modified) })
}
