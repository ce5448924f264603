package remotefs

import (
	"io"
	"os"
	"syscall"

	"github.com/cjs/cjs/internal/files"
)

// MemMapFs lets an entry lose its folder, and ends the program when that entry is renamed. Package files mends one
// that it can see. For one inside a wrapper of the host's, the parent refuses what a disk would.

// checkRemovable refuses the root, and a folder that may have entries.
func (s *server) checkRemovable(name string) error {
	if name == "/" {
		return syscall.EBUSY
	}
	var found reply
	switch err := s.stat(name, false, &found); {
	case files.IsAbsent(err):
		return nil
	case err != nil:
		return err
	case found.Lstated || !found.Info.IsDir(): // a disk checks for itself, even a folder that cannot be read
		return nil
	}
	dir, err := s.system.OpenFile(name, os.O_RDONLY, 0)
	if err != nil {
		return err
	}
	defer func() { _ = dir.Close() }()
	switch names, err := dir.Readdirnames(1); {
	case len(names) > 0:
		return syscall.ENOTEMPTY
	case err != io.EOF: //nolint:errorlint // only a bare io.EOF is a clean end
		return err
	}
	return nil
}

func (s *server) rename(from, to string) error {
	if err := checkPath(from); err != nil {
		return err
	}
	if from != to {
		if files.Within(to, from) {
			return syscall.EINVAL
		} else if err := s.checkRemovable(to); err != nil {
			return err
		}
	}
	return s.system.Fs.Rename(s.system.Native(from), s.system.Native(to))
}
