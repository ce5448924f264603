package files

import (
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/afero"
)

// joined is filesystems at mount points. It follows their links itself, so that
// a link leads to what its target names here, and never to a file outside the parts.
type joined struct {
	mounts []*mounted          // each before those that it lies in
	leads  map[string][]string // for a folder above a mount point, the names in it that lead to one
}

type mounted struct {
	*System
	point    string
	confined bool // no link leads out of it
}

// NewJoined is mount.Join.
func NewJoined(parts map[string]afero.Fs) afero.Fs {
	byPoint := map[string]afero.Fs{}
	for given, fsys := range parts {
		point := fromRoot(given)
		if fsys == nil {
			panic("mount.Join: the filesystem for " + point + " is nil")
		} else if byPoint[point] != nil {
			panic("mount.Join: two filesystems for " + point)
		}
		byPoint[point] = fsys
	}
	if byPoint["/"] == nil {
		byPoint["/"] = afero.NewReadOnlyFs(afero.NewMemMapFs())
	}
	j := &joined{leads: map[string][]string{}}
	for _, point := range slices.Backward(slices.Sorted(maps.Keys(byPoint))) {
		given := byPoint[point]
		j.mounts = append(j.mounts, &mounted{&System{Fs: mend(given), given: given, rules: rulesOf(given)}, point, confines(given)})
		for name := point; name != "/"; name = path.Dir(name) {
			if dir, base := path.Dir(name), path.Base(name); !slices.Contains(j.leads[dir], base) {
				j.leads[dir] = append(j.leads[dir], base)
			}
		}
	}
	return j
}

func confines(fsys afero.Fs) bool {
	switch fsys.(type) {
	case HostFolder, *afero.MemMapFs:
		return true
	case *afero.ReadOnlyFs:
		return confines(wrapped(fsys, "source"))
	}
	return false
}

func fromRoot(name string) string { return Join("/", filepath.ToSlash(name)) }

// place is a path, and the part that has it.
type place struct {
	*mounted
	path string
}

func (j *joined) placeOf(name string) place {
	return place{j.mounts[slices.IndexFunc(j.mounts, func(m *mounted) bool { return Within(name, m.point) })], name}
}

// inside is the path from the top of the part.
func (p place) inside() string {
	switch p.point {
	case "/":
		return p.path
	case p.path:
		return "/"
	}
	return p.path[len(p.point):]
}

func (p place) native() string { return p.Native(p.inside()) }

// isFixed reports whether a place is a mount point or lies above one, which makes it a folder for good.
func (j *joined) isFixed(p place) bool { return p.path == p.point || j.leads[p.path] != nil }

// locate follows the links in name.
func (j *joined) locate(name string, followLast bool) (place, error) {
	at, links := j.placeOf("/"), 0
	for rest := elements(fromRoot(name)); len(rest) > 0; {
		if at.confined && j.leads[at.point] == nil && !slices.Contains(rest, "..") {
			return place{at.mounted, path.Join(at.path, strings.Join(rest, "/"))}, nil
		}
		next := j.placeOf(path.Join(at.path, rest[0]))
		if rest = rest[1:]; j.isFixed(at) && !j.isFixed(next) && at.hidesLink() {
			return place{}, syscall.ENOENT
		}
		if j.isFixed(next) || len(rest) == 0 && !followLast {
			at = next
			continue
		}
		info, _, err := lstatOn(next.Fs, next.native())
		// What is absent may be about to be made, or a folder that an archive does not list.
		if err != nil && (!IsAbsent(err) || slices.Contains(rest, "..")) {
			return place{}, err
		}
		if err != nil || info.Mode()&linkModes == 0 {
			at = next
			continue
		}
		target, err := next.target()
		if err != nil {
			return place{}, err
		}
		if links++; links > maxLinks {
			return place{}, syscall.ELOOP
		}
		if path.IsAbs(target) {
			at = j.placeOf("/")
		}
		rest = append(elements(target), rest...)
	}
	return at, nil
}

// hidesLink reports whether the part has a link at or above a folder that a mount point implies. The part would follow that.
func (p place) hidesLink() bool {
	for ; p.path != p.point; p.path = path.Dir(p.path) {
		if info, _, err := lstatOn(p.Fs, p.native()); err == nil && info.Mode()&linkModes != 0 {
			return true
		}
	}
	return false
}

// target reads a link in the terms of the whole. One that leaves its part leads nowhere.
func (p place) target() (string, error) {
	target, err := readlink(p.Fs, p.native())
	if err != nil {
		return "", err
	}
	if target = p.FromHost(target); !path.IsAbs(target) {
		if p.climbsOut(target) {
			return "", syscall.ENOENT
		}
		return target, nil
	}
	// An absolute target may be in the host's terms. It is in the part's if the link and the target give one file.
	byLink, linkErr := p.Fs.Stat(p.native())
	byTarget, targetErr := p.Fs.Stat(p.Native(target))
	for _, err := range [...]error{linkErr, targetErr} {
		if err != nil && (!IsAbsent(err) || IsUnreachable(err)) {
			return "", err
		}
	}
	if (linkErr == nil) != (targetErr == nil) || linkErr == nil && !looksSame(byLink, byTarget) {
		return "", syscall.ENOENT
	}
	return path.Join(p.point, path.Clean(target)), nil
}

// climbsOut takes the relative target of a link at p.
func (p place) climbsOut(target string) bool {
	fromTop := path.Join(".", path.Dir(p.inside())[1:], target)
	return fromTop == ".." || strings.HasPrefix(fromTop, "../")
}

// looksSame stands in for os.SameFile, which knows only the host's own FileInfo.
func looksSame(a, b fs.FileInfo) bool {
	return a.Mode() == b.Mode() && a.Size() == b.Size() && a.ModTime().Equal(b.ModTime())
}

// shownAs is the paths at which the parts show a file of the host's.
func (j *joined) shownAs(hostPath string) (names []string) {
	for _, m := range j.mounts {
		for _, name := range shownAs(m.given, hostPath) {
			names = append(names, path.Join(m.point, m.FromHost(name)))
		}
	}
	return names
}
