// Package files hides the differences between afero's backends. Every path that
// goes in or comes out is absolute and slash-separated.
package files

import (
	"errors"
	"io/fs"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"

	"github.com/spf13/afero"
)

// System is a filesystem as the loader sees it. It is safe for concurrent use.
type System struct {
	// Fs takes the paths that Native returns.
	Fs afero.Fs

	given    afero.Fs // as the host built it
	rules    PathRules
	listsDir atomic.Int32 // 1 or -1, once known
	readers  sync.Pool    // of *reader
}

// New adapts fsys.
func New(fsys afero.Fs) *System {
	return &System{Fs: restack(fsys), given: fsys, rules: rulesOf(fsys)}
}

// Kind is what a path leads to.
type Kind uint8

// As in Node, all that is not a directory counts as a file until it is read.
const (
	Absent Kind = iota
	File
	Dir
)

// Stat follows links, and reports whether the last element of name is one.
// Absence is not an error.
func (s *System) Stat(name string) (kind Kind, link bool, err error) {
	if kind, link, err = s.StatStrictly(name); IsUnreachable(err) {
		err = nil
	}
	return kind, link, err
}

// IsUnreachable reports whether err says that a path's links loop, or that it is too long.
func IsUnreachable(err error) bool {
	err = Portable(err)
	return errors.Is(err, syscall.ELOOP) || errors.Is(err, syscall.ENAMETOOLONG)
}

// StatStrictly is Stat, but a path that is unreachable is an error.
func (s *System) StatStrictly(name string) (kind Kind, link bool, err error) {
	if strings.ContainsRune(name, 0) {
		return Absent, false, nil
	}
	info, real, err := s.lstat(name)
	if link = err == nil && real && info.Mode()&linkModes != 0; link {
		info, err = s.Fs.Stat(s.Native(name))
	}
	switch {
	case IsAbsent(err) && !IsUnreachable(err):
		return Absent, link, nil
	case err != nil:
		return Absent, false, pathError("stat", name, err)
	case info.IsDir():
		return Dir, link, nil
	}
	return File, link, nil
}

// Windows reports a junction, which is what pnpm makes there, as irregular.
const linkModes = fs.ModeSymlink | fs.ModeIrregular

func (s *System) lstat(name string) (info fs.FileInfo, real bool, err error) {
	return lstatOn(s.Fs, s.Native(name))
}

// ListsDirectories reports whether a directory that does not stat is surely empty.
// In a tar archive it need not be.
func (s *System) ListsDirectories() bool {
	if s.listsDir.Load() == 0 {
		// An archive has no Lstat. If the call fails, assuming the worst only costs more calls.
		answer := int32(-1)
		if _, real, err := s.lstat("/"); real && err == nil {
			answer = 1
		}
		s.listsDir.Store(answer)
	}
	return s.listsDir.Load() > 0
}

// IsAbsent reports whether err is one of the ways to say that there is no such file.
func IsAbsent(err error) bool {
	if err == nil {
		return false
	}
	for _, absent := range [...]error{fs.ErrNotExist, fs.ErrInvalid, syscall.ENOTDIR, syscall.EINVAL, syscall.ENAMETOOLONG, syscall.ELOOP} {
		if errors.Is(err, absent) {
			return true
		}
	}
	return isAbsentOnWindows(err) || escapesRoot(err)
}

// escapesRoot goes by the text, since os.Root does not export this error. A test holds the wording.
func escapesRoot(err error) bool { return strings.HasSuffix(err.Error(), "path escapes from parent") }

// Names lists a directory in order. It is empty if the directory cannot be read.
func (s *System) Names(dir string) []string {
	if kind, _, _ := s.Stat(dir); kind != Dir {
		return nil
	}
	entries, _ := afero.ReadDir(s.Fs, s.Native(dir))
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = entry.Name()
	}
	return names
}

// pathError names the path as scripts know it: BasePathFs would name the host's.
func pathError(op, name string, err error) error {
	if inner, ok := err.(*fs.PathError); ok { //nolint:errorlint // a wrapped one carries more than a path
		err = inner.Err
	}
	return &fs.PathError{Op: op, Path: name, Err: err}
}
