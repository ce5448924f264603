package files

import (
	"errors"
	"io/fs"
	"runtime"
	"strings"
	"syscall"

	"github.com/spf13/afero"
)

// PathRules is how a filesystem spells its paths.
type PathRules uint8

// Under WindowsPaths each volume is a folder of the root: C:\x is /C:/x, and \\server\share\x is /UNC:server:share/x.
// A share is one element so that walking up from it never asks the network for a server named node_modules.
const (
	POSIXPaths PathRules = iota
	WindowsPaths
)

const sharePrefix = "/UNC:"

// rulesOf looks through the wrappers that pass a path on as it is. A BasePathFs has its own root, and no volumes.
func rulesOf(fsys afero.Fs) PathRules {
	in := func(field string) PathRules { return rulesOf(wrapped(fsys, field)) }
	switch fsys := fsys.(type) {
	case interface{ PathRules() PathRules }:
		return fsys.PathRules()
	case *afero.ReadOnlyFs, *afero.RegexpFs:
		return in("source")
	case *afero.CopyOnWriteFs, *afero.CacheOnReadFs:
		return max(in("base"), in("layer"))
	}
	if runtime.GOOS == "windows" && IsHost(fsys) {
		return WindowsPaths
	}
	return POSIXPaths
}

func fromWindows(name string) string {
	name = strings.ReplaceAll(name, `\`, "/")
	if rest, ok := strings.CutPrefix(name, "//?/UNC/"); ok {
		name = "//" + rest
	}
	for _, prefix := range [...]string{"", "/", "//", "//?/", "//./"} {
		if rest, ok := strings.CutPrefix(name, prefix); ok && startsWithDrive(rest) {
			return "/" + strings.ToUpper(rest[:1]) + rest[1:]
		}
	}
	if rest, ok := strings.CutPrefix(name, "//"); ok {
		if server, below, _ := strings.Cut(rest, "/"); server != "" && below != "" && below[0] != '/' {
			return sharePrefix + server + ":" + below
		}
	}
	return name
}

// toWindows ends a bare volume with a slash, without which C: means that drive's working directory.
func toWindows(name string) string {
	if rest, ok := strings.CutPrefix(name, sharePrefix); ok {
		volume, below, _ := strings.Cut(rest, "/")
		if server, share, ok := strings.Cut(volume, ":"); ok {
			return "//" + server + "/" + share + "/" + below
		}
	}
	switch {
	case !strings.HasPrefix(name, "/") || !startsWithDrive(name[1:]):
		return name
	case len(name) == len("/C:"):
		return name[1:] + "/"
	}
	return name[1:]
}

func startsWithDrive(name string) bool {
	return len(name) >= 2 && name[1] == ':' && 'a' <= name[0]|0x20 && name[0]|0x20 <= 'z' && (len(name) == 2 || name[2] == '/')
}

// IsRegular counts what Go calls irregular on Windows, such as OneDrive's files. info is of a path whose links were followed.
func IsRegular(info fs.FileInfo) bool { return info.Mode().Type()&^fs.ModeIrregular == 0 }

// MarkJunction makes Lstat's answer for a junction that of a link, as Node does.
// Go gives a junction and one of OneDrive's files the same mode, and only Readlink tells them apart.
func (s *System) MarkJunction(name string, info fs.FileInfo) (fs.FileInfo, error) {
	reader, ok := s.Fs.(afero.LinkReader)
	if !ok || info.Mode().Type() != fs.ModeIrregular {
		return info, nil
	}
	switch _, err := reader.ReadlinkIfPossible(s.Native(name)); {
	case IsAbsent(err) || errors.Is(err, afero.ErrNoReadlink):
		return info, nil
	case err != nil:
		return nil, err
	}
	return junction{info}, nil
}

type junction struct{ fs.FileInfo }

func (j junction) Mode() fs.FileMode { return j.FileInfo.Mode().Perm() | fs.ModeSymlink }

// WindowsError is one of Windows' error numbers. There it is what a [syscall.Errno] holds.
type WindowsError uint32

func (e WindowsError) Error() string { return syscall.Errno(e).Error() }

// Portable returns the POSIX error that one of Windows' stands for, and any other error as it is.
func Portable(err error) error {
	code, _ := errors.AsType[WindowsError](err)
	if runtime.GOOS == "windows" {
		if errno, ok := errors.AsType[syscall.Errno](err); ok {
			code = WindowsError(errno)
		}
	}
	switch code {
	// Go calls the first ENOTDIR, though it is also the answer for a missing parent.
	case 3, 15, 67, 123, 161, 267: // PATH_NOT_FOUND, INVALID_DRIVE, BAD_NET_NAME, INVALID_NAME, BAD_PATHNAME, DIRECTORY
		return syscall.ENOENT
	case 4: // TOO_MANY_OPEN_FILES
		return syscall.EMFILE
	case 6: // INVALID_HANDLE
		return syscall.EBADF
	case 17: // NOT_SAME_DEVICE
		return syscall.EXDEV
	case 19: // WRITE_PROTECT
		return syscall.EROFS
	case 32, 33: // SHARING_VIOLATION, LOCK_VIOLATION
		return syscall.EBUSY
	case 39, 112: // HANDLE_DISK_FULL, DISK_FULL
		return syscall.ENOSPC
	case 109, 232: // BROKEN_PIPE, NO_DATA
		return syscall.EPIPE
	case 145: // DIR_NOT_EMPTY
		return syscall.ENOTEMPTY
	case 206: // FILENAME_EXCED_RANGE
		return syscall.ENAMETOOLONG
	case 1314: // PRIVILEGE_NOT_HELD, for making a link
		return syscall.EPERM
	case 1921: // CANT_RESOLVE_FILENAME
		return syscall.ELOOP
	case 4390: // NOT_A_REPARSE_POINT
		return syscall.EINVAL
	}
	return err
}
