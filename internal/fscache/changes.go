package fscache

import (
	"slices"

	"github.com/cjs/cjs/internal/files"
)

// probe is a path that an entry rests on.
type probe struct {
	path    string
	missing bool // then a new file anywhere below it counts too
}

// Changes are files or folders that are not what they were.
type Changes []string

// Cover reports whether name is one of them, or lies below one.
func (c Changes) Cover(name string) bool {
	return slices.ContainsFunc(c, func(changed string) bool { return changed == "/" || files.Within(name, changed) })
}

// Affect reports whether a request might now resolve otherwise.
func (c Changes) Affect(found *Resolution) bool {
	return !found.Builtin && c.Cover(found.Filename) || c.touch(found.probes) || c.AffectScope(found.scope)
}

// AffectScope reports whether a folder's package might now be another, or say something else. scope may be nil.
func (c Changes) AffectScope(scope *Scope) bool { return scope != nil && c.touch(scope.probes) }

func (c Changes) touch(probes []probe) bool {
	return slices.ContainsFunc(probes, func(p probe) bool {
		return c.Cover(p.path) || p.missing && slices.ContainsFunc(c, func(changed string) bool { return files.Within(changed, p.path) })
	})
}
