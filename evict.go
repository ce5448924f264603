package cjs

import (
	"context"
	"slices"

	"github.com/cjs/cjs/internal/files"
)

// probe is a path that an answer rests on.
type probe struct {
	path    string
	missing bool // then a new file anywhere below it counts too
}

// changes are files or folders that are not what they were.
type changes []string

// changes reads paths as the host wrote them. Modules go by real paths, so those count as well.
func (r *Registry) changes(dir string, paths []string) changes {
	if len(paths) == 0 {
		return changes{"/"}
	}
	var changed changes
	for _, name := range paths {
		name = r.absolute(dir, name)
		changed = append(changed, name)
		if real, links, _ := r.files.RealPath(name); len(links) > 0 {
			changed = append(changed, real)
		}
	}
	return changed
}

func (c changes) cover(name string) bool {
	return slices.ContainsFunc(c, func(changed string) bool { return changed == "/" || files.Within(name, changed) })
}

func (c changes) touch(probes []probe) bool {
	return slices.ContainsFunc(probes, func(p probe) bool {
		return c.cover(p.path) || p.missing && slices.ContainsFunc(c, func(changed string) bool { return files.Within(changed, p.path) })
	})
}

func (c changes) affect(found *resolution) bool {
	return !found.builtin && c.cover(found.filename) || c.touch(found.probes) || found.scope != nil && c.touch(found.scope.probes)
}

// outdate reports whether a loaded file, its package.json or one of its requests is affected.
func (c changes) outdate(filename string, rec *record) bool {
	return c.cover(filename) || rec.scope != nil && c.touch(rec.scope.probes) || slices.ContainsFunc(rec.needs, c.affect)
}

// Evict forgets, in this runtime, the modules in these files or folders and all that depend
// on them, so that the next require runs them again. A module also goes if one of the paths
// could change what its requests resolve to, as a new package.json or a file that shadows
// another does. With no paths, every module goes.
//
// What Evict drops is read and resolved afresh. Other runtimes need [Registry.Invalidate].
func (l *Loader) Evict(paths ...string) {
	changed := l.registry.changes(l.dir, paths)
	l.facts.forget(changed)
	var stale []string
	for filename, rec := range l.records {
		if changed.outdate(filename, rec) {
			stale = append(stale, filename)
		}
	}
	for asked, known := range l.answers {
		if known.invented || changed.affect(known.resolution) {
			delete(l.answers, asked)
		}
	}
	// require.cache can be a script's Proxy, and what that throws is of no use to the host.
	_ = l.guard(context.Background(), func() error {
		l.evict(stale, 0)
		return nil
	})
}

// evict drops files, and their dependents among those whose load began at since or later.
func (l *Loader) evict(stale []string, since int) {
	dependents := map[string][]string{}
	for filename, rec := range l.records {
		if rec.order >= since {
			for _, found := range rec.needs {
				dependents[found.filename] = append(dependents[found.filename], filename)
			}
		}
	}
	evicted := map[string]bool{}
	for i := 0; i < len(stale); i++ {
		filename := stale[i]
		evicted[filename] = true
		stale = append(stale, dependents[filename]...)
		delete(dependents, filename)
		if m := l.cached(filename); m != nil {
			l.uncache(filename)
			m.parentModule().disown(m)
			l.root.disown(m) // the host is never evicted, and would keep every version
		}
		if rec := l.records[filename]; rec != nil {
			rec.needs, rec.scope, rec.imported = nil, nil, true
		}
	}
	if l.linker != nil {
		l.linker.Forget(evicted)
	}
}
