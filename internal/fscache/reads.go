package fscache

import (
	"path"

	"github.com/cjs/cjs/internal/files"
)

// Reads are the paths that scripts have looked at as data, and may have kept something of. The zero value is empty.
type Reads struct {
	paths map[string]*read
	// overflowed means that there were too many to list, so that any change may concern one.
	overflowed bool
}

const maxReads = 4096

type read struct {
	epoch  int64 // how many invalidations came before the first look
	below  bool
	probes []probe // nil until a change is checked, since following links takes calls
}

// Add notes a path. below says that a new file under it counts too, as for a listed folder or a missing one.
func (r *Reads) Add(name string, below bool, epoch int64) {
	switch known := r.paths[name]; {
	case known != nil:
		if below && !known.below {
			known.below, known.probes = true, nil
		}
	case len(r.paths) >= maxReads:
		r.overflowed = true
	case r.paths == nil:
		r.paths = map[string]*read{name: {epoch: epoch, below: below}}
	default:
		r.paths[name] = &read{epoch: epoch, below: below}
	}
}

// Affected reports whether the invalidation of that number concerns a path that was read before it.
func (r *Reads) Affected(system *files.System, changed Changes, number int64) bool {
	if r.overflowed {
		return true
	}
	for name, known := range r.paths {
		if known.epoch <= number && changed.touch(known.follow(system, name)) {
			return true
		}
	}
	return false
}

// follow adds the links on the way and the real path, which is what a watcher reports.
func (r *read) follow(system *files.System, name string) []probe {
	if r.probes != nil {
		return r.probes
	}
	real, links, err := system.RealPath(name)
	if err != nil && !files.IsAbsent(err) {
		return []probe{{"/", true}} // it could lead anywhere
	}
	r.probes = []probe{{name, r.below}}
	for _, link := range links {
		r.probes = append(r.probes, probe{path: link})
	}
	if len(links) > 0 && path.IsAbs(real) {
		r.probes = append(r.probes, probe{real, r.below})
	}
	return r.probes
}
