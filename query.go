package cjs

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"slices"

	"github.com/cjs/cjs/internal/corenames"
	"github.com/cjs/cjs/internal/fault"
	"github.com/cjs/cjs/internal/files"
	"github.com/cjs/cjs/internal/manifest"
	"github.com/cjs/cjs/internal/memo"
)

// query is one resolution under way: its view of the filesystem, and what it has seen.
// After a failure every path looks absent, so the steps need not pass errors along.
type query struct {
	question
	ctx        context.Context
	registry   *Registry
	facts      *facts
	conditions []string
	extensions []string
	silent     bool // not a request, so not traced

	probes  []probe
	scope   *scope
	suffix  string
	failure error
	denial  error    // of a Stat: the cause if nothing is found
	unlearn []func() // undoes what this query added to the facts
}

func (r *Registry) newQuery(ctx context.Context, known *facts, asked question) *query {
	q := &query{question: asked, ctx: ctx, registry: r, facts: known, conditions: r.requireConditions, extensions: r.extensions}
	if asked.importing {
		q.conditions = r.importConditions
	}
	return q
}

func (q *query) fail(err error) {
	if q.failure == nil {
		q.failure = err
	}
}

// finish returns the resolution, which has evidence even when it has failed.
func (q *query) finish(filename string) (*resolution, error) {
	if filename == "" && q.failure == nil {
		q.failure = q.notFound()
	}
	if q.failure != nil {
		filename = ""
		for _, undo := range q.unlearn {
			undo()
		}
	}
	found := &resolution{request: q.request, filename: filename, suffix: q.suffix, probes: q.probes, scope: q.scope}
	if name, core := corenames.Canonical(filename); core && q.importing {
		found.filename, found.builtin = name, true
	}
	return found, q.failure
}

// cost estimates the bytes that keeping an answer takes.
func (q *query) cost(probes []probe) int64 {
	if q.denial != nil {
		return memo.DoNotKeep
	}
	size := len(q.dir) + len(q.request)
	for _, p := range probes {
		size += 2 * len(p.path)
	}
	return int64(size)
}

func (q *query) stat(name string) (kind files.Kind, link bool) { return q.statAs(name, false) }

// statAs takes an unreachable path for an absent one, except where Node wants a manifest.
func (q *query) statAs(name string, isManifest bool) (kind files.Kind, link bool) {
	if q.failure != nil {
		return files.Absent, false
	}
	kind, link, err := q.registry.files.StatStrictly(name)
	switch {
	case files.IsUnreachable(err):
		q.note(name, "%v", errors.Unwrap(err))
		if isManifest {
			q.fail(fault.New(fault.Error, fault.CodeInvalidConfig, "Cannot read package config %s: %v", name, errors.Unwrap(err)))
		}
	case errors.Is(err, fs.ErrPermission):
		q.denial = err
		q.note(name, "permission denied")
	case err != nil:
		q.fail(storageFault(err))
	default:
		q.note(name, "%s", [...]string{files.Absent: "absent", files.File: "file", files.Dir: "folder"}[kind])
	}
	q.probes = append(q.probes, probe{name, kind == files.Absent})
	if kind == files.Absent && err == nil {
		q.probeBehindLinks(name, link)
	}
	return kind, link
}

// probeBehindLinks notes the real path at which an absent file would appear, since that is what a watcher reports.
func (q *query) probeBehindLinks(name string, isLink bool) {
	dir, base := path.Dir(name), path.Base(name)
	real, known := q.facts.realDirs.Get(dir)
	var err error
	if !known || isLink {
		// What is kept of a folder must be of one that exists.
		var kind files.Kind
		switch kind, _, err = q.registry.files.Stat(dir); {
		case err != nil:
			err = storageFault(err)
		case kind == files.Dir && !isLink:
			real, err = q.realDir(dir)
		default:
			real, err = q.follow(name)
			base = ""
		}
	}
	if isFatal(err) {
		q.fail(err)
	} else if err == nil && len(real.probes) > 1 {
		q.probes = append(append(q.probes, real.probes[1:]...), probe{path.Join(real.path, base), true})
	}
}

// file returns the real path of name if that is a file, or else "".
func (q *query) file(name string) string {
	if kind, link := q.stat(name); kind == files.File {
		return q.realPath(name, link)
	}
	return ""
}

// mayHoldFiles is false only if nothing can be found below dir.
func (q *query) mayHoldFiles(kind files.Kind) bool {
	return kind == files.Dir || kind == files.Absent && q.failure == nil && !q.registry.files.ListsDirectories()
}

