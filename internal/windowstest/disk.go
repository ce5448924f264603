// Package windowstest has a filesystem that answers as [afero.OsFs] does on Windows, for tests on any system.
// It follows Go's os and syscall sources, and was not compared with a real Windows. Unlike NTFS, it heeds case.
package windowstest

import (
	"io/fs"
	"os"
	"path"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/afero"

	"github.com/cjs/cjs/internal/files"
)

// errno matches what a [syscall.Errno] of its number does on Windows.
type errno uint32

const (
	pathNotFound     errno = 3
	notSameDevice    errno = 17
	sharingViolation errno = 32
	badNetName       errno = 67
	invalidName      errno = 123
	dirNotEmpty      errno = 145
	alreadyExists    errno = 183
	cannotResolve    errno = 1921
	notReparsePoint  errno = 4390
)

func (e errno) Error() string { return e.Unwrap().Error() }
func (e errno) Unwrap() error { return files.WindowsError(e) }

func (e errno) Is(target error) bool {
	switch target {
	case fs.ErrNotExist:
		return e == pathNotFound
	case fs.ErrExist:
		return e == alreadyExists || e == dirNotEmpty
	case syscall.ENOTDIR:
		return e == pathNotFound
	}
	return false
}

// Disk has the drives and shares that its files name. C: is the current one. Set it up before it is used.
type Disk struct {
	store     afero.Fs // each volume is a folder of its root
	junctions map[string]string
	cloud     map[string]bool
	busy      map[string]bool
}

