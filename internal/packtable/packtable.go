// Package packtable is the format of the table that "cjs pack" writes and mount reads.
// Users store it, so every format that was released must stay readable.
package packtable

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"

	"github.com/cjs/cjs/internal/files"
)

// Name is the table's file, at the top of a pack.
const Name = "cjs-pack.json"

// Format is the version that this release writes.
const Format = 1

// Table holds what go:embed cannot. Paths are slash-separated, and relative to the table's folder.
type Table struct {
	Format int `json:"format"`
	// Links maps each link to its target, which is relative to the link's folder.
	Links map[string]string `json:"links,omitempty"`
	// Folders are those that hold no file or link.
	Folders []string `json:"folders,omitempty"`
	// Listing is a digest of the files' names, by which pack knows a folder to be all its own.
	Listing string `json:"listing"`
	// Digests are those of the files' contents, by which pack notices an edit. A pack need not have them.
	Digests map[string]string `json:"digests,omitempty"`
}

// Read returns the table in the folder dir of fsys, or nil if there is none.
func Read(fsys fs.FS, dir string) (*Table, error) {
	name := path.Join(dir, Name)
	// Opening a pipe would wait.
	info, err := fs.Stat(fsys, name)
	if files.IsAbsent(err) || err == nil && !files.IsRegular(info) {
		return nil, nil
	}
	content, err := fs.ReadFile(fsys, name)
	if err != nil {
		return nil, err
	}
	table, err := parse(files.Text(content))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return table, nil
}

func parse(text []byte) (*Table, error) {
	// A later format may give the other fields other shapes, so its number is the better complaint.
	var table Table
	err := json.Unmarshal(text, &table)
	switch {
	case table.Format > Format:
		return nil, fmt.Errorf("its format is %d, and this release of cjs reads up to %d: upgrade cjs, or pack again", table.Format, Format)
	case err != nil:
		return nil, fmt.Errorf("the table is damaged: %w", err)
	case table.Format < 1:
		return nil, fmt.Errorf("the table is damaged: its format is %d", table.Format)
	}
	for _, name := range slices.AppendSeq(slices.Clone(table.Folders), maps.Keys(table.Links)) {
		target, isLink := table.Links[name]
		if !fs.ValidPath(name) || name == "." || isLink && (target == "" || path.IsAbs(target) || !fs.ValidPath(path.Join(path.Dir(name), target))) {
			return nil, fmt.Errorf("the table is damaged: %q does not stay inside the pack", name)
		}
	}
	return &table, nil
}
