package iofs

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
)

// PathError restates err as a failure of op on name, without the paths that
// the layers below used. It passes nil and [io.EOF] through.
func PathError(op, name string, err error) error {
	if err == nil || err == io.EOF { //nolint:errorlint // Readers compare with io.EOF itself.
		return err
	}
	return &fs.PathError{Op: op, Path: name, Err: Cause(err)}
}

// Cause strips from err the wrappers that name paths.
func Cause(err error) error {
	if wrapper, ok := errors.AsType[*fs.PathError](err); ok {
		return Cause(wrapper.Err)
	}
	if wrapper, ok := errors.AsType[*os.LinkError](err); ok {
		return Cause(wrapper.Err)
	}
	return err
}

// Named returns info under the last element of the path that was asked for,
// which differs from its own name at the root and behind a link.
func Named(info fs.FileInfo, asked string) fs.FileInfo {
	name := path.Base(path.Join("/", asked))
	if name == info.Name() {
		return info
	}
	return renamed{info, name}
}

type renamed struct {
	fs.FileInfo
	name string
}

func (r renamed) Name() string { return r.name }
