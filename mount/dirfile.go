package mount

import (
	"errors"
	"io/fs"
	"os"
	"path"

	"github.com/cjs/cjs/internal/iofs"
)

// dirFile is an open file of a [DirFs]. It embeds nothing, because an
// [os.File] puts its host path in its name and in every error.
type dirFile struct {
	dir    *dirFs
	name   string
	file   *os.File
	listed []fs.FileInfo // by a pack's table, and not read yet
}

func (f *dirFile) Name() string { return f.name }
func (f *dirFile) Close() error { return iofs.PathError("close", f.name, f.file.Close()) }
func (f *dirFile) Sync() error  { return iofs.PathError("sync", f.name, f.file.Sync()) }

func (f *dirFile) Truncate(size int64) error {
	return iofs.PathError("truncate", f.name, f.file.Truncate(size))
}

func (f *dirFile) Stat() (fs.FileInfo, error) {
	info, err := f.file.Stat()
	if err != nil {
		return nil, iofs.PathError("stat", f.name, err)
	}
	return iofs.Named(info, f.name), nil
}

func (f *dirFile) Read(p []byte) (int, error) {
	n, err := f.file.Read(p)
	return n, iofs.PathError("read", f.name, err)
}

func (f *dirFile) ReadAt(p []byte, offset int64) (int, error) {
	n, err := f.file.ReadAt(p, offset)
	return n, iofs.PathError("read", f.name, err)
}

func (f *dirFile) Seek(offset int64, whence int) (int64, error) {
	position, err := f.file.Seek(offset, whence)
	return position, iofs.PathError("seek", f.name, err)
}

func (f *dirFile) Write(p []byte) (int, error) {
	n, err := f.file.Write(p)
	return n, iofs.PathError("write", f.name, err)
}

func (f *dirFile) WriteAt(p []byte, offset int64) (int, error) {
	n, err := f.file.WriteAt(p, offset)
	return n, iofs.PathError("write", f.name, err)
}

func (f *dirFile) WriteString(s string) (int, error) { return f.Write([]byte(s)) }

func (f *dirFile) Readdir(count int) ([]fs.FileInfo, error) {
	listed, _ := nextPage(&f.listed, count)
	if count > 0 && len(listed) > 0 {
		return listed, nil
	}
	stored, err := f.readStored(count)
	return append(listed, stored...), err
}

// readStored leaves out links that lead out of the folder.
func (f *dirFile) readStored(count int) ([]fs.FileInfo, error) {
	for {
		page, err := f.file.Readdir(count)
		visible := page[:0]
		for _, info := range page {
			if iofs.IsLink(info) {
				var linkErr error
				info, _, linkErr = f.dir.LstatIfPossible(path.Join(f.name, info.Name()))
				if errors.Is(linkErr, fs.ErrNotExist) {
					continue
				}
				if linkErr != nil {
					return visible, linkErr
				}
			}
			visible = append(visible, info)
		}
		// A page may be empty only when it comes with an error.
		if len(visible) > 0 || count <= 0 || err != nil {
			return visible, iofs.PathError("readdir", f.name, err)
		}
	}
}

func (f *dirFile) Readdirnames(count int) ([]string, error) {
	infos, err := f.Readdir(count)
	names := make([]string, len(infos))
	for i, info := range infos {
		names[i] = info.Name()
	}
	return names, err
}
