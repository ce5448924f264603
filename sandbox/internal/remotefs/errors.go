package remotefs

import (
	"errors"
	"io"
	"io/fs"
	"syscall"

	"github.com/spf13/afero"

	"github.com/cjs/cjs/internal/files"
	"github.com/cjs/cjs/internal/iofs"
)

// kinds are the errors that callers test for.
var kinds = [...]error{
	fs.ErrNotExist, fs.ErrExist, fs.ErrPermission, fs.ErrInvalid, fs.ErrClosed, errors.ErrUnsupported,
	afero.ErrNoReadlink, afero.ErrNoSymlink, io.ErrShortWrite, io.ErrUnexpectedEOF,
}

// A failure is an error without the paths that the parent's filesystem put in it.
type failure struct {
	Text  text
	Errno uint64
	Kinds uint16 // a bit for each of kinds
}

func failureOf(err error) *failure {
	if err == nil {
		return nil
	}
	err = files.Portable(err)
	f := &failure{Text: text(iofs.Cause(err).Error())}
	if errno, ok := errors.AsType[syscall.Errno](err); ok {
		f.Errno = uint64(errno)
	}
	for i, kind := range kinds {
		if errors.Is(err, kind) {
			f.Kinds |= 1 << i
		}
	}
	return f
}

func (f *failure) Error() string { return string(f.Text) }

func (f *failure) Unwrap() (causes []error) {
	if f.Errno != 0 {
		causes = append(causes, syscall.Errno(f.Errno))
	}
	for i, kind := range kinds {
		if f.Kinds&(1<<i) != 0 {
			causes = append(causes, kind)
		}
	}
	return causes
}

// plain returns the very error that f was made of if it can, since [os.IsNotExist] and its like do not unwrap.
func (f *failure) plain() error {
	for _, cause := range f.Unwrap() {
		if cause.Error() == f.Error() {
			return cause
		}
	}
	return f
}
