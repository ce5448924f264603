// Package memo keeps computed values for any number of goroutines, within a
// budget of bytes. A hit takes no lock, a value is computed once however many
// ask for it, and an error is never kept.
package memo

import (
	"context"
	"sync"
	"sync/atomic"
)

// DoNotKeep is the cost that a computation returns for a value that is good for its caller only.
const DoNotKeep = -1

// Table maps keys to values that never change.
type Table[K comparable, V any] struct {
	budget  *Budget
	entries sync.Map // K to *entry[V]
}

type entry[V any] struct {
	value V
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

// NewTable returns a table that draws on budget. Make all tables before using any.
func NewTable[K comparable, V any](budget *Budget) *Table[K, V] {
	table := &Table[K, V]{budget: budget}
	budget.tables = append(budget.tables, table)
	return table
}

// Get returns the value of key if it is there and finished.
func (t *Table[K, V]) Get(key K) (value V, ok bool) {
	found, ok := t.entries.Load(key)
	if !ok {
		return value, false
	}
	e := found.(*entry[V])
	if e.state.Load() != kept {
		return value, false
	}
	// Writing only when the clock has moved keeps warm reads from sharing a dirty cache line.
	if now := t.budget.clock.Load(); e.used.Load() != now {
		e.used.Store(now)
	}
	return e.value, true
}

// Do returns the value of key, calling compute for it and its cost in bytes if need be.
// Latecomers wait until their own ctx ends, and compute for themselves if the first caller fails.
func (t *Table[K, V]) Do(ctx context.Context, key K, compute func() (V, int64, error)) (V, error) {
	for {
		if value, ok := t.Get(key); ok {
			return value, nil
		}
		mine := &entry[V]{done: make(chan struct{})}
		other, taken := t.entries.LoadOrStore(key, mine)
		if !taken {
			return t.fill(key, mine, compute)
		}
		select {
		case <-other.(*entry[V]).done:
		case <-ctx.Done():
			var none V
			return none, ctx.Err()
		}
	}
}

func (t *Table[K, V]) fill(key K, e *entry[V], compute func() (V, int64, error)) (V, error) {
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

func (t *Table[K, V]) drop(key K, e *entry[V]) {
	t.entries.CompareAndDelete(key, e)
	if e.state.Swap(dropped) == kept {
		t.budget.size.Add(-e.cost)
	}
}

// Delete forgets key. If its value is being computed, the result will not be kept.
func (t *Table[K, V]) Delete(key K) {
	if e, ok := t.entries.Load(key); ok {
		t.drop(key, e.(*entry[V]))
	}
}

// DeleteFunc forgets the entries that stale selects. It also disowns every computation
// under way, since nobody knows yet what those depend on.
func (t *Table[K, V]) DeleteFunc(stale func(K, V) bool) {
	for key, found := range t.entries.Range {
		if e := found.(*entry[V]); e.state.Load() != kept || stale(key.(K), e.value) {
			t.drop(key.(K), e)
		}
	}
}

func (t *Table[K, V]) candidates(list []candidate) []candidate {
	for key, found := range t.entries.Range {
		if e := found.(*entry[V]); e.state.Load() == kept {
			list = append(list, candidate{used: e.used.Load(), drop: func() { t.drop(key.(K), e) }})
		}
	}
	return list
}
