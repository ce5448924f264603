package files

import (
	"errors"
	"path"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/spf13/afero"
)

const maxLinks = 255

// RealPath returns name with every link in it followed, and the links that it passed.
// A link that leaves the filesystem, as BasePathFs allows, has no other name here and is kept.
func (s *System) RealPath(name string) (real string, links []string, err error) {
	real = "/"
	for rest := strings.Split(name, "/"); len(rest) > 0; {
		element := rest[0]
		rest = rest[1:]
		next := path.Join(real, element)
		if element == "" || element == "." || element == ".." {
			real = next
			continue
		}
		target, err := s.linkTarget(next)
		if err != nil {
			return "", nil, err
		}
		if target == "" {
			real = next
			continue
		}
		if links = append(links, next); len(links) > maxLinks {
			return "", nil, pathError("realpath", name, syscall.ELOOP)
		}
		if path.IsAbs(target) {
			real = "/"
		}
		rest = append(strings.Split(target, "/"), rest...)
	}
	return real, links, nil
}

// linkTarget returns "" unless name is a link whose target can be named in this filesystem.
func (s *System) linkTarget(name string) (string, error) {
	reader, ok := s.Fs.(afero.LinkReader)
	if !ok {
		return "", nil
	}
	info, real, err := s.lstat(name)
	if err != nil && !IsAbsent(err) {
		return "", pathError("lstat", name, err)
	}
	if err != nil || !real || info.Mode()&linkModes == 0 {
		return "", nil
	}
	target, err := reader.ReadlinkIfPossible(s.Native(name))
	if IsAbsent(err) || errors.Is(err, afero.ErrNoReadlink) {
		return "", nil
	} else if err != nil {
		return "", pathError("readlink", name, err)
	}
	return s.nameInside(name, target)
}

// nameInside translates what Readlink said, which behind a BasePathFs is in the host's terms.
func (s *System) nameInside(link, target string) (string, error) {
	based, isBased := s.Fs.(*afero.BasePathFs)
	if isBased && filepath.IsAbs(target) {
		if inside, ok := BelowBase(based, target); ok {
			return inside, nil
		}
		return "", nil
	}
	target = s.FromHost(target)
	if IsHost(s.Fs) || !path.IsAbs(target) && !strings.Contains(target, "..") {
		return target, nil
	}
	spelled := target
	if !path.IsAbs(target) {
		spelled = path.Dir(link) + "/" + target
		if isBased && !filepath.IsLocal(strings.TrimLeft(spelled, "/")) {
			return "", nil
		}
	}
	// A wrapper may hide a BasePathFs, so see that the target is there under this name.
	if kind, _, err := s.Stat(spelled); kind == Absent {
		return "", err
	}
	return target, nil
}
