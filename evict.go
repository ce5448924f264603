package cjs

import (
	"context"
	"maps"
	"math"
	"slices"

	"github.com/cjs/cjs/internal/fscache"
)

// Invalidate forgets what is known of these files or folders, and every resolution that
// they could change. With no paths it forgets everything. Modules that a runtime has
// already loaded stay loaded: see [Loader.Evict].
func (r *Registry) Invalidate(paths ...string) {
	r.invalidate(fscache.Invalidation{Changes: r.changes(r.defaults.dir, paths)})
}

func (r *Registry) invalidate(changed fscache.Invalidation) {
	r.cache.Forget(changed.Changes)
	r.programs.Forget(changed.Changes)
	r.history.Add(changed)
}

// changes reads paths as the host wrote them. Modules go by real paths, so those count as well.
func (r *Registry) changes(dir string, paths []string) fscache.Changes {
	if len(paths) == 0 {
		return fscache.Changes{"/"}
	}
	var changed fscache.Changes
	for _, given := range paths {
		for _, name := range append(r.files.Watched(given), r.absolute(dir, given)) {
			changed = append(changed, name)
			if real, links, _ := r.files.RealPath(name); len(links) > 0 {
				changed = append(changed, real)
			}
		}
	}
	return changed
}

// restsOn reports whether a loaded file, its package.json or one of its requests is affected.
func (rec *record) restsOn(changed fscache.Changes) bool {
	return changed.Cover(rec.filename) || changed.AffectScope(rec.scope) || slices.ContainsFunc(rec.needs, changed.Affect)
}

// Evict forgets, in this runtime, the modules in these files or folders and all that depend
// on them, so that the next require runs them again. A module also goes if one of the paths
// could change what its requests resolve to, as a new package.json or a file that shadows
// another does, or if the module has read that path with fs. With no paths, every module goes.
//
// What Evict drops is read and resolved afresh. Other runtimes need [Registry.Invalidate].
func (l *Loader) Evict(paths ...string) {
	changed := l.registry.changes(l.dir, paths)
	l.resolver.cache.Forget(changed)
	var stale []string
	for filename, rec := range l.files.records {
		if rec.restsOn(changed) || rec.reads.Affected(l.registry.files, changed, math.MaxInt64) {
			stale = append(stale, filename)
		}
	}
	maps.DeleteFunc(l.files.requests, func(_ fscache.Request, found *fscache.Resolution) bool {
		return found.FromScript || changed.Affect(found)
	})
	// require.cache can be a script's Proxy, and what that throws is of no use to the host.
	_ = l.guard(context.Background(), func() error {
		l.evict(stale, 0)
		return nil
	}, nil)
}

// evict drops files, and their dependents among those whose load began at since or later.
func (l *Loader) evict(stale []string, since int) {
	dependents := map[string][]string{}
	for filename, rec := range l.files.records {
		if rec.order >= since {
			for _, found := range rec.needs {
				dependents[found.Filename] = append(dependents[found.Filename], filename)
			}
		}
	}
	evicted := map[string]bool{}
	for i := 0; i < len(stale); i++ {
		filename := stale[i]
		evicted[filename] = true
		stale = append(stale, dependents[filename]...)
		delete(dependents, filename)
		if cached := l.api.Cached(filename); cached != nil {
			l.api.Uncache(filename)
			cached.Parent().Disown(cached)
			l.api.Host.Disown(cached) // the host is never evicted, and would keep every version
		}
		if rec := l.files.records[filename]; rec != nil {
			rec.needs, rec.reads, rec.scope, rec.imported = nil, fscache.Reads{}, nil, true
		}
	}
	if l.esm != nil {
		l.esm.linker.Forget(evicted)
	}
}

// noteRead makes the runtime rest on a path that a script looks at, and with it the file that is loading and the one that is running.
func (l *Loader) noteRead(name string, below bool) {
	epoch := l.registry.history.Count()
	l.files.host.reads.Add(name, below, epoch)
	if l.loading != nil {
		l.loading.record.reads.Add(name, below, epoch)
	}
	if rec := l.files.records[l.runningFile()]; rec != nil {
		rec.reads.Add(name, below, epoch)
	}
}

// isOutdated reports whether an invalidation has named a path that the runtime rests on. except may be nil.
func (l *Loader) isOutdated(except fscache.Author) bool {
	history, loaded := &l.registry.history, &l.files
	if history.Count() == loaded.checked {
		return false
	}
	missed, complete := history.Since(loaded.checked)
	for i, changed := range missed {
		if except != nil && changed.Author == except {
			continue
		}
		// What was loaded after an invalidation has seen it.
		number := loaded.checked + int64(i)
		for _, rec := range loaded.records {
			if rec.epoch <= number && (rec.source != nil || rec.scope != nil) && rec.restsOn(changed.Changes) {
				return true
			}
		}
		if loaded.host.epoch <= number && slices.ContainsFunc(loaded.host.needs, changed.Affect) {
			return true
		}
		// The data that scripts write is their own affair, as in Node. A log would otherwise retire every runtime.
		if !changed.ByScript && loaded.host.reads.Affected(l.registry.files, changed.Changes, number) {
			return true
		}
	}
	loaded.checked += int64(len(missed))
	return !complete
}
