package main

import (
	"archive/zip"
	"fmt"
	"io"
	"os"

	"github.com/spf13/afero"

	"github.com/cjs/cjs/mount"
)

// openRoot opens what --root names: a folder, or else a zip archive.
func openRoot(name string) (afero.Fs, io.Closer, error) {
	info, err := os.Stat(name)
	if err != nil {
		return nil, nil, fmt.Errorf("--root: %w", err)
	}
	if !info.Mode().IsRegular() {
		dir, err := mount.Dir(name)
		return dir, dir, err
	}
	archive, err := zip.OpenReader(name)
	if err != nil {
		return nil, nil, fmt.Errorf("--root %s is not a folder, and cannot be read as an archive: %w", name, err)
	}
	return mount.FS(archive), archive, nil
}
