package mount

import (
	"io/fs"
	"path"
	"strings"
	"syscall"

	"github.com/cjs/cjs/internal/iofs"
)

// maxLinks is how many links one path may pass through, as on Linux.
const maxLinks = 40

// linkSource is all that following links needs to know of a tree. Its methods
// get [fs.FS] paths with no link before the last element. A target is
// slash-separated, and an absolute one starts at the top of the tree.
type linkSource interface {
	Lstat(name string) (fs.FileInfo, error)
	ReadLink(name string) (string, error)
}

// outsideError marks a path that leaves the tree. To callers it is a missing file.
type outsideError struct{}

func (outsideError) Error() string { return syscall.ENOENT.Error() }
func (outsideError) Unwrap() error { return syscall.ENOENT }

// follow returns name with every link replaced by its target. If the file is
// out of reach it returns the reason, along with the path where it would be.
func follow(tree linkSource, name string) (string, error) {
	reached, rest := ".", name
	for links := 0; rest != ""; {
		element, after, more := strings.Cut(rest, "/")
		next := path.Join(reached, element)
		if isOutside(next) {
			return "", outsideError{}
		}
		if element == "" || element == "." || element == ".." {
			reached, rest = next, after
			continue
		}
		info, err := tree.Lstat(next)
		switch {
		case err != nil:
			return stopAt(next, after, err)
		case !iofs.IsLink(info):
			if more && !info.IsDir() {
				return stopAt(next, after, syscall.ENOTDIR)
			}
			reached, rest = next, after
			continue
		case links == maxLinks:
			return stopAt(next, after, syscall.ELOOP)
		}
		links++
		target, err := tree.ReadLink(next)
		switch {
		case err != nil:
			return stopAt(next, after, err)
		case target == "":
			return stopAt(next, after, syscall.ENOENT)
		case path.IsAbs(target):
			reached = "."
		}
		rest = target + rest[len(element):]
	}
	return reached, nil
}

// followParent is follow for operations on a link itself.
func followParent(tree linkSource, name string) (string, error) {
	// The final slash demands a directory.
	parent, err := follow(tree, path.Dir(name)+"/")
	return path.Join(parent, path.Base(name)), err
}

// stopAt ends a walk early. A path that was on its way out of the tree counts as having left.
func stopAt(reached, rest string, cause error) (string, error) {
	name := path.Join(reached, rest)
	if isOutside(name) {
		return "", outsideError{}
	}
	return name, iofs.Cause(cause)
}

func isOutside(clean string) bool { return clean == ".." || strings.HasPrefix(clean, "../") }
