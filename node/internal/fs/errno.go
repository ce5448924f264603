package fs

import (
	"errors"
	"io/fs"
	"syscall"

	"github.com/spf13/afero"

	"github.com/cjs/cjs/internal/files"
)

// errno is the name of a POSIX error. Nothing else of a backend's error reaches
// scripts, since its text may hold the host's paths.
type errno string

func (e errno) Error() string { return string(e) }

const (
	errBadDescriptor errno = "EBADF"
	errBusy          errno = "EBUSY"
	errDenied        errno = "EACCES"
	errExists        errno = "EEXIST"
	errInvalid       errno = "EINVAL"
	errIsDir         errno = "EISDIR"
	errLoop          errno = "ELOOP"
	errMissing       errno = "ENOENT"
	errNotDir        errno = "ENOTDIR"
	errNotEmpty      errno = "ENOTEMPTY"
	errReadOnly      errno = "EROFS"
	errTooLarge      errno = "EFBIG"
	errTooMany       errno = "EMFILE"
	errUnseekable    errno = "ESPIPE"
	errUnsupported   errno = "ENOSYS"
)

func errnoOf(err error) errno {
	if own, ok := errors.AsType[errno](err); ok {
		return own
	}
	err = files.Portable(err)
	// The precise causes come first: ENOTEMPTY is also an fs.ErrExist.
	for _, known := range [...]struct {
		cause error
		name  errno
	}{
		{syscall.ENOTDIR, errNotDir},
		{syscall.EISDIR, errIsDir},
		{syscall.ENOTEMPTY, errNotEmpty},
		{syscall.ELOOP, errLoop},
		{syscall.EROFS, errReadOnly},
		{syscall.EINVAL, errInvalid},
		{syscall.EBADF, errBadDescriptor},
		{syscall.EBUSY, errBusy},
		{syscall.EFBIG, errTooLarge},
		{syscall.EMFILE, errTooMany},
		{syscall.ESPIPE, errUnseekable},
		{syscall.EAGAIN, "EAGAIN"},
		{syscall.ENAMETOOLONG, "ENAMETOOLONG"},
		{syscall.ENOSPC, "ENOSPC"},
		{syscall.ENXIO, "ENXIO"},
		{syscall.EPERM, "EPERM"},
		{syscall.EPIPE, "EPIPE"},
		{syscall.EXDEV, "EXDEV"},
		{fs.ErrExist, errExists},
		{fs.ErrPermission, errDenied},
		{fs.ErrInvalid, errInvalid},
		{errors.ErrUnsupported, errUnsupported},
		{afero.ErrNoSymlink, errUnsupported},
	} {
		if errors.Is(err, known.cause) {
			return known.name
		}
	}
	if files.IsAbsent(err) {
		return errMissing
	}
	return "EIO"
}
