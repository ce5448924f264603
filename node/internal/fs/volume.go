package fs

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/spf13/afero"

	"github.com/cjs/cjs/internal/files"
	"github.com/cjs/cjs/internal/realm"
)

// volume gives any afero backend the behaviour of a POSIX filesystem. It checks
// for itself what the lenient backends would let pass.
type volume struct {
	*files.System
	realm       *realm.Realm
	descriptors map[int]*descriptor
	pending     bool

	owned             map[int]*descriptor // those that close with their owners
	ownedAtCollection int
}

// entry is what a script's path leads to.
type entry struct {
	path    string      // absolute and clean
	info    fs.FileInfo // nil if there is nothing there, in a directory that exists
	dirOnly bool        // spelled with a trailing slash
}

func (e entry) isLink() bool { return e.info != nil && e.info.Mode()&fs.ModeSymlink != 0 }

// Whether a link in the last place of a path is followed.
const (
	follow   = true
	noFollow = false
)

// locate finds a path that need not exist, though its directory must.
func (v *volume) locate(name string, followLink bool) (entry, error) {
	absolute, err := v.absolute(name)
	if err != nil {
		return entry{}, err
	}
	found := entry{path: absolute, dirOnly: strings.HasSuffix(name, "/") || strings.HasSuffix(name, "/.")}
	info, err := v.info(absolute, followLink)
	switch {
	case err != nil && errnoOf(err) == errMissing:
		return found, v.checkDir(path.Dir(absolute))
	case err != nil:
		return found, err
	case found.dirOnly && !info.IsDir():
		return found, errNotDir
	}
	found.info = info
	return found, nil
}

// find is locate for a path that must exist.
func (v *volume) find(name string, followLink bool) (entry, error) {
	found, err := v.locate(name, followLink)
	if err == nil && found.info == nil {
		err = errMissing
	}
	v.noteRead(found)
	return found, err
}

// noteRead lets an invalidation of the path reach the scripts that may have kept the answer.
func (v *volume) noteRead(found entry) {
	if found.path != "" {
		v.realm.Host.Read(found.path, found.info == nil)
	}
}

// absolute takes ".." as the kernel does: from where the links before it lead.
func (v *volume) absolute(name string) (string, error) {
	if name == "" {
		return "", errMissing
	}
	if name = v.FromHost(name); !path.IsAbs(name) {
		name = v.realm.Cwd + "/" + name
	}
	for {
		before, after, climbs := strings.Cut(name+"/", "/../")
		if !climbs {
			return path.Clean(name), nil
		}
		before = path.Join("/", before)
		if err := v.checkDir(before); err != nil {
			return "", err
		}
		dir, _, err := v.RealPath(before)
		if err != nil {
			return "", err
		}
		name = path.Dir(dir) + "/" + after
	}
}

func (v *volume) info(absolute string, followLink bool) (fs.FileInfo, error) {
	if lstater, ok := v.Fs.(afero.Lstater); ok && !followLink {
		info, _, err := lstater.LstatIfPossible(v.Native(absolute))
		if err != nil {
			return nil, err
		}
		return v.MarkJunction(absolute, info)
	}
	return v.Fs.Stat(v.Native(absolute))
}

// checkDir tells ENOTDIR from ENOENT, which are the same to most backends.
func (v *volume) checkDir(dir string) error {
	info, err := v.info(dir, follow)
	switch {
	case err == nil && info.IsDir():
		return nil
	case err == nil:
		return errNotDir
	case errnoOf(err) == errMissing && dir != "/":
		if above := v.checkDir(path.Dir(dir)); above != nil {
			return above
		}
	}
	return err
}

// names lists a directory in order.
func (v *volume) names(dir entry) ([]string, error) {
	if !dir.info.IsDir() {
		return nil, errNotDir
	}
	v.realm.Host.Read(dir.path, true)
	file, err := v.Fs.Open(v.Native(dir.path))
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	names, err := file.Readdirnames(-1)
	slices.Sort(names)
	return names, err
}

// realPath fails for a path that leads nowhere.
func (v *volume) realPath(name string) (string, error) {
	found, err := v.find(name, follow)
	if err != nil {
		return "", err
	}
	resolved, _, err := v.RealPath(found.path)
	return resolved, err
}

// access judges by the permission bits, as afero has no call for it.
func (v *volume) access(name string, wanted fs.FileMode) error {
	const write = 2
	found, err := v.find(name, follow)
	if err != nil {
		return err
	}
	if wanted&write != 0 && !v.realm.Config.Writable {
		return errReadOnly
	}
	if wanted&^grantedBits(found.info) != 0 {
		return errDenied
	}
	return nil
}

// changed tells the Registry, also after a failure, which may have changed something.
func (v *volume) changed(paths ...string) { v.realm.Host.Wrote(paths...) }

// creationMode applies the usual umask where no kernel may be there to apply one.
func (v *volume) creationMode(mode fs.FileMode) fs.FileMode {
	if files.IsHost(v.Fs) {
		return mode
	}
	return mode &^ 0o022
}
