package files

import (
	"io/fs"
	"path"
	"path/filepath"
	"reflect"
	"regexp"
	"time"

	"github.com/spf13/afero"

	"github.com/cjs/cjs/internal/iofs"
)

// restack builds afero's wrappers again over mended parts. Each hides what it wraps, and with that its links and its faults.
// A wrapper whose fields are not the expected ones is left as it is.
func restack(fsys afero.Fs) afero.Fs {
	switch wrapper := fsys.(type) {
	case *afero.MemMapFs:
		return &memory{MemMapFs: wrapper}
	case afero.FromIOFS:
		return iofs.New(wrapper.FS)
	case *afero.FromIOFS:
		return iofs.New(wrapper.FS)
	case *afero.ReadOnlyFs:
		if source := part(wrapper, "source"); source != nil {
			return afero.NewReadOnlyFs(source)
		}
	case *afero.BasePathFs:
		base, ok := private[string](wrapper, "path")
		if source := part(wrapper, "source"); ok && source != nil {
			return afero.NewBasePathFs(source, base)
		}
	case *afero.RegexpFs:
		filter, ok := private[*regexp.Regexp](wrapper, "re")
		if source := part(wrapper, "source"); ok && source != nil {
			return withLinks{afero.NewRegexpFs(source, filter), source}
		}
	case *afero.CopyOnWriteFs:
		if base, layer := part(wrapper, "base"), part(wrapper, "layer"); base != nil && layer != nil {
			return newLinkedOverlay(base, layer, rulesOf(wrapper))
		}
	case *afero.CacheOnReadFs:
		cacheTime, ok := private[time.Duration](wrapper, "cacheTime")
		if base, layer := part(wrapper, "base"), part(wrapper, "layer"); ok && base != nil && layer != nil {
			return withLinks{newCached(base, layer, cacheTime), base}
		}
	}
	// By name, so that programs without tarfs do not link it.
	if fsys != nil && reflect.TypeOf(fsys).String() == "*tarfs.Fs" {
		return hardLinks{fsys}
	}
	return fsys
}

// part returns a filesystem that a wrapper holds, mended, or nil.
func part(wrapper afero.Fs, field string) afero.Fs { return mend(wrapped(wrapper, field)) }

// mend is restack for a filesystem that another one holds.
func mend(fsys afero.Fs) afero.Fs {
	inner := restack(fsys)
	if based, ok := inner.(*afero.BasePathFs); ok {
		return wrappedBase{based}
	}
	return inner
}

// wrapped returns a filesystem that a wrapper holds, or nil.
func wrapped(wrapper afero.Fs, field string) afero.Fs {
	inner, _ := private[afero.Fs](wrapper, field)
	return inner
}

// private reads a field that afero has no accessor for, if this release has it.
func private[T any](wrapper afero.Fs, name string) (value T, ok bool) {
	field := reflect.ValueOf(wrapper).Elem().FieldByName(name)
	if !field.IsValid() || field.Type() != reflect.TypeFor[T]() {
		return value, false
	}
	return *(*T)(field.Addr().UnsafePointer()), true
}

// wrappedBase is a BasePathFs that reads and makes links in its own terms, as nothing above it can.
type wrappedBase struct{ *afero.BasePathFs }

// SymlinkIfPossible takes a relative target from the link's folder, where BasePathFs takes it from its base.
func (b wrappedBase) SymlinkIfPossible(target, name string) error {
	return b.BasePathFs.SymlinkIfPossible(Join(path.Dir(filepath.ToSlash(name)), filepath.ToSlash(target)), name)
}

func (b wrappedBase) ReadlinkIfPossible(name string) (string, error) {
	target, err := b.BasePathFs.ReadlinkIfPossible(name)
	if err == nil && filepath.IsAbs(target) {
		if inside, ok := BelowBase(b.BasePathFs, target); ok {
			return inside, nil
		}
	}
	return target, err
}

// BelowBase spells as a path of based one of the filesystem below it.
func BelowBase(based *afero.BasePathFs, name string) (string, bool) {
	base, err := based.RealPath("/")
	if err == nil {
		base, err = filepath.Abs(base)
	}
	inside, relErr := filepath.Rel(base, name)
	return path.Join("/", filepath.ToSlash(inside)), err == nil && relErr == nil && filepath.IsLocal(inside)
}

// withLinks shows the links of source through a wrapper that follows them and does not tell.
type withLinks struct {
	afero.Fs
	source afero.Fs
}

func (w withLinks) LstatIfPossible(name string) (fs.FileInfo, bool, error) {
	var real bool
	if lstater, ok := w.source.(afero.Lstater); ok {
		link, knows, err := lstater.LstatIfPossible(name)
		if err != nil && !IsAbsent(err) {
			return nil, knows, err
		}
		if real = knows; err == nil && link.Mode()&linkModes != 0 {
			_, err = w.Stat(name) // the wrapper may filter it out
			return link, real, err
		}
	}
	info, err := w.Stat(name)
	return info, real, err
}

func (w withLinks) ReadlinkIfPossible(name string) (string, error) { return readlink(w.source, name) }

func readlink(fsys afero.Fs, name string) (string, error) {
	if reader, ok := fsys.(afero.LinkReader); ok {
		return reader.ReadlinkIfPossible(name)
	}
	return "", &fs.PathError{Op: "readlink", Path: name, Err: afero.ErrNoReadlink}
}

// holds reports whether fsys has an entry of that name, be it a dangling link.
func holds(fsys afero.Fs, name string) (bool, error) {
	_, _, err := lstatOn(fsys, name)
	if IsAbsent(err) {
		return false, nil
	}
	return err == nil, err
}

func lstatOn(fsys afero.Fs, name string) (info fs.FileInfo, real bool, err error) {
	if lstater, ok := fsys.(afero.Lstater); ok {
		return lstater.LstatIfPossible(name)
	}
	info, err = fsys.Stat(name)
	return info, false, err
}
