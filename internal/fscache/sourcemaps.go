package fscache

import (
	"context"
	"path"

	"github.com/cjs/cjs/internal/fault"
	"github.com/cjs/cjs/internal/memo"
	"github.com/cjs/cjs/internal/sourcemaps"
)

// The engine never sees a source map: it would read one from the host's disk. Positions are
// mapped here, when an error reaches Go or a script has asked for mapped stacks. Whatever goes
// wrong costs the mapping and nothing else.

// knownMap is a file's source map.
type knownMap struct {
	parsed   *sourcemaps.Map
	filename string // "" if it is inline
}

// Original returns where a place in a loaded file came from, or else place itself.
func (c *Cache) Original(place fault.Place, content *Source) fault.Place {
	reference := sourcemaps.Reference(content.Text)
	if reference == "" {
		return place
	}
	key := mapKey{place.File, content}
	known, _ := c.maps.Do(context.Background(), key, func() (knownMap, int64, error) {
		known, dir := knownMap{}, path.Dir(place.File)
		text, inline := sourcemaps.Inline(reference)
		if !inline {
			known.filename = sourcemaps.Locate(dir, reference)
			text, dir = c.readQuietly(known.filename), path.Dir(known.filename)
		}
		if known.parsed = sourcemaps.Parse(text, dir); known.parsed == nil {
			return known, memo.DoNotKeep, nil
		}
		return known, int64(4*len(text) + len(content.Raw)), nil
	})
	if known.parsed != nil {
		if origin, ok := known.parsed.Origin(content.Text, place.Offset, c.readQuietly); ok {
			return origin
		}
	}
	return place
}

type mapKey struct {
	filename string
	content  *Source
}

// readQuietly returns "" if the file cannot be read.
func (c *Cache) readQuietly(filename string) string {
	if filename == "" {
		return ""
	}
	defer func() { _ = recover() }() // a filesystem's panic must not replace the error being explained
	if content, err := c.Read(filename); err == nil {
		return content.Text
	}
	return ""
}
