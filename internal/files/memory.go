package files

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"syscall"

	"github.com/spf13/afero"
)

// memory keeps each entry of a MemMapFs in a folder. MemMapFs removes or replaces a folder that has entries,
// and ends the program when one of those is renamed.
type memory struct {
	*afero.MemMapFs
	changing sync.Mutex // held from the check of a change to its end
}

func (m *memory) Create(name string) (afero.File, error) {
	m.changing.Lock()
	defer m.changing.Unlock()
	return m.MemMapFs.Create(name)
}

func (m *memory) OpenFile(name string, flag int, mode fs.FileMode) (afero.File, error) {
	if flag&os.O_CREATE != 0 {
		m.changing.Lock()
		defer m.changing.Unlock()
	}
	return m.MemMapFs.OpenFile(name, flag, mode)
}

func (m *memory) Mkdir(name string, mode fs.FileMode) error {
	m.changing.Lock()
	defer m.changing.Unlock()
	return m.MemMapFs.Mkdir(name, mode)
}

func (m *memory) MkdirAll(name string, mode fs.FileMode) error {
	m.changing.Lock()
	defer m.changing.Unlock()
	return m.MemMapFs.MkdirAll(name, mode)
}

func (m *memory) RemoveAll(name string) error {
	m.changing.Lock()
	defer m.changing.Unlock()
	return m.MemMapFs.RemoveAll(name)
}

func (m *memory) Remove(name string) error {
	m.changing.Lock()
	defer m.changing.Unlock()
	if err := m.checkEmpty(name); err != nil {
		return pathError("remove", name, err)
	}
	return m.MemMapFs.Remove(name)
}

func (m *memory) Rename(from, to string) (err error) {
	m.changing.Lock()
	defer m.changing.Unlock()
	switch source, target := Join("/", filepath.ToSlash(from)), Join("/", filepath.ToSlash(to)); {
	case source == target:
	case Within(target, source):
		err = syscall.EINVAL
	default:
		err = m.checkEmpty(to)
	}
	if err != nil {
		return pathError("rename", from, err)
	}
	return m.MemMapFs.Rename(from, to)
}

// checkEmpty fails for a folder that has entries, even one that may not be read.
func (m *memory) checkEmpty(name string) error {
	info, err := m.Stat(name)
	if errors.Is(err, fs.ErrNotExist) || err == nil && !info.IsDir() {
		return nil
	} else if err != nil {
		return err
	}
	if mode := info.Mode(); mode&0o444 == 0 {
		if err := m.Chmod(name, mode|0o400); err != nil {
			return err
		}
		defer func() { _ = m.Chmod(name, mode) }()
	}
	dir, err := m.Open(name)
	if err != nil {
		return err
	}
	defer func() { _ = dir.Close() }()
	if names, err := dir.Readdirnames(1); len(names) > 0 {
		return syscall.ENOTEMPTY
	} else if !errors.Is(err, io.EOF) {
		return err
	}
	return nil
}
