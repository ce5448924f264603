package iofs

import (
	"io"
	"io/fs"
	"syscall"
)

// maxTarget is Linux's PATH_MAX. An archive can mark a file of any size as a link.
const maxTarget = 4096

// IsLink reports whether info describes a symbolic link.
func IsLink(info fs.FileInfo) bool { return info.Mode()&fs.ModeSymlink != 0 }

// ReadLink is [fs.ReadLink] that also reads links as a zip stores them: as a
// file with a link's mode, whose content is the target.
func ReadLink(fsys fs.FS, name string) (string, error) {
	target, linkErr := fs.ReadLink(fsys, name)
	if linkErr == nil {
		return target, nil
	}
	info, err := fs.Lstat(fsys, name)
	if err != nil {
		return "", err
	}
	if !IsLink(info) {
		return "", syscall.EINVAL
	}
	// Stat sees a link only where the filesystem does not follow it.
	if info, err := fs.Stat(fsys, name); err != nil || !IsLink(info) {
		return "", linkErr
	}
	return readStoredTarget(fsys, name)
}

func readStoredTarget(fsys fs.FS, name string) (string, error) {
	stored, err := fsys.Open(name)
	if err != nil {
		return "", err
	}
	defer func() { _ = stored.Close() }()
	target, err := io.ReadAll(io.LimitReader(stored, maxTarget+1))
	if err != nil {
		return "", err
	}
	if len(target) > maxTarget {
		return "", syscall.ENAMETOOLONG
	}
	return string(target), nil
}
