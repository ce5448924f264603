package files

import (
	"path/filepath"

	"github.com/spf13/afero"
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
			}
		}
	}
	return names
}
