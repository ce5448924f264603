package fscache

import (
	"slices"
	"sync"
	"sync/atomic"
)

// History is the latest invalidations, by which a runtime can tell that it is out of date.
type History struct {
	count  atomic.Int64
	edits  atomic.Int64 // those not by scripts
	mu     sync.Mutex
	recent []Invalidation

	listeners map[*func(Invalidation)]struct{}
}

// An Invalidation is some changes, and who made them.
type Invalidation struct {
	Changes
	ByScript bool   // through the fs module, and not by the host
	Author   Author // set while a pool was preparing that script's runtime
}

// An Author stands for one pool.
type Author *byte

// NewAuthor returns an Author that equals no other.
func NewAuthor() Author { return new(byte) }

// historyLength bounds its memory. A runtime that has missed more counts as out of date.
const historyLength = 4096

// Count returns how many invalidations there have ever been.
func (h *History) Count() int64 { return h.count.Load() }

// Add records one.
func (h *History) Add(changed Invalidation) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.recent = append(h.recent[max(0, len(h.recent)+1-historyLength):], changed)
	h.count.Add(1)
	if !changed.ByScript {
		h.edits.Add(1)
	}
	for listener := range h.listeners {
		(*listener)(changed)
	}
}

// Listen has Add call listener until stop returns. It runs under the History's lock, so it must only take a note.
func (h *History) Listen(listener func(Invalidation)) (stop func()) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.listeners == nil {
		h.listeners = map[*func(Invalidation)]struct{}{}
	}
	h.listeners[&listener] = struct{}{}
	return func() {
		h.mu.Lock()
		defer h.mu.Unlock()
		delete(h.listeners, &listener)
	}
}

// WatchEdits returns a function that reports whether the host has invalidated anything since.
func (h *History) WatchEdits() func() bool {
	seen := h.edits.Load()
	return func() bool { return h.edits.Load() != seen }
}

// Since returns the invalidations after the first seen, and false if some are forgotten.
func (h *History) Since(seen int64) ([]Invalidation, bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	missed := int(h.count.Load() - seen)
	if missed > len(h.recent) {
		return nil, false
	}
	return slices.Clone(h.recent[len(h.recent)-missed:]), true
}
