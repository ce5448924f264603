package mount

import (
	"io/fs"

	"github.com/spf13/afero"

	"github.com/cjs/cjs/internal/iofs"
)

// FS returns a read-only filesystem over fsys, such as an [embed.FS] or an
// [archive/zip.Reader]. It is also an [afero.Lstater] and an [afero.LinkReader].
// Writes fail with an error that is both [syscall.EROFS] and [fs.ErrPermission].
//
// Links, those stored in a zip included, are followed inside the tree: an absolute
// target starts at its top, and one that climbs out of it does not exist.
// So are the links in the table of a "cjs pack" output, wherever that is in the tree.
// Of two entries with one name in a zip, the later counts.
// None of this confines an [os.DirFS], whose files can change meanwhile; use [Dir].
//
// Embed with "//go:embed all:dir", or files whose names start with "_" or "." are left out.
func FS(fsys fs.FS) afero.Fs {
	return iofs.New(followingFS{&packedLinks{tree: storedLinks{asExtracted(fsys)}}, fsys})
}

// storedLinks shows the links that a tree holds in its own format.
type storedLinks struct{ fs.FS }

func (s storedLinks) Lstat(name string) (fs.FileInfo, error) { return fs.Lstat(s.FS, name) }
func (s storedLinks) ReadLink(name string) (string, error)   { return iofs.ReadLink(s.FS, name) }

// followingFS follows the links of a tree that need only report them.
type followingFS struct {
	tree  fs.ReadLinkFS
	given fs.FS
}

// Unwrap lets Invalidate take the host's paths for an [os.DirFS].
func (f followingFS) Unwrap() fs.FS { return f.given }

func (f followingFS) Open(name string) (fs.File, error) {
	resolved, err := follow(f.tree, name)
	if err != nil {
		return nil, err
	}
	return f.tree.Open(resolved)
}

func (f followingFS) Stat(name string) (fs.FileInfo, error) {
	resolved, err := follow(f.tree, name)
	if err != nil {
		return nil, err
	}
	return f.tree.Lstat(resolved)
}

func (f followingFS) Lstat(name string) (fs.FileInfo, error) {
	resolved, err := followParent(f.tree, name)
	if err != nil {
		return nil, err
	}
	return f.tree.Lstat(resolved)
}

func (f followingFS) ReadLink(name string) (string, error) {
	resolved, err := followParent(f.tree, name)
	if err != nil {
		return "", err
	}
	return f.tree.ReadLink(resolved)
}
