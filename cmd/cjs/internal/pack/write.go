package pack

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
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

// Totals is the size of some files.
type Totals struct {
	Files int
	Bytes int64
}

// IsZip reports whether out names an archive and not a folder.
func IsZip(out string) bool { return strings.EqualFold(filepath.Ext(out), ".zip") }

// Write puts the pack at out, whole or not at all, and returns its size before any compression.
func (c *Contents) Write(ctx context.Context, out string, progress func(name string)) (totals Totals, err error) {
	// Beside the output, so that renaming is one step.
	stage, err := newStage(filepath.Dir(out))
	if err != nil {
		return totals, err
	}
	defer func() { err = errors.Join(err, stage.remove()) }()

	staged, write := filepath.Join(stage.dir, stagedName), c.writeFolder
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
		err = CheckReplaceable(out, c.from)
	}
	if err == nil {
		err = replace(out, staged, filepath.Join(stage.dir, asideName))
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

// each visits the files, and then the table, which has the digests of what was read from them.
func (c *Contents) each(visit func(name string, content io.Reader) error) error {
	table := c.table
	table.Digests = map[string]string{}
	for _, name := range c.Files {
		file, err := c.open(name)
		if err != nil {
			return err
		}
		hash := sha256.New()
		if err := errors.Join(visit(name, io.TeeReader(file, hash)), file.Close()); err != nil {
			return err
		}
		table.Digests[name] = shortDigest(hash.Sum(nil))
	}
	table.Digests[packtable.Name] = tableDigest(&table)
	text, err := json.MarshalIndent(table, "", "  ")
	if err != nil {
		return err
	}
	return visit(packtable.Name, bytes.NewReader(append(text, '\n')))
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
		header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: zipDate()}
		header.SetMode(0o644)
		entry, err := archive.CreateHeader(header)
		if err != nil {
			return 0, err
		}
		return io.Copy(entry, content)
	})
	return errors.Join(err, archive.Close(), file.Sync(), file.Close())
}

// zipDate is the earliest that the format has, so that the bytes never depend on the day.
func zipDate() time.Time { return time.Date(1980, 1, 1, 0, 0, 0, 0, time.UTC) }
