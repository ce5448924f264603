package fscache

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"io/fs"
	"unique"

	"github.com/cjs/cjs/internal/fault"
	"github.com/cjs/cjs/internal/files"
)

// Source is a file's content, as stored and as text. It is immutable.
type Source struct {
	Raw, Text string
	Digest    [sha256.Size]byte // of Text

	interned unique.Handle[string] // so that Registries that read the same text hold it once
}

// NewSource returns the Source of a text that no file holds.
func NewSource(text string) *Source {
	return &Source{Raw: text, Text: text, Digest: sha256.Sum256([]byte(text))}
}

// Source returns a file's content, and keeps it.
func (c *Cache) Source(ctx context.Context, filename string) (*Source, error) {
	return c.sources.Do(ctx, filename, func() (*Source, int64, error) {
		content, err := c.Read(filename)
		if err != nil {
			return nil, 0, err
		}
		return content, int64(len(filename) + len(content.Raw)), nil
	})
}

// Read reads a file afresh, and keeps nothing.
func (c *Config) Read(filename string) (*Source, error) {
	var content Source
	err := c.Files.Read(filename, c.FileSize, func(raw, text []byte) {
		content.interned = unique.Make(string(raw))
		content.Raw, content.Digest = content.interned.Value(), sha256.Sum256(text)
		if content.Text = content.Raw; !bytes.Equal(raw, text) {
			content.Text = string(text)
		}
	})
	switch {
	case errors.Is(err, files.ErrTooLarge):
		return nil, fault.Limit(filename, "its size in bytes is over", "FileSize", c.FileSize)
	case errors.Is(err, files.ErrNotRegular):
		return nil, fault.New(fault.Error, "ERR_NOT_REGULAR_FILE", "Cannot load %s: it is not a regular file", filename).
			Hinting("Folders, pipes and devices are never read. For links inside an archive, use mount.FS.")
	case err != nil && files.IsAbsent(err):
		failure := StorageFault(err)
		failure.Message = "ENOENT: no such file or directory, open '" + filename + "'"
		failure.Properties = []fault.Property{{Name: "syscall", Value: "open"}, {Name: "path", Value: filename}}
		return nil, failure
	case err != nil:
		return nil, StorageFault(err)
	}
	return &content, nil
}

// StorageFault describes a filesystem's error. A script cannot catch a hiccup,
// or a require in a try block would quietly settle for another module.
func StorageFault(err error) *fault.Fault {
	failure := &fault.Fault{Class: fault.Error, Message: err.Error(), Cause: err}
	switch {
	case files.IsAbsent(err):
		failure.Code = "ENOENT"
	case errors.Is(err, fs.ErrPermission):
		failure.Code = "EACCES"
	default:
		failure.Code, failure.Fatal = "EIO", true
	}
	return failure
}
