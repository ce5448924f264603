package files

import (
	"errors"
	"os"
	"path"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/spf13/afero"
)

// IsHost reports whether fsys is the operating system's own filesystem.
func IsHost(fsys afero.Fs) bool {
	switch fsys.(type) {
	case *afero.OsFs, afero.OsFs:
		return true
	}
	return false
}

// isAbsentOnWindows is [IsAbsent] for the errors that Windows has its own numbers for.
func isAbsentOnWindows(err error) bool {
	err = Portable(err)
	return errors.Is(err, syscall.ENOENT) || errors.Is(err, syscall.EINVAL) || IsUnreachable(err)
}

// WorkingDir is the process's working directory on the host's filesystem, and the root on others.
func (s *System) WorkingDir() string {
	if IsHost(s.Fs) {
		if dir, err := os.Getwd(); err == nil {
			return s.FromHost(dir)
		}
	}
	return "/"
}

// FromHost converts a path as the Go program writes it: on Windows, C:\x becomes /C:/x.
func (s *System) FromHost(name string) string {
	if s.rules == POSIXPaths {
		return filepath.ToSlash(name)
	}
	return fromWindows(name)
}

// Native converts a path for a call on s.Fs.
func (s *System) Native(name string) string {
	if s.rules == POSIXPaths {
		return name
	}
	return toWindows(name)
}

// Join resolves name against dir, as Node's path.resolve does.
func Join(dir, name string) string {
	if path.IsAbs(name) {
		return path.Clean(name)
	}
	return path.Join(dir, name)
}

// Within reports whether name is dir or lies below it.
func Within(name, dir string) bool {
	return strings.HasPrefix(name, dir) && (len(name) == len(dir) || dir == "/" || name[len(dir)] == '/')
}

// IsRelative reports whether a request is a relative path.
func IsRelative(request string) bool {
	return request == "." || request == ".." || strings.HasPrefix(request, "./") || strings.HasPrefix(request, "../")
}

// StartsInOwnFolder is looser than IsRelative, as in Node: "..x" counts.
func StartsInOwnFolder(request string) bool {
	return request == "." || strings.HasPrefix(request, "./") || strings.HasPrefix(request, "..")
}

// DirOf is path.Dir without the cleaning, which a resolved name does not need.
func DirOf(filename string) string {
	if dir, _ := path.Split(filename); len(dir) > 1 {
		return dir[:len(dir)-1]
	}
	return path.Dir(filename)
}

// LongestExtension returns the longest ending of filename that has a handler, or else ".js". A leading dot starts none.
func LongestExtension(filename string, handled func(extension string) bool) string {
	base := path.Base(filename)
	for i := 1; i < len(base); i++ {
		if base[i] == '.' && handled(base[i:]) {
			return base[i:]
		}
	}
	return ".js"
}
