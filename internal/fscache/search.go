package fscache

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"

	"github.com/cjs/cjs/internal/corenames"
	"github.com/cjs/cjs/internal/fault"
	"github.com/cjs/cjs/internal/files"
	"github.com/cjs/cjs/internal/manifest"
	"github.com/cjs/cjs/internal/memo"
)

// A Search is one resolution's view of the filesystem, and notes each path that it looks at.
// After a failure every path looks absent, so the algorithm's steps need not pass errors along.
type Search struct {
	Request
	Failure  error
	Suffix   string // for the Resolution
	Untraced bool   // no script or host asked for it

	ctx     context.Context
	cache   *Cache
	probes  []probe
	scope   *Scope
	denial  error    // of a Stat: the cause if nothing is found
	unlearn []func() // undoes what this Search added to the cache
}

// NewSearch starts a Search whose result is not kept.
func (c *Cache) NewSearch(ctx context.Context, request Request) *Search {
	return &Search{Request: request, ctx: ctx, cache: c}
}

// Fail ends the Search, unless it has failed already.
func (s *Search) Fail(err error) {
	if s.Failure == nil {
		s.Failure = err
	}
}

// Note reports a step to the trace.
func (s *Search) Note(path, format string, args ...any) {
	if s.cache.Trace != nil && !s.Untraced {
		s.cache.Trace(s.Request, path, fmt.Sprintf(format, args...))
	}
}

// Finish returns the Resolution for filename, which is "" if nothing was found.
func (s *Search) Finish(filename string) (*Resolution, error) {
	if filename == "" && s.Failure == nil {
		notFound := s.Missing("Cannot find module '%s'", s.Specifier)
		notFound.ShowsRequireStack, s.Failure = true, notFound
	}
	if s.Failure != nil {
		filename = ""
		for _, undo := range s.unlearn {
			undo()
		}
	}
	found := &Resolution{Request: s.Specifier, Filename: filename, Suffix: s.Suffix, probes: s.probes, scope: s.scope}
	if name, core := corenames.Canonical(filename); core && s.Import {
		found.Filename, found.Builtin = name, true
	}
	return found, s.Failure
}

// Missing describes a name that led nowhere.
func (s *Search) Missing(format, name string) *fault.Fault {
	failure := fault.New(fault.Error, fault.CodeNotFound, format, name)
	if s.Import {
		failure.Code = fault.CodeImportNotFound
	}
	failure.Cause = s.denial
	system, request, probes, denial := s.cache.Files, s.Specifier, s.probes, s.denial
	failure.Hint = func() string { return missingHint(system, request, probes, denial) }
	return failure
}

// cost estimates the bytes that keeping an entry takes.
func (s *Search) cost(probes []probe) int64 {
	if s.denial != nil {
		return memo.DoNotKeep
	}
	size := len(s.Dir) + len(s.Specifier)
	for _, p := range probes {
		size += 2 * len(p.path)
	}
	return int64(size)
}

// Stat returns what is at name, behind any links, and whether name itself is a link.
func (s *Search) Stat(name string) (kind files.Kind, link bool) { return s.statAs(name, false) }

// statAs takes an unreachable path for an absent one, except where Node wants a manifest.
func (s *Search) statAs(name string, isManifest bool) (kind files.Kind, link bool) {
	if s.Failure != nil {
		return files.Absent, false
	}
	kind, link, err := s.cache.Files.StatStrictly(name)
	switch {
	case files.IsUnreachable(err):
		s.Note(name, "%v", errors.Unwrap(err))
		if isManifest {
			s.Fail(fault.New(fault.Error, fault.CodeInvalidConfig, "Cannot read package config %s: %v", name, errors.Unwrap(err)))
		}
	case errors.Is(err, fs.ErrPermission):
		s.denial = err
		s.Note(name, "permission denied")
	case err != nil:
		s.Fail(StorageFault(err))
	default:
		s.Note(name, "%s", [...]string{files.Absent: "absent", files.File: "file", files.Dir: "folder"}[kind])
	}
	s.probes = append(s.probes, probe{name, kind == files.Absent})
	if kind == files.Absent && err == nil {
		s.probeBehindLinks(name, link)
	}
	return kind, link
}

