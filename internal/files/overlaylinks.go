package files

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/afero"
)

// linkedOverlay is an overlay in which a link of either part leads to the files of both.
// Left to itself, each part would follow its links to its own files.
type linkedOverlay struct {
	overlay
	paths *System // for spelling only
}

func newLinkedOverlay(base, layer afero.Fs, rules PathRules) afero.Fs {
	_, inBase := base.(afero.LinkReader)
	if _, inLayer := layer.(afero.LinkReader); !inBase && !inLayer {
		return newOverlay(base, layer)
	}
	return linkedOverlay{newOverlay(base, layer), &System{rules: rules}}
}

// Whether a link in the last place of a path is followed.
const (
	follow   = true
	noFollow = false
)

// resolve returns name with its links followed.
func (o linkedOverlay) resolve(name string, followLast bool) (string, error) {
	spelled, links := o.paths.FromHost(name), 0
	real := "."
	if path.IsAbs(spelled) {
		real = "/"
	}
	for rest := elements(spelled); len(rest) > 0; {
		next := path.Join(real, rest[0])
		if rest = rest[1:]; len(rest) == 0 && !followLast {
			real = next
			break
		}
		target, err := o.targetOf(next)
		if IsAbsent(err) {
			real = path.Join(next, path.Join(rest...))
			break
		} else if err != nil {
			return "", err
		}
		if target == "" {
			real = next
			continue
		}
		if links++; links > maxLinks {
			return "", pathError("stat", name, syscall.ELOOP)
		}
		if path.IsAbs(target) {
			real = "/"
		}
		rest = append(elements(target), rest...)
	}
	if links == 0 {
		return name, nil
	}
	return o.paths.Native(real), nil
}

func elements(name string) []string {
	return strings.FieldsFunc(name, func(c rune) bool { return c == '/' })
}

// targetOf returns "" unless name is a link that stays in the overlay. One that leaves is for its part to follow or refuse.
func (o linkedOverlay) targetOf(name string) (string, error) {
	native, owner := o.paths.Native(name), o.layer
	info, _, err := lstatOn(owner, native)
	if IsAbsent(err) {
		owner = o.base
		info, _, err = lstatOn(owner, native)
	}
	if err != nil || info.Mode()&linkModes == 0 {
		return "", err
	}
	target, err := readlink(owner, native)
	if IsAbsent(err) || errors.Is(err, afero.ErrNoReadlink) {
		return "", nil
	} else if err != nil {
		return "", err
	}
	if target = o.paths.FromHost(target); !path.IsAbs(target) {
		if !filepath.IsLocal(strings.TrimLeft(path.Dir(name)+"/"+target, "/")) {
			return "", nil
		}
		return target, nil
	}
	// An absolute target may be in the host's terms. It is in the part's if the link and the target get one answer.
	_, byLink := owner.Stat(native)
	_, byTarget := owner.Stat(o.paths.Native(target))
	for _, err := range [...]error{byLink, byTarget} {
		if err != nil && !IsAbsent(err) {
			return "", err
		}
	}
	if byLink == nil && byTarget == nil || isMissing(byLink) && isMissing(byTarget) {
		return target, nil
	}
	return "", nil
}

func isMissing(err error) bool { return errors.Is(Portable(err), fs.ErrNotExist) }

// at applies an operation to what name leads to.
func (o linkedOverlay) at(name string, followLast bool, apply func(real string) error) error {
	real, err := o.resolve(name, followLast)
	if err != nil {
		return err
	}
	return apply(real)
}

func (o linkedOverlay) Stat(name string) (fs.FileInfo, error) {
	real, err := o.resolve(name, follow)
	if err != nil {
		return nil, err
	}
	return o.overlay.Stat(real)
}

func (o linkedOverlay) LstatIfPossible(name string) (fs.FileInfo, bool, error) {
	real, err := o.resolve(name, noFollow)
	if err != nil {
		return nil, false, err
	}
	return o.overlay.LstatIfPossible(real)
}

func (o linkedOverlay) ReadlinkIfPossible(name string) (string, error) {
	real, err := o.resolve(name, noFollow)
	if err != nil {
		return "", err
	}
	return o.overlay.ReadlinkIfPossible(real)
}

func (o linkedOverlay) Open(name string) (afero.File, error) {
	real, err := o.resolve(name, follow)
	if err != nil {
		return nil, err
	}
	return o.overlay.Open(real)
}

func (o linkedOverlay) OpenFile(name string, flag int, perm fs.FileMode) (afero.File, error) {
	real, err := o.resolve(name, flag&os.O_EXCL == 0)
	if err != nil {
		return nil, err
	}
	return o.overlay.OpenFile(real, flag, perm)
}

func (o linkedOverlay) Create(name string) (afero.File, error) {
	return o.OpenFile(name, os.O_RDWR|os.O_CREATE|os.O_TRUNC, 0o666)
}

func (o linkedOverlay) Chmod(name string, mode fs.FileMode) error {
	return o.at(name, follow, func(real string) error { return o.overlay.Chmod(real, mode) })
}

func (o linkedOverlay) Chown(name string, uid, gid int) error {
	return o.at(name, follow, func(real string) error { return o.overlay.Chown(real, uid, gid) })
}

func (o linkedOverlay) Chtimes(name string, accessed, modified time.Time) error {
	return o.at(name, follow, func(real string) error { return o.overlay.Chtimes(real, accessed, modified) })
}

func (o linkedOverlay) Mkdir(name string, perm fs.FileMode) error {
	return o.at(name, noFollow, func(real string) error { return o.overlay.Mkdir(real, perm) })
}

func (o linkedOverlay) MkdirAll(name string, perm fs.FileMode) error {
	return o.at(name, follow, func(real string) error { return o.overlay.MkdirAll(real, perm) })
}

func (o linkedOverlay) Remove(name string) error { return o.at(name, noFollow, o.overlay.Remove) }

func (o linkedOverlay) RemoveAll(name string) error { return o.at(name, noFollow, o.overlay.RemoveAll) }

func (o linkedOverlay) SymlinkIfPossible(target, name string) error {
	return o.at(name, noFollow, func(real string) error { return o.overlay.SymlinkIfPossible(target, real) })
}

func (o linkedOverlay) Rename(from, to string) error {
	return o.at(from, noFollow, func(from string) error {
		return o.at(to, noFollow, func(to string) error { return o.overlay.Rename(from, to) })
	})
}
