package faultstest

import (
	"io"
	"io/fs"
	"os"
	"sync"
	"syscall"
	"time"

	"github.com/spf13/afero"
)

type fault string

const (
	failure    fault = "an error"
	earlyEnd   fault = "an early EOF"
	brokenEnd  fault = "an unexpected EOF"
	shortRead  fault = "a short read"
	shortWrite fault = "a short write"
)

// injector has one fault strike the nth call that is open to it.
type injector struct {
	mu        sync.Mutex
	fault     fault
	remaining int
	struck    string // the call
}

func (i *injector) arm(fault fault, nth int) {
	i.mu.Lock()
	defer i.mu.Unlock()
	i.fault, i.remaining, i.struck = fault, nth, ""
}

// disarm returns the call that was struck, or "".
func (i *injector) disarm() string {
	i.mu.Lock()
	defer i.mu.Unlock()
	i.fault = ""
	return i.struck
}

func (i *injector) strikes(fault fault, op, name string) bool {
	i.mu.Lock()
	defer i.mu.Unlock()
	if i.fault != fault {
		return false
	}
	if i.remaining--; i.remaining == 0 {
		i.struck = op + " " + name
	}
	return i.remaining == 0
}

func attempt[T any](i *injector, op, name string, call func() (T, error)) (result T, err error) {
	if i.strikes(failure, op, name) {
		return result, &fs.PathError{Op: op, Path: name, Err: syscall.EIO}
	}
	return call()
}

func (i *injector) do(op, name string, call func() error) error {
	_, err := attempt(i, op, name, func() (struct{}, error) { return struct{}{}, call() })
	return err
}

type faultyFs struct {
	afero.Fs
	*injector
}

func (f faultyFs) Open(name string) (afero.File, error) { return f.OpenFile(name, os.O_RDONLY, 0) }

func (f faultyFs) Create(name string) (afero.File, error) {
	return f.OpenFile(name, os.O_RDWR|os.O_CREATE|os.O_TRUNC, 0o666)
}

func (f faultyFs) OpenFile(name string, flag int, perm fs.FileMode) (afero.File, error) {
	file, err := attempt(f.injector, "open", name, func() (afero.File, error) { return f.Fs.OpenFile(name, flag, perm) })
	if err != nil {
		return nil, err
	}
	return &faultyFile{File: file, injector: f.injector, name: name, writes: flag != os.O_RDONLY}, nil
}

func (f faultyFs) Stat(name string) (fs.FileInfo, error) {
	return attempt(f.injector, "stat", name, func() (fs.FileInfo, error) { return f.Fs.Stat(name) })
}

func (f faultyFs) LstatIfPossible(name string) (info fs.FileInfo, real bool, err error) {
	info, err = attempt(f.injector, "lstat", name, func() (fs.FileInfo, error) {
		lstater, ok := f.Fs.(afero.Lstater)
		if !ok {
			return f.Fs.Stat(name)
		}
		info, real, err = lstater.LstatIfPossible(name)
		return info, err
	})
	return info, real, err
}

func (f faultyFs) ReadlinkIfPossible(name string) (string, error) {
	reader, ok := f.Fs.(afero.LinkReader)
	if !ok {
		return "", afero.ErrNoReadlink
	}
	return attempt(f.injector, "readlink", name, func() (string, error) { return reader.ReadlinkIfPossible(name) })
}

func (f faultyFs) Mkdir(name string, perm fs.FileMode) error {
	return f.do("mkdir", name, func() error { return f.Fs.Mkdir(name, perm) })
}

func (f faultyFs) MkdirAll(name string, perm fs.FileMode) error {
	return f.do("mkdir", name, func() error { return f.Fs.MkdirAll(name, perm) })
}

func (f faultyFs) Remove(name string) error {
	return f.do("remove", name, func() error { return f.Fs.Remove(name) })
}

func (f faultyFs) Rename(from, to string) error {
	return f.do("rename", from, func() error { return f.Fs.Rename(from, to) })
}

func (f faultyFs) Chmod(name string, mode fs.FileMode) error {
	return f.do("chmod", name, func() error { return f.Fs.Chmod(name, mode) })
}

func (f faultyFs) Chtimes(name string, accessed, modified time.Time) error {
	return f.do("chtimes", name, func() error { return f.Fs.Chtimes(name, accessed, modified) })
}

type faultyFile struct {
	afero.File
	*injector
	name   string
	writes bool
	end    error // of every read after the file was cut
}

func (f *faultyFile) read(p []byte, read func([]byte) (int, error)) (int, error) {
	switch {
	case f.end != nil:
		return 0, f.end
	case f.strikes(earlyEnd, "read", f.name):
		f.end = io.EOF
	case f.strikes(brokenEnd, "read", f.name):
		f.end = io.ErrUnexpectedEOF
	case !f.strikes(shortRead, "read", f.name):
		return attempt(f.injector, "read", f.name, func() (int, error) { return read(p) })
	}
	// That much of a module here is a program too, with another value.
	return read(p[:min(len(p)/2+1, len("module.exports = 10"))])
}

func (f *faultyFile) Read(p []byte) (int, error) { return f.read(p, f.File.Read) }

func (f *faultyFile) ReadAt(p []byte, offset int64) (int, error) {
	return f.read(p, func(p []byte) (int, error) { return f.File.ReadAt(p, offset) })
}

func (f *faultyFile) write(p []byte, write func([]byte) (int, error)) (int, error) {
	if f.strikes(shortWrite, "write", f.name) {
		p = p[:len(p)/2]
	}
	return attempt(f.injector, "write", f.name, func() (int, error) { return write(p) })
}

func (f *faultyFile) Write(p []byte) (int, error) { return f.write(p, f.File.Write) }

func (f *faultyFile) WriteAt(p []byte, offset int64) (int, error) {
	return f.write(p, func(p []byte) (int, error) { return f.File.WriteAt(p, offset) })
}

func (f *faultyFile) Seek(offset int64, whence int) (int64, error) {
	return attempt(f.injector, "seek", f.name, func() (int64, error) { return f.File.Seek(offset, whence) })
}

func (f *faultyFile) Stat() (fs.FileInfo, error) {
	return attempt(f.injector, "fstat", f.name, f.File.Stat)
}

func (f *faultyFile) Readdir(count int) ([]fs.FileInfo, error) {
	return attempt(f.injector, "readdir", f.name, func() ([]fs.FileInfo, error) { return f.File.Readdir(count) })
}

func (f *faultyFile) Readdirnames(count int) ([]string, error) {
	return attempt(f.injector, "readdir", f.name, func() ([]string, error) { return f.File.Readdirnames(count) })
}

func (f *faultyFile) Truncate(size int64) error {
	return f.do("truncate", f.name, func() error { return f.File.Truncate(size) })
}

// Close loses what was written if it fails, as on a backend that stores a file only then.
func (f *faultyFile) Close() error {
	err := f.do("close", f.name, func() error { return nil })
	if err != nil && f.writes {
		_ = f.File.Truncate(0)
	}
	if closeErr := f.File.Close(); err == nil {
		return closeErr
	}
	return err
}