// probeBehindLinks notes the real path at which an absent file would appear, since that is what a watcher reports.
func (s *Search) probeBehindLinks(name string, isLink bool) {
	dir, base := path.Dir(name), path.Base(name)
	real, known := s.cache.realDirs.Get(dir)
	var err error
	if !known || isLink {
		// What is kept of a folder must be of one that exists.
		var kind files.Kind
		switch kind, _, err = s.cache.Files.Stat(dir); {
		case err != nil:
			err = StorageFault(err)
		case kind == files.Dir && !isLink:
			real, err = s.realDir(dir)
		default:
			real, err = s.follow(name)
			base = ""
		}
	}
	if failure, ok := errors.AsType[*fault.Fault](err); ok && failure.Fatal || !ok && err != nil {
		s.Fail(err)
	} else if err == nil && len(real.probes) > 1 {
		s.probes = append(append(s.probes, real.probes[1:]...), probe{path.Join(real.path, base), true})
	}
}

// File returns the real path of name if that is a file, or else "".
func (s *Search) File(name string) string {
	if kind, link := s.Stat(name); kind == files.File {
		return s.RealPath(name, link)
	}
	return ""
}

// MayHoldFiles is false only if nothing can be found below dir.
func (s *Search) MayHoldFiles(kind files.Kind) bool {
	return kind == files.Dir || kind == files.Absent && s.Failure == nil && !s.cache.Files.ListsDirectories()
}

// RealPath returns the real path of a file that Stat has found.
func (s *Search) RealPath(name string, isLink bool) string {
	dir, base := path.Split(name)
	var real *realDir
	var err error
	if isLink {
		real, err = s.follow(name)
		base = ""
	} else {
		real, err = s.realDir(path.Clean(dir))
	}
	if err != nil {
		s.Fail(err)
		return ""
	}
	if len(real.probes) == 1 {
		return name
	}
	s.probes = append(s.probes, real.probes[1:]...)
	s.Note(name, "real path %s", path.Join(real.path, base))
	return path.Join(real.path, base)
}

func (s *Search) realDir(dir string) (*realDir, error) {
	return s.cache.realDirs.Do(s.ctx, dir, func() (*realDir, int64, error) {
		real, err := s.follow(dir)
		if err != nil {
			return nil, 0, err
		}
		return real, s.cost(real.probes), nil
	})
}

func (s *Search) follow(name string) (*realDir, error) {
	real, links, err := s.cache.Files.RealPath(name)
	if err != nil {
		return nil, StorageFault(err)
	}
	found := &realDir{path: real, probes: []probe{{path: name}}}
	for _, link := range links {
		found.probes = append(found.probes, probe{path: link})
	}
	return found, nil
}

// Manifest returns the package.json in dir, or nil.
func (s *Search) Manifest(dir string) *manifest.Manifest {
	if s.Failure != nil {
		return nil
	}
	filename := path.Join(dir, "package.json")
	found, known := s.cache.manifests.Get(dir)
	if known {
		s.Note(filename, "file")
		s.probes = append(s.probes, found.probes...)
		return found.Manifest
	}
	start := len(s.probes)
	kind, link := s.statAs(filename, true)
	if kind != files.File {
		return nil
	}
	// It may be edited under its real name, as a workspace's package is.
	if real := s.RealPath(filename, link); real != filename {
		s.probes = append(s.probes, probe{path: real})
	}
	if s.Failure != nil {
		return nil
	}
	found, err := s.cache.manifests.Do(s.ctx, dir, func() (knownManifest, int64, error) {
		content, err := s.cache.Read(filename)
		if err != nil {
			return knownManifest{}, 0, err
		}
		s.unlearn = append(s.unlearn, func() { s.cache.manifests.Delete(dir) })
		parsed, err := manifest.Parse(filename, content.Text, s.cache.JSONDepth)
		return knownManifest{parsed, slices.Clone(s.probes[start:])}, int64(2 * len(content.Text)), err
	})
	if err != nil {
		s.Fail(err)
	}
	return found.Manifest
}

// EnclosingPackage returns the nearest package.json at or above dir, or nil.
func (s *Search) EnclosingPackage(dir string) *manifest.Manifest {
	found, err := s.cache.scopes.Do(s.ctx, dir, func() (*Scope, int64, error) {
		start, found := len(s.probes), &Scope{Dir: dir}
		for at := dir; path.Base(at) != "node_modules"; at = path.Dir(at) {
			if found.Manifest = s.Manifest(at); found.Manifest != nil || at == "/" {
				break
			}
		}
		found.probes = append(found.probes, s.probes[start:]...)
		s.probes = s.probes[:start]
		s.unlearn = append(s.unlearn, func() { s.cache.scopes.Delete(dir) })
		return found, s.cost(found.probes), s.Failure
	})
	if s.scope = found; err != nil {
		s.Fail(err)
		return nil
	}
	return found.Manifest
}
