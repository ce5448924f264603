package files

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"reflect"

	"github.com/spf13/afero"

	"github.com/cjs/cjs/internal/iofs"
)

// HostFolder is a filesystem that shows one folder of the host's.
type HostFolder interface {
	// FromHostPath returns its own name for an absolute path of the host's, if that lies inside.
	FromHostPath(name string) (string, bool)
}

// Watched returns the paths here that show a file of the host's, named as a watcher names it.
// It returns none where the host's paths are the filesystem's own.
func (s *System) Watched(name string) []string {
	var names []string
	if absolute, err := filepath.Abs(name); err == nil {
		for _, own := range shownAs(s.given, absolute) {
			if own != absolute {
				names = append(names, own)
			}
		}
	}
	return names
}

func shownAs(fsys afero.Fs, hostPath string) (names []string) {
	in := func(field string) []string { return shownAs(wrapped(fsys, field), hostPath) }
	switch fsys := fsys.(type) {
	case afero.OsFs, *afero.OsFs:
		return []string{hostPath}
	case *joined:
		return fsys.shownAs(hostPath)
	case HostFolder:
		if name, ok := fsys.FromHostPath(hostPath); ok {
			return []string{name}
		}
	case *afero.ReadOnlyFs, *afero.RegexpFs:
		return in("source")
	case *afero.CopyOnWriteFs, *afero.CacheOnReadFs:
		return append(in("base"), in("layer")...)
	case *afero.BasePathFs:
		for _, below := range in("source") {
			if name, ok := BelowBase(fsys, below); ok {
				names = append(names, name)
			} else if base, err := fsys.RealPath("/"); err == nil && IsHost(wrapped(fsys, "source")) {
				names = append(names, shownBelow(base, hostPath)...)
			}
		}
	case afero.FromIOFS:
		return shownInTree(fsys.FS, hostPath)
	default:
		return shownInTree(iofs.Tree(fsys), hostPath)
	}
	return names
}

// shownInTree knows an os.DirFS, which is the name of its folder.
func shownInTree(tree fs.FS, hostPath string) []string {
	if reflect.TypeOf(tree) != reflect.TypeOf(os.DirFS("")) {
		return nil
	}
	return shownBelow(reflect.ValueOf(tree).String(), hostPath)
}

// shownBelow spells hostPath from a folder of the host's, which a link may lead to.
func shownBelow(dir, hostPath string) []string {
	given, _ := filepath.Abs(dir)
	real, _ := filepath.EvalSymlinks(given)
	for _, dir := range [...]string{given, real} {
		if inside, err := filepath.Rel(dir, hostPath); err == nil && filepath.IsLocal(inside) {
			return []string{path.Join("/", filepath.ToSlash(inside))}
		}
	}
	return nil
}
