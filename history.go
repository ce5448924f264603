package cjs

import (
	"slices"
	"sync"
	"sync/atomic"
)

// history is a Registry's latest invalidations, by which a runtime can tell that it is out of date.
type history struct {
	count  atomic.Int64 // of all so far
	mu     sync.Mutex
	recent []changes
}

// historyLength bounds its memory. A runtime that has missed more counts as out of date.
const historyLength = 4096

func (h *history) add(changed changes) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.recent = append(h.recent[max(0, len(h.recent)+1-historyLength):], changed)
	h.count.Add(1)
}

// since returns the invalidations after the first seen, and false if some are forgotten.
func (h *history) since(seen int64) ([]changes, bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	missed := int(h.count.Load() - seen)
	if missed > len(h.recent) {
		return nil, false
	}
	return slices.Clone(h.recent[len(h.recent)-missed:]), true
}

func (h host) Outdated() bool {
	if h.registry.history.count.Load() == h.checked {
		return false
	}
	missed, complete := h.registry.history.since(h.checked)
	for i, changed := range missed {
		// What was loaded after an invalidation has seen it.
		number := h.checked + int64(i)
		for filename, rec := range h.records {
			if rec.epoch <= number && (rec.source != nil || rec.scope != nil) && changed.outdate(filename, rec) {
				return true
			}
		}
		if root := h.root.record; root.epoch <= number && slices.ContainsFunc(root.needs, changed.affect) {
			return true
		}
	}
	h.checked += int64(len(missed))
	return !complete
}

func (h host) Interrupted() bool { return h.spoiled }
