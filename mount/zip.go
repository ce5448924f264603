package mount

import (
	"archive/zip"
	"io/fs"
	"path"
	"strings"
)

// asExtracted gives a zip the entries that extracting it would leave. Go's own view takes
// `dir\` for a file, and fails to list a folder in which a name comes twice.
func asExtracted(fsys fs.FS) fs.FS {
	var stored []*zip.File
	switch archive := fsys.(type) {
	case *zip.Reader:
		stored = archive.File
	case *zip.ReadCloser:
		stored = archive.File
	default:
		return fsys
	}
	latest, parents := map[string]*zip.File{}, map[string]bool{}
	for _, file := range stored {
		slashed := strings.ReplaceAll(file.Name, `\`, "/")
		name, entry := path.Join("/", slashed)[1:], *file
		if entry.Name = name; strings.HasSuffix(slashed, "/") || file.Mode().IsDir() {
			entry.Name += "/"
		}
		latest[name] = &entry
		for dir := path.Dir(name); !parents[dir]; dir = path.Dir(dir) {
			parents[dir] = true
		}
	}
	extracted := &zip.Reader{}
	for name, entry := range latest {
		// Some tools store a folder as an empty file.
		if parents[name] && entry.UncompressedSize64 == 0 {
			entry.Name = name + "/"
		}
		if name != "" {
			extracted.File = append(extracted.File, entry)
		}
	}
	return extracted
}
