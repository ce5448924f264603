package pack

import (
	"archive/zip"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"

	"github.com/spf13/afero"

	"github.com/cjs/cjs/internal/files"
	"github.com/cjs/cjs/internal/packtable"
)

// CheckReplaceable fails unless out is absent, an empty folder, or an earlier pack as it was written.
// sources is the working directory.
func CheckReplaceable(out string, sources afero.Fs) error {
	info, err := os.Stat(out)
	var tree fs.FS
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return err
	case info.IsDir() && !IsZip(out):
		tree = os.DirFS(out)
	case files.IsRegular(info) && IsZip(out):
		if archive, err := zip.OpenReader(out); err == nil {
			defer func() { _ = archive.Close() }()
			tree = archive
		}
	}
	foreign := fmt.Errorf("%s exists and was not made by cjs pack: remove it, or choose another output", out)
	if tree == nil {
		return foreign
	}
	if entries, err := fs.ReadDir(tree, "."); err != nil || len(entries) == 0 {
		return err
	}
	table, err := packtable.Read(tree, ".")
	if table == nil {
		return errors.Join(foreign, err)
	}
	var names []string
	err = fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && name != packtable.Name {
			names = append(names, name)
		}
		return err
	})
	if err != nil {
		return err
	}
	if slices.Sort(names); listing(names) != table.Listing {
		return fmt.Errorf("files were added to %s or removed from it since cjs pack made it: remove it, or choose another output", out)
	}
	if table.Digests == nil {
		return checkAgainstSources(out, tree, names, afero.NewIOFS(sources))
	}
	return checkDigests(out, tree, names, table)
}

func checkDigests(out string, tree fs.FS, names []string, table *packtable.Table) error {
	edited := func(name string) error {
		return fmt.Errorf("%q in %s was edited since cjs pack made it: save the change and remove the output, or choose another", name, out)
	}
	if tableDigest(table) != table.Digests[packtable.Name] {
		return edited(packtable.Name)
	}
	for _, name := range names {
		digest, err := fileDigest(tree, name)
		if err != nil {
			return err
		}
		// JSON cannot hold a name that is not UTF-8, and stores it as this conversion does.
		if digest != table.Digests[string([]rune(name))] {
			return edited(name)
		}
	}
	return nil
}

// checkAgainstSources is for a pack that has no digests. A file is safe to replace if
// it still has the date that pack gives it in a zip, or if its source is the same.
func checkAgainstSources(out string, tree fs.FS, names []string, sources fs.FS) error {
	for _, name := range names {
		if info, err := fs.Stat(tree, name); err == nil && IsZip(out) && info.ModTime().Equal(zipDate()) {
			continue
		}
		packed, err := fileDigest(tree, name)
		if err != nil {
			return err
		}
		if source, _ := fileDigest(sources, name); source == "" || source != packed {
			return fmt.Errorf("%q in %s differs from its source, and the pack is too old to tell which was edited: remove the output, or choose another", name, out)
		}
	}
	return nil
}

// fileDigest is "" for what pack never writes, such as a link or a pipe.
func fileDigest(tree fs.FS, name string) (string, error) {
	if info, err := fs.Lstat(tree, name); err != nil || !files.IsRegular(info) {
		return "", err
	}
	file, err := tree.Open(name)
	if err != nil {
		return "", err
	}
	hash := sha256.New()
	_, err = io.Copy(hash, file)
	return shortDigest(hash.Sum(nil)), errors.Join(err, file.Close())
}

// tableDigest covers the fields that only the table holds.
func tableDigest(table *packtable.Table) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q %q", table.Links, table.Folders))
	return shortDigest(sum[:])
}

// shortDigest is long enough to notice an edit, and keeps the table small.
func shortDigest(sum []byte) string { return hex.EncodeToString(sum[:8]) }
