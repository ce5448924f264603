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
func restack(fsys afero.Fs) afero.Fs {
	switch wrapper := fsys.(type) {
	case afero.FromIOFS:
		return iofs.New(wrapper.FS)
	case *afero.FromIOFS:
		return iofs.New(wrapper.FS)
	case *afero.ReadOnlyFs:
		return afero.NewReadOnlyFs(part(wrapper, "source"))
	case *afero.BasePathFs:
		return afero.NewBasePathFs(part(wrapper, "source"), private[string](wrapper, "path"))
	case *afero.RegexpFs:
		source := part(wrapper, "source")
		return withLinks{afero.NewRegexpFs(source, private[*regexp.Regexp](wrapper, "re")), source}
	case *afero.CopyOnWriteFs:
		return newOverlay(part(wrapper, "base"), part(wrapper, "layer"))
	case *afero.CacheOnReadFs:
		base := part(wrapper, "base")
		return withLinks{newCached(base, part(wrapper, "layer"), private[time.Duration](wrapper, "cacheTime")), base}
	}
	// By name, so that programs without tarfs do not link it.
	if fsys != nil && reflect.TypeOf(fsys).String() == "*tarfs.Fs" {
		return hardLinks{fsys}
	}
	return fsys
}

// part returns a filesystem that a wrapper holds, mended.
func part(wrapper afero.Fs, field string) afero.Fs {
	inner := restack(private[afero.Fs](wrapper, field))
	if based, ok := inner.(*afero.BasePathFs); ok {
		return wrappedBase{based}
	}
	return inner
}

// private reads a field that afero has no accessor for. It panics if a release of afero has no such field.
func private[T any](wrapper afero.Fs, name string) T {
	field := reflect.ValueOf(wrapper).Elem().FieldByName(name)
	return *reflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Interface().(*T)
}

// wrappedBase is a BasePathFs that reads absolute links in its own terms, as nothing above it can.
type wrappedBase struct{ *afero.BasePathFs }

func (b wrappedBase) ReadlinkIfPossible(name string) (string, error) {
	target, err := b.BasePathFs.ReadlinkIfPossible(name)
	if err == nil && filepath.IsAbs(target) {
		if inside, ok := belowBase(b.BasePathFs, target); ok {
			return inside, nil
		}
	}
	return target, err
}

// belowBase spells as a path of based one of the filesystem below it.
func belowBase(based *afero.BasePathFs, name string) (string, bool) {
	base, err := filepath.Abs(private[string](based, "path"))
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