// realDir is a folder's real path.
type realDir struct {
	path   string
	probes []probe
}

func (q *query) realPath(name string, isLink bool) string {
	dir, base := path.Split(name)
	var real *realDir
	var err error
	if isLink {
		real, err = q.follow(name)
		base = ""
	} else {
		real, err = q.realDir(path.Clean(dir))
	}
	if err != nil {
		q.fail(err)
		return ""
	}
	if len(real.probes) == 1 {
		return name
	}
	q.probes = append(q.probes, real.probes[1:]...)
	q.note(name, "real path %s", path.Join(real.path, base))
	return path.Join(real.path, base)
}

func (q *query) realDir(dir string) (*realDir, error) {
	return q.facts.realDirs.Do(q.ctx, dir, func() (*realDir, int64, error) {
		real, err := q.follow(dir)
		if err != nil {
			return nil, 0, err
		}
		return real, q.cost(real.probes), nil
	})
}

// follow's probes are name and then the links on the way.
func (q *query) follow(name string) (*realDir, error) {
	real, links, err := q.registry.files.RealPath(name)
	if err != nil {
		return nil, storageFault(err)
	}
	found := &realDir{path: real, probes: []probe{{path: name}}}
	for _, link := range links {
		found.probes = append(found.probes, probe{path: link})
	}
	return found, nil
}

// manifest returns the package.json in dir, or nil.
func (q *query) manifest(dir string) *manifest.Manifest {
	if q.failure != nil {
		return nil
	}
	filename := path.Join(dir, "package.json")
	found, known := q.facts.manifests.Get(dir)
	if known {
		q.note(filename, "file")
		q.probes = append(q.probes, found.probes...)
		return found.Manifest
	}
	start := len(q.probes)
	kind, link := q.statAs(filename, true)
	if kind != files.File {
		return nil
	}
	// It may be edited under its real name, as a workspace's package is.
	if real := q.realPath(filename, link); real != filename {
		q.probes = append(q.probes, probe{path: real})
	}
	if q.failure != nil {
		return nil
	}
	found, err := q.facts.manifests.Do(q.ctx, dir, func() (knownManifest, int64, error) {
		content, err := q.registry.read(filename)
		if err != nil {
			return knownManifest{}, 0, err
		}
		q.unlearn = append(q.unlearn, func() { q.facts.manifests.Delete(dir) })
		parsed, err := manifest.Parse(filename, content.text, q.registry.limits.JSONDepth)
		return knownManifest{parsed, slices.Clone(q.probes[start:])}, int64(2 * len(content.text)), err
	})
	if err != nil {
		q.fail(err)
	}
	return found.Manifest
}

// knownManifest's probes are its name, the links on the way and its real name.
type knownManifest struct {
	*manifest.Manifest
	probes []probe
}

// scope is the package that a folder belongs to.
type scope struct {
	dir      string
	manifest *manifest.Manifest // nil outside any package
	probes   []probe
}

// enclosingPackage returns the nearest package.json at or above dir, or nil.
func (q *query) enclosingPackage(dir string) *manifest.Manifest {
	found, err := q.facts.scopes.Do(q.ctx, dir, func() (*scope, int64, error) {
		start, found := len(q.probes), &scope{dir: dir}
		for at := dir; path.Base(at) != "node_modules"; at = path.Dir(at) {
			if found.manifest = q.manifest(at); found.manifest != nil || at == "/" {
				break
			}
		}
		found.probes = append(found.probes, q.probes[start:]...)
		q.probes = q.probes[:start]
		q.unlearn = append(q.unlearn, func() { q.facts.scopes.Delete(dir) })
		return found, q.cost(found.probes), q.failure
	})
	if q.scope = found; err != nil {
		q.fail(err)
		return nil
	}
	return found.manifest
}

// scopeOf is enclosingPackage for a file that is being loaded.
func (r *Registry) scopeOf(ctx context.Context, known *facts, dir string) (*scope, error) {
	if found, ok := known.scopes.Get(dir); ok {
		return found, nil
	}
	q := r.newQuery(ctx, known, question{dir: dir})
	q.silent = true
	q.enclosingPackage(dir)
	return q.scope, q.failure
}

func (q *query) lookup(m *manifest.Manifest) manifest.Lookup {
	lookup := manifest.Lookup{Conditions: q.conditions}
	if q.registry.trace != nil && m != nil {
		lookup.Trace = func(detail string) { q.note(m.Filename, "%s", detail) }
	}
	return lookup
}
