package fscache

import (
	"path"
	"slices"
	"sync"
)

// An Index spares some tables a scan for each file that a script writes, by telling at once that a change concerns
// none of their entries. It is built when changes keep coming and the tables have stopped growing.
type Index struct {
	mu      sync.Mutex
	version int64
	paths   Paths // nil until the same version is seen twice
}

// Versioned is a memo.Table.
type Versioned interface {
	Version() (version int64, idle bool)
}

// Excludes reports whether the tables are sure to hold nothing that rests on the changes. list names what they rest on.
func (x *Index) Excludes(changed Changes, list func(Paths), tables ...Versioned) bool {
	x.mu.Lock()
	defer x.mu.Unlock()
	version := int64(1) // so that it is never that of a new Index
	for _, table := range tables {
		own, idle := table.Version()
		if version += own; !idle {
			return false
		}
	}
	if version != x.version {
		x.version, x.paths = version, nil
		return false
	}
	if x.paths == nil {
		x.paths = Paths{"/": false}
		list(x.paths)
	}
	if slices.ContainsFunc(changed, x.paths.concern) {
		x.version, x.paths = 0, nil // the scan will drop entries
		return false
	}
	return true
}

// Paths holds some paths and the folders above them. Those that were missing map to true.
type Paths map[string]bool

// Add adds a path that exists.
func (p Paths) Add(name string) {
	for ; path.IsAbs(name); name = path.Dir(name) {
		if _, known := p[name]; known {
			return
		}
		p[name] = false
	}
}

func (p Paths) addProbes(probes []probe) {
	for _, probe := range probes {
		if p.Add(probe.path); probe.missing {
			p[probe.path] = true
		}
	}
}

func (p Paths) concern(changed string) bool {
	_, known := p[changed]
	for !known && len(changed) > 1 {
		changed = path.Dir(changed)
		known = p[changed]
	}
	return known
}
