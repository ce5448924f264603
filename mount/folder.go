package mount

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"syscall"

	"github.com/cjs/cjs/internal/iofs"
)

// folder adds to [os.Root] the links that it refuses although they stay inside:
// absolute ones, and long chains. It only rewrites paths. Every access still
// goes through the Root, so a link swapped meanwhile cannot lead out.
type folder struct {
	root      *os.Root
	hostPaths []string // the real path, then the path as given; absolute links use either
	refusal   error    // what root says of a path that escapes
	packed    table
}

func openFolder(name string) (*folder, error) {
	given, err := filepath.Abs(name)
	if err != nil {
		return nil, err
	}
	// Opening would wait on a pipe.
	if info, err := os.Stat(name); err == nil && !info.IsDir() {
		return nil, iofs.PathError("open", name, syscall.ENOTDIR)
	}
	root, err := os.OpenRoot(name)
	if err != nil {
		return nil, err
	}
	resolved, err := filepath.EvalSymlinks(given)
	if err != nil {
		return nil, errors.Join(err, root.Close())
	}
	packed, err := readTable(root.FS(), ".")
	if err != nil {
		return nil, errors.Join(err, root.Close())
	}
	// Package os does not export this error.
	_, refusal := root.Lstat("..")
	return &folder{root: root, hostPaths: []string{resolved, given}, refusal: iofs.Cause(refusal), packed: packed}, nil
}

// attempt runs do on name and, if the Root balks at a link, again on the path that the link leads to.
func (f *folder) attempt(name string, resolve func(linkSource, string) (string, error), do func(string) error) error {
	err := do(name)
	mayBeListed := len(f.packed.entries) > 0 && errors.Is(err, fs.ErrNotExist)
	if !errors.Is(err, f.refusal) && !errors.Is(err, syscall.ELOOP) && !mayBeListed {
		return err
	}
	resolved, err := resolve(f, name)
	// A missing file is for do to judge: it may be about to create it.
	if err != nil && (errors.Is(err, outsideError{}) || !errors.Is(err, fs.ErrNotExist)) {
		return err
	}
	return do(resolved)
}

func (f *folder) Lstat(name string) (fs.FileInfo, error) {
	info, err := f.root.Lstat(name)
	if entry, listed := f.packed.entries[name]; listed && errors.Is(err, fs.ErrNotExist) {
		return entry, nil
	}
	return info, err
}

// onlyListed returns a folder of the pack's that the disk lacks, since git keeps none that holds no file.
func (f *folder) onlyListed(name string, diskErr error) fs.FileInfo {
	if len(f.packed.entries) == 0 || !errors.Is(diskErr, fs.ErrNotExist) {
		return nil
	}
	name, err := follow(f, name)
	if entry, listed := f.packed.entries[name]; listed && err == nil {
		return entry
	}
	return nil
}

// listedIn returns the entries that only the pack's table has for a folder.
func (f *folder) listedIn(dir string) []fs.FileInfo {
	if len(f.packed.entries) == 0 {
		return nil
	}
	dir, _ = follow(f, dir)
	return slices.DeleteFunc(slices.Clone(f.packed.children[dir]), func(child fs.FileInfo) bool {
		_, err := f.root.Lstat(path.Join(dir, child.Name()))
		return err == nil
	})
}

// ReadLink respells an absolute target as a path from the top of the folder.
func (f *folder) ReadLink(name string) (string, error) {
	target, err := f.root.Readlink(name)
	if entry, listed := f.packed.entries[name]; listed && errors.Is(err, fs.ErrNotExist) {
		return entry.readLink()
	}
	if err != nil {
		return "", err
	}
	if slashed := filepath.ToSlash(target); !path.IsAbs(slashed) && filepath.VolumeName(target) == "" {
		return slashed, nil
	}
	if inside, ok := f.fromHost(target); ok {
		return inside, nil
	}
	return "", outsideError{}
}

// fromHost respells an absolute path of the host's, if it lies in the folder.
func (f *folder) fromHost(name string) (string, bool) {
	for _, hostPath := range f.hostPaths {
		if inside, err := filepath.Rel(hostPath, name); err == nil && filepath.IsLocal(inside) {
			return path.Join("/", filepath.ToSlash(inside)), true
		}
	}
	return "", false
}

func (f *folder) leaves(name string) bool {
	_, err := follow(f, name)
	return errors.Is(err, outsideError{})
}

// visibleTarget reads a link unless it leads, at any remove, out of the folder.
func (f *folder) visibleTarget(name string) (string, error) {
	link, err := followParent(f, name)
	if err != nil {
		return "", err
	}
	if f.leaves(link) {
		return "", outsideError{}
	}
	return f.ReadLink(link)
}

func (f *folder) symlink(target, name string) error {
	link, err := followParent(f, name)
	if err != nil {
		return err
	}
	if path.IsAbs(target) {
		target = filepath.Join(f.hostPaths[0], filepath.FromSlash(iofs.Relative(target)))
		if inside, err := filepath.Rel(f.hostPaths[0], target); err != nil || !filepath.IsLocal(inside) {
			return syscall.EPERM // Windows reads backslashes and device names into it.
		}
	} else if filepath.VolumeName(target) != "" || f.leaves(path.Dir(link)+"/"+filepath.ToSlash(target)) {
		// Other programs on the host would follow it.
		return syscall.EPERM
	}
	return f.root.Symlink(target, link)
}

func (f *folder) rename(from, to string) error {
	if f.leaves(from) {
		return outsideError{}
	}
	from, err := followParent(f, from)
	if err != nil {
		return err
	}
	if to, err = followParent(f, to); err != nil {
		return err
	}
	return f.root.Rename(from, to)
}
