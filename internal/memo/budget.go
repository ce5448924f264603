package memo

import (
	"sort"
	"sync"
	"sync/atomic"
)

// entryOverhead estimates what the map and the bookkeeping take for one entry.
const entryOverhead = 320

// Budget bounds the total cost of some tables by dropping what was used least recently.
type Budget struct {
	limit    int64
	size     atomic.Int64
	clock    atomic.Int64 // counts insertions: recency is only known as finely as that
	evicting sync.Mutex
	tables   []*table
}

type candidate struct {
	used int64
	drop func()
}

// NewBudget returns a budget of limit bytes.
func NewBudget(limit int64) *Budget { return &Budget{limit: limit} }

// Size returns the cost of all that is kept.
func (b *Budget) Size() int64 { return b.size.Load() }

func (b *Budget) charge(cost int64) {
	if b.size.Add(cost) <= b.limit {
		return
	}
	b.evicting.Lock()
	defer b.evicting.Unlock()
	if b.size.Load() <= b.limit {
		return
	}
	var all []candidate
	for _, table := range b.tables {
		all = table.candidates(all)
	}
	sort.Slice(all, func(i, j int) bool { return all[i].used < all[j].used })
	// Freeing an eighth at a time spreads the cost of sorting over many insertions.
	for _, oldest := range all {
		if b.size.Load() <= b.limit-b.limit/8 {
			break
		}
		oldest.drop()
	}
}