// New returns a disk that has these files.
func New(contents map[string]string) *Disk {
	d := &Disk{afero.NewMemMapFs(), map[string]string{}, map[string]bool{}, map[string]bool{}}
	_ = d.store.Mkdir(key(`\`), 0o777) // Memory does not fail.
	for name, content := range contents {
		d.put(name, content)
	}
	return d
}

func (d *Disk) put(name, content string) {
	_ = d.store.MkdirAll(path.Dir(key(name)), 0o777) // Memory does not fail.
	_ = afero.WriteFile(d.store, key(name), []byte(content), 0o666)
}

// Junction makes one, as pnpm does. Its target is absolute.
func (d *Disk) Junction(name, target string) {
	d.put(name, "")
	d.junctions[key(name)] = target
}

// InCloud marks a file or folder as OneDrive does.
func (d *Disk) InCloud(name string) { d.cloud[key(name)] = true }

// HoldOpen keeps a file from being removed, as another program may.
func (d *Disk) HoldOpen(name string) { d.busy[key(name)] = true }

func key(name string) string {
	name = strings.ReplaceAll(name, `\`, "/")
	switch {
	case strings.HasPrefix(name, "//"):
		name = "/@" + strings.Replace(name[2:], "/", "@", 1)
	case len(name) > 2 && name[1:3] == ":/":
		name = "/" + strings.ToUpper(name[:1]) + name[2:]
	default:
		name = "/C/" + name
	}
	return path.Clean(name)
}

// walk returns the key of name, which need not exist, in a folder that does.
func (d *Disk) walk(name string, follow bool) (string, error) {
	rest, at := strings.Split(key(name), "/")[1:], "/"
	if strings.ContainsAny(key(name), `:*?"<>|`) {
		return "", invalidName
	}
	for hops := 0; len(rest) > 0; {
		isVolume := at == "/"
		at, rest = path.Join(at, rest[0]), rest[1:]
		if target, ok := d.junctions[at]; ok && (follow || len(rest) > 0) {
			if hops++; hops > 63 {
				return "", cannotResolve
			}
			at, rest = "/", append(strings.Split(key(target), "/")[1:], rest...)
		} else if isDir, _ := afero.IsDir(d.store, at); !isDir && isVolume && at[1] == '@' {
			return "", badNetName
		} else if !isDir && (isVolume || len(rest) > 0) {
			return "", pathNotFound
		}
	}
	return at, nil
}

func (d *Disk) do(op, name string, follow bool, act func(key string) error) error {
	at, err := d.walk(name, follow)
	if err == nil {
		err = act(at)
	}
	switch {
	case err == nil:
		return nil
	case os.IsNotExist(err):
		// afero's wrappers compare with this value, which on Windows is ERROR_FILE_NOT_FOUND itself.
		err = syscall.ENOENT
	case os.IsExist(err):
		err = alreadyExists
	}
	return &fs.PathError{Op: op, Path: name, Err: err}
}

type irregular struct{ fs.FileInfo }

func (i irregular) Mode() fs.FileMode { return i.FileInfo.Mode() | fs.ModeIrregular }

func (d *Disk) stat(name string, follow bool) (info fs.FileInfo, err error) {
	err = d.do("stat", name, follow, func(key string) (err error) {
		if info, err = d.store.Stat(key); err == nil && (d.cloud[key] || d.junctions[key] != "") {
			info = irregular{info}
		}
		return err
	})
	return info, err
}

// PathRules is what the host's own filesystem has on Windows.
func (*Disk) PathRules() files.PathRules { return files.WindowsPaths }

// Name implements [afero.Fs].
func (*Disk) Name() string { return "windowstest" }

// Stat implements [afero.Fs].
func (d *Disk) Stat(name string) (fs.FileInfo, error) { return d.stat(name, true) }

// LstatIfPossible calls a junction irregular, and no directory.
func (d *Disk) LstatIfPossible(name string) (fs.FileInfo, bool, error) {
	info, err := d.stat(name, false)
	return info, true, err
}

// ReadlinkIfPossible says that a reparse point of another kind does not exist.
func (d *Disk) ReadlinkIfPossible(name string) (target string, err error) {
	err = d.do("readlink", name, false, func(key string) error {
		if target = d.junctions[key]; target != "" {
			return nil
		}
		if _, err := d.store.Stat(key); err != nil || d.cloud[key] {
			return syscall.ENOENT
		}
		return notReparsePoint
	})
	return target, err
}

// OpenFile implements [afero.Fs].
func (d *Disk) OpenFile(name string, flag int, mode fs.FileMode) (file afero.File, err error) {
	err = d.do("open", name, true, func(key string) (err error) {
		file, err = d.store.OpenFile(key, flag, mode)
		return err
	})
	return file, err
}

// Open implements [afero.Fs].
func (d *Disk) Open(name string) (afero.File, error) { return d.OpenFile(name, os.O_RDONLY, 0) }

// Create implements [afero.Fs].
func (d *Disk) Create(name string) (afero.File, error) {
	return d.OpenFile(name, os.O_RDWR|os.O_CREATE|os.O_TRUNC, 0o666)
}

// Mkdir implements [afero.Fs].
func (d *Disk) Mkdir(name string, mode fs.FileMode) error {
	return d.do("mkdir", name, false, func(key string) error { return d.store.Mkdir(key, mode) })
}

// MkdirAll does not follow junctions.
func (d *Disk) MkdirAll(name string, mode fs.FileMode) error {
	return d.store.MkdirAll(key(name), mode)
}

// RemoveAll does not follow junctions.
func (d *Disk) RemoveAll(name string) error { return d.store.RemoveAll(key(name)) }

// Remove implements [afero.Fs].
func (d *Disk) Remove(name string) error {
	return d.do("remove", name, false, func(key string) error {
		if d.busy[key] {
			return sharingViolation
		}
		if entries, _ := afero.ReadDir(d.store, key); len(entries) > 0 {
			return dirNotEmpty
		}
		delete(d.junctions, key)
		return d.store.Remove(key)
	})
}

// Rename does not move junctions.
func (d *Disk) Rename(from, to string) error {
	return d.do("rename", from, false, func(from string) error {
		to, err := d.walk(to, false)
		if err != nil {
			return err
		}
		if strings.Split(from, "/")[1] != strings.Split(to, "/")[1] {
			return notSameDevice
		}
		return d.store.Rename(from, to)
	})
}

// Chmod implements [afero.Fs].
func (d *Disk) Chmod(name string, mode fs.FileMode) error {
	return d.do("chmod", name, true, func(key string) error { return d.store.Chmod(key, mode) })
}

// Chown implements [afero.Fs].
func (*Disk) Chown(name string, _, _ int) error {
	return &fs.PathError{Op: "chown", Path: name, Err: syscall.ENOSYS}
}

// Chtimes implements [afero.Fs].
func (d *Disk) Chtimes(name string, accessed, modified time.Time) error {
	return d.do("chtimes", name, true, func(key string) error { return d.store.Chtimes(key, accessed, modified) })
}
