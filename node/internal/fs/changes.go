package fs

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/spf13/afero"

	"github.com/cjs/cjs/internal/files"
)

// alter applies a change to something that exists.
func (v *volume) alter(name string, followLink bool, apply func(entry) error) error {
	if !v.realm.Config.Writable {
		return errReadOnly
	}
	found, err := v.find(name, followLink)
	if err != nil {
		return err
	}
	defer v.changed(found.path)
	return apply(found)
}

// create applies a change to a name that must be free.
func (v *volume) create(name string, apply func(entry) error) error {
	found, err := v.locate(name, noFollow)
	switch {
	case found.info != nil:
		return errExists
	case !v.realm.Config.Writable:
		return errReadOnly
	case err != nil:
		return err
	}
	defer v.changed(found.path)
	return apply(found)
}

func (v *volume) mkdir(name string, mode fs.FileMode) error {
	if trimmed := strings.TrimRight(name, "/"); trimmed != "" {
		name = trimmed
	}
	return v.create(name, func(e entry) error { return v.Fs.Mkdir(v.Native(e.path), v.creationMode(mode)) })
}

func (v *volume) unlink(name string) error {
	return v.alter(name, noFollow, func(e entry) error {
		if e.info.IsDir() {
			return errIsDir
		}
		return v.Fs.Remove(v.Native(e.path))
	})
}

func (v *volume) rmdir(name string) error {
	return v.alter(name, noFollow, func(e entry) error {
		if path.Base(name) == "." {
			return errInvalid
		}
		return v.removeEmpty(e)
	})
}

func (v *volume) removeEmpty(dir entry) error {
	if dir.path == "/" {
		return errBusy
	}
	// A directory that cannot be read may still be removed.
	names, err := v.names(dir)
	if err != nil && errnoOf(err) != errDenied {
		return err
	}
	if len(names) > 0 {
		return errNotEmpty
	}
	return v.Fs.Remove(v.Native(dir.path))
}

func (v *volume) rename(from, to string) error {
	return v.alter(from, noFollow, func(source entry) error {
		target, err := v.locate(to, noFollow)
		switch {
		case err != nil:
			return err
		case source.path == target.path:
			return nil
		case target.dirOnly && !source.info.IsDir():
			return errNotDir
		case files.Within(target.path, source.path):
			return errInvalid
		}
		defer v.changed(target.path)
		if err := v.makeWay(source, target); err != nil {
			return err
		}
		if err := v.Fs.Rename(v.Native(source.path), v.Native(target.path)); err != nil {
			v.restore(target)
			return err
		}
		for _, open := range v.descriptors {
			if files.Within(open.path, source.path) {
				open.path = target.path + open.path[len(source.path):]
			}
		}
		return nil
	})
}

// makeWay removes an empty directory that source is to replace, which Go's Rename refuses to do.
func (v *volume) makeWay(source, target entry) error {
	switch {
	case target.info == nil || os.SameFile(source.info, target.info):
		return nil
	case source.info.IsDir():
		return v.removeEmpty(target)
	case target.info.IsDir():
		return errIsDir
	}
	return nil
}

// restore puts back the directory that makeWay removed for a rename that then failed, which is the error to report.
func (v *volume) restore(target entry) {
	if target.info == nil || !target.info.IsDir() {
		return
	}
	native, mode := v.Native(target.path), target.info.Mode()&^fs.ModeType
	if v.Fs.Mkdir(native, mode) == nil {
		_ = v.Fs.Chmod(native, mode)
		_ = v.Fs.Chtimes(native, target.info.ModTime(), target.info.ModTime())
	}
}

func (v *volume) symlink(target, name string) error {
	return v.create(name, func(e entry) error {
		linker, ok := v.Fs.(afero.Linker)
		if !ok {
			return errUnsupported
		}
		if _, based := v.Fs.(*afero.BasePathFs); based {
			target = files.Join(path.Dir(e.path), target) // it takes every target from its base
		}
		return linker.SymlinkIfPossible(v.Native(target), v.Native(e.path))
	})
}

func (v *volume) readlink(name string) (string, error) {
	found, err := v.find(name, noFollow)
	if err != nil {
		return "", err
	}
	reader, ok := v.Fs.(afero.LinkReader)
	if !ok || !found.isLink() {
		return "", errInvalid
	}
	target, err := reader.ReadlinkIfPossible(v.Native(found.path))
	based, ok := v.Fs.(*afero.BasePathFs)
	if err != nil || !ok || !filepath.IsAbs(target) {
		return v.FromHost(target), err
	}
	// BasePathFs answers in the host's terms.
	base, err := based.RealPath("/")
	if err != nil {
		return "", err
	}
	if inside, err := filepath.Rel(base, target); err == nil && filepath.IsLocal(inside) {
		return path.Join("/", filepath.ToSlash(inside)), nil
	}
	return "", errDenied
}

// link works on the host's own filesystem only, since afero has no hard links.
func (v *volume) link(existing, name string) error {
	return v.create(name, func(e entry) error {
		source, err := v.find(existing, noFollow)
		if err != nil {
			return err
		}
		if !files.IsHost(v.Fs) {
			return errUnsupported
		}
		return os.Link(v.Native(source.path), v.Native(e.path))
	})
}

// setAttribute changes a mode, an owner or times. afero cannot do so for a link itself, so only the host's links have them set.
func (v *volume) setAttribute(name string, followLink bool, set func(native string, isLink bool) error) error {
	return v.alter(name, followLink, func(e entry) error {
		if e.isLink() && !files.IsHost(v.Fs) {
			return errUnsupported
		}
		return set(v.Native(e.path), e.isLink())
	})
}
