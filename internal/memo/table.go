package memo

import (
	"context"
	"sync"
	"sync/atomic"
)

// table is a Table without its types, so that a binary holds its code once.
type table struct {
	budget  *Budget
	entries sync.Map // to *entry

	started, finished atomic.Int64 // computations
}

type entry struct {
	value any
	cost  int64
	state atomic.Int32
	used  atomic.Int64
	done  chan struct{}
}

const (
	pending = iota
	kept
	dropped
)

func (t *table) get(key any) any {
	found, ok := t.entries.Load(key)
	if !ok {
		return nil
	}
	e := found.(*entry)
	if e.state.Load() != kept {
		return nil
	}
	// Writing only when the clock has moved keeps warm reads from sharing a dirty cache line.
	if now := t.budget.clock.Load(); e.used.Load() != now {
		e.used.Store(now)
	}
	return e.value
}

func (t *table) do(ctx context.Context, key any, compute func() (any, int64, error)) (any, error) {
	for {
		mine := &entry{done: make(chan struct{})}
		found, taken := t.entries.LoadOrStore(key, mine)
		if !taken {
			t.started.Add(1)
			defer t.finished.Add(1)
			return t.fill(key, mine, compute)
		}
		other := found.(*entry)
		select {
		case <-other.done:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
		if other.state.Load() == kept {
			return other.value, nil
		}
	}
}

func (t *table) fill(key any, e *entry, compute func() (any, int64, error)) (any, error) {
	defer func() {
		if e.state.Load() != kept {
			t.drop(key, e)
		}
		close(e.done)
	}()
	value, cost, err := compute()
	if err != nil || cost == DoNotKeep {
		return value, err
	}
	e.value, e.cost = value, cost+entryOverhead
	e.used.Store(t.budget.clock.Add(1))
	if e.state.CompareAndSwap(pending, kept) {
		t.budget.charge(e.cost)
	}
	return value, nil
}

func (t *table) drop(key any, e *entry) {
	t.entries.CompareAndDelete(key, e)
	if e.state.Swap(dropped) == kept {
		t.budget.size.Add(-e.cost)
	}
}

func (t *table) delete(key any) {
	if e, ok := t.entries.Load(key); ok {
		t.drop(key, e.(*entry))
	}
}

func (t *table) deleteFunc(stale func(key, value any) bool) {
	for key, found := range t.entries.Range {
		if e := found.(*entry); e.state.Load() != kept || stale(key, e.value) {
			t.drop(key, e)
		}
	}
}

func (t *table) each(visit func(key, value any)) {
	for key, found := range t.entries.Range {
		if e := found.(*entry); e.state.Load() == kept {
			visit(key, e.value)
		}
	}
}

func (t *table) candidates(list []candidate) []candidate {
	for key, found := range t.entries.Range {
		if e := found.(*entry); e.state.Load() == kept {
			list = append(list, candidate{used: e.used.Load(), drop: func() { t.drop(key, e) }})
		}
	}
	return list
}
