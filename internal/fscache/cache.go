// Package fscache remembers what a filesystem said: real paths, package.json files, resolutions and sources.
//
// Each entry lists the paths that it rests on, and holds until Forget names one of them. Not kept: a
// resolution that failed or met a denial, whatever it learned on the way, and a file that failed to load.
package fscache

import (
	"github.com/cjs/cjs/internal/files"
	"github.com/cjs/cjs/internal/manifest"
	"github.com/cjs/cjs/internal/memo"
)

// Config is the filesystem and how to read it.
type Config struct {
	Files     *files.System
	FileSize  int64
	JSONDepth int
	// Trace is told each step of a Search. It may be nil.
	Trace func(request Request, path, detail string)
}

// A Cache is safe for concurrent use.
type Cache struct {
	Config
	realDirs    *memo.Table[string, *realDir]
	manifests   *memo.Table[string, knownManifest] // by folder
	scopes      *memo.Table[string, *Scope]        // by folder
	resolutions *memo.Table[Request, *Resolution]
	sources     *memo.Table[string, *Source]
	maps        *memo.Table[mapKey, knownMap]
	index       Index
}

// New returns an empty Cache that draws on budget.
func New(config Config, budget *memo.Budget) *Cache {
	return &Cache{
		Config:      config,
		realDirs:    memo.NewTable[string, *realDir](budget),
		manifests:   memo.NewTable[string, knownManifest](budget),
		scopes:      memo.NewTable[string, *Scope](budget),
		resolutions: memo.NewTable[Request, *Resolution](budget),
		sources:     memo.NewTable[string, *Source](budget),
		maps:        memo.NewTable[mapKey, knownMap](budget),
	}
}

// realDir is a folder's real path. Its probes are its name and then the links on the way.
type realDir struct {
	path   string
	probes []probe
}

// knownManifest's probes are its name, the links on the way and its real name.
type knownManifest struct {
	*manifest.Manifest
	probes []probe
}

// Scope is the package that a folder belongs to.
type Scope struct {
	Dir      string
	Manifest *manifest.Manifest // nil outside any package
	probes   []probe
}

// Forget drops what rests on the changed paths.
func (c *Cache) Forget(changed Changes) {
	if c.index.Excludes(changed, c.listPaths, c.realDirs, c.manifests, c.scopes, c.resolutions, c.sources, c.maps) {
		return
	}
	// It works upwards, so that nothing is learned again from an entry that is about to go.
	c.realDirs.DeleteFunc(func(_ string, dir *realDir) bool { return changed.touch(dir.probes) })
	c.manifests.DeleteFunc(func(_ string, m knownManifest) bool { return changed.touch(m.probes) })
	c.scopes.DeleteFunc(func(_ string, s *Scope) bool { return changed.AffectScope(s) })
	c.resolutions.DeleteFunc(func(_ Request, found *Resolution) bool { return changed.Affect(found) })
	c.sources.DeleteFunc(func(filename string, _ *Source) bool { return changed.Cover(filename) })
	c.maps.DeleteFunc(func(key mapKey, known knownMap) bool {
		return changed.Cover(key.filename) || changed.Cover(known.filename)
	})
}

// listPaths names every path that Forget looks at.
func (c *Cache) listPaths(paths Paths) {
	c.realDirs.Each(func(_ string, dir *realDir) { paths.addProbes(dir.probes) })
	c.manifests.Each(func(_ string, m knownManifest) { paths.addProbes(m.probes) })
	c.scopes.Each(func(_ string, s *Scope) { paths.addProbes(s.probes) })
	c.resolutions.Each(func(_ Request, found *Resolution) {
		paths.Add(found.Filename)
		if paths.addProbes(found.probes); found.scope != nil {
			paths.addProbes(found.scope.probes)
		}
	})
	c.sources.Each(func(filename string, _ *Source) { paths.Add(filename) })
	c.maps.Each(func(key mapKey, known knownMap) {
		paths.Add(key.filename)
		paths.Add(known.filename)
	})
}

// ForgetSource drops one file's content.
func (c *Cache) ForgetSource(filename string) { c.sources.Delete(filename) }

// ForgetScope drops which package a folder belongs to, and what that says.
func (c *Cache) ForgetScope(dir string) {
	if known, ok := c.scopes.Get(dir); ok && known.Manifest != nil {
		c.manifests.Delete(known.Manifest.Dir())
	}
	c.scopes.Delete(dir)
}
