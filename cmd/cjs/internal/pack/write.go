package pack

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/cjs/cjs/internal/packtable"
)

// stagePrefix starts the name of a pack that is being written, or whose writer was killed.
const stagePrefix = ".cjs-pack-"

// Totals is the size of some files.
type Totals struct {
	Files int
	Bytes int64
}

// IsZip reports whether out names an archive and not a folder.
func IsZip(out string) bool { return strings.EqualFold(filepath.Ext(out), ".zip") }

// CheckReplaceable fails unless out is absent, an empty folder, or an earlier pack with no file added.
func CheckReplaceable(out string) error {
	info, err := os.Stat(out)
	var tree fs.FS
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return err
	case info.IsDir() && !IsZip(out):
		tree = os.DirFS(out)
	case info.Mode().IsRegular() && IsZip(out):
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
	if slices.Sort(names); err == nil && listing(names) != table.Listing {
		return fmt.Errorf("files were added to %s or removed from it since cjs pack made it: remove it, or choose another output", out)
	}
	return err
}

// Write puts the pack at out, whole or not at all, and returns its size before any compression.
func (c *Contents) Write(ctx context.Context, out string, progress func(name string)) (totals Totals, err error) {
	// Beside the output, so that renaming is one step.
	stage, err := os.MkdirTemp(filepath.Dir(out), stagePrefix)
	if err != nil {
		return totals, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(stage)) }()

	staged, write := filepath.Join(stage, "new"), c.writeFolder
	if IsZip(out) {
		write = c.writeZip
	}
	err = write(staged, func(store storeFunc) error {
		return c.each(func(name string, content io.Reader) error {
			progress(name)
			written, err := store(name, content)
			totals.Files, totals.Bytes = totals.Files+1, totals.Bytes+written
			return cmp.Or(err, ctx.Err())
		})
	})
	if err == nil {
		err = CheckReplaceable(out)
	}
	if err == nil {
		err = replace(out, staged, filepath.Join(stage, "old"))
	}
	return totals, err
}

// replace moves a folder aside first, since no system renames over one.
func replace(out, staged, aside string) error {
	if IsZip(out) {
		return os.Rename(staged, out)
	}
	movedErr := os.Rename(out, aside)
	if movedErr != nil && !errors.Is(movedErr, fs.ErrNotExist) {
		return movedErr
	}
	err := os.Rename(staged, out)
	if err != nil && movedErr == nil {
		return errors.Join(err, os.Rename(aside, out))
	}
	return err
}

// each visits the table and then the files.
func (c *Contents) each(visit func(name string, content io.Reader) error) error {
	table, err := json.MarshalIndent(c.table, "", "  ")
	if err == nil {
		err = visit(packtable.Name, bytes.NewReader(append(table, '\n')))
	}
	for _, name := range c.Files {
		if err != nil {
			break
		}
		var file io.ReadCloser
		if file, err = c.from.Open("/" + name); err == nil {
			err = errors.Join(visit(name, file), file.Close())
		}
	}
	return err
}

type storeFunc func(name string, content io.Reader) (written int64, err error)

func (c *Contents) writeFolder(dir string, fill func(storeFunc) error) error {
	folders := slices.Clone(c.table.Folders)
	for _, name := range slices.AppendSeq(append(slices.Clone(c.Files), packtable.Name), maps.Keys(c.table.Links)) {
		folders = append(folders, path.Dir(name))
	}
	for _, folder := range folders {
		if err := os.MkdirAll(filepath.Join(dir, folder), 0o755); err != nil {
			return err
		}
	}
	return fill(func(name string, content io.Reader) (int64, error) {
		file, err := os.OpenFile(filepath.Join(dir, name), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
		if err != nil {
			return 0, err
		}
		written, err := io.Copy(file, content)
		return written, errors.Join(err, file.Close())
	})
}

func (c *Contents) writeZip(filename string, fill func(storeFunc) error) error {
	file, err := os.Create(filename)
	if err != nil {
		return err
	}
	archive := zip.NewWriter(file)
	err = fill(func(name string, content io.Reader) (int64, error) {
		if strings.Contains(name, `\`) || !fs.ValidPath(name) {
			return 0, fmt.Errorf("a zip archive cannot hold the name %q: pack to a folder", name)
		}
		// The earliest date that the format has, so that the bytes never depend on the day.
		header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Date(1980, 1, 1, 0, 0, 0, 0, time.UTC)}
		header.SetMode(0o644)
		entry, err := archive.CreateHeader(header)
		if err != nil {
			return 0, err
		}
		return io.Copy(entry, content)
	})
	return errors.Join(err, archive.Close(), file.Sync(), file.Close())
}
