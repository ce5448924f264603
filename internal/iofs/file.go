package iofs

import (
	"bytes"
	"io"
	"io/fs"
	"sync"
	"syscall"

	"github.com/spf13/afero"
)

type randomAccess interface {
	io.ReadSeeker
	io.ReaderAt
}

// file adds to an [fs.File] what [afero.File] has beyond it.
type file struct {
	fsys   fs.FS
	name   string
	source fs.File

	mu       sync.Mutex // io.ReaderAt allows parallel calls
	closed   bool
	streamed int64        // bytes read from source before random was needed
	random   randomAccess // nil until the first Seek or ReadAt
}

// File presents one open file as a read-only [afero.File].
func File(name string, source interface {
	fs.File
	randomAccess
}) afero.File {
	return &file{name: name, source: source}
}

func (f *file) Name() string { return f.name }

func (f *file) Stat() (fs.FileInfo, error) {
	return guarded(f, "stat", func() (fs.FileInfo, error) {
		info, err := f.source.Stat()
		if err != nil {
			return nil, err
		}
		return Named(info, f.name), nil
	})
}

func (f *file) Read(p []byte) (int, error) {
	return guarded(f, "read", func() (int, error) {
		if f.random != nil {
			return f.random.Read(p)
		}
		n, err := f.source.Read(p)
		f.streamed += int64(n)
		return n, f.explain(err)
	})
}

func (f *file) ReadAt(p []byte, offset int64) (int, error) {
	return guarded(f, "read", func() (int, error) {
		if err := f.needRandomAccess(); err != nil {
			return 0, err
		}
		return f.random.ReadAt(p, offset)
	})
}

func (f *file) Seek(offset int64, whence int) (int64, error) {
	return guarded(f, "seek", func() (int64, error) {
		if err := f.needRandomAccess(); err != nil {
			return 0, err
		}
		return f.random.Seek(offset, whence)
	})
}

// needRandomAccess buffers a file that only streams, as those in a zip do.
func (f *file) needRandomAccess() error {
	if f.random != nil {
		return nil
	}
	if random, ok := f.source.(randomAccess); ok {
		f.random = random
		return nil
	}
	content, err := fs.ReadFile(f.fsys, Relative(f.name))
	if err != nil {
		return f.explain(err)
	}
	f.random = bytes.NewReader(content)
	_, err = f.random.Seek(f.streamed, io.SeekStart)
	return err
}

// explain gives one error for reading a directory; each fs.FS has its own.
func (f *file) explain(err error) error {
	if err == nil || err == io.EOF { //nolint:errorlint // Readers return io.EOF itself.
		return err
	}
	if info, statErr := f.source.Stat(); statErr == nil && info.IsDir() {
		return syscall.EISDIR
	}
	return err
}

func (f *file) Readdir(count int) ([]fs.FileInfo, error) {
	entries, err := f.entries(count)
	infos := make([]fs.FileInfo, 0, len(entries))
	for _, entry := range entries {
		info, err := entry.Info()
		if err != nil {
			return infos, PathError("readdir", f.name, err)
		}
		infos = append(infos, info)
	}
	return infos, err
}

func (f *file) Readdirnames(count int) ([]string, error) {
	entries, err := f.entries(count)
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = entry.Name()
	}
	return names, err
}

func (f *file) entries(count int) ([]fs.DirEntry, error) {
	return guarded(f, "readdir", func() ([]fs.DirEntry, error) {
		dir, ok := f.source.(fs.ReadDirFile)
		if !ok {
			return nil, syscall.ENOTDIR
		}
		return dir.ReadDir(count)
	})
}

func (f *file) Close() error {
	_, err := guarded(f, "close", func() (struct{}, error) {
		f.closed, f.random = true, nil
		return struct{}{}, f.source.Close()
	})
	return err
}

func (f *file) Sync() error                        { return nil }
func (f *file) Truncate(int64) error               { return refuse("truncate", f.name) }
func (f *file) Write([]byte) (int, error)          { return 0, refuse("write", f.name) }
func (f *file) WriteAt([]byte, int64) (int, error) { return 0, refuse("write", f.name) }
func (f *file) WriteString(string) (int, error)    { return 0, refuse("write", f.name) }

// guarded runs do on an open file, under its lock, and names the file in any error.
func guarded[T any](f *file, op string, do func() (T, error)) (T, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.closed {
		var zero T
		return zero, PathError(op, f.name, fs.ErrClosed)
	}
	result, err := do()
	return result, PathError(op, f.name, err)
}
