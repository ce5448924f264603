// Package memo keeps computed values for any number of goroutines, within a
// budget of bytes. A hit takes no lock, a value is computed once however many
// ask for it, and an error is never kept.
package memo

import (
	"context"
)

// DoNotKeep is the cost that a computation returns for a value that is good for its caller only.
const DoNotKeep = -1

// Table maps keys to values that never change.
type Table[K comparable, V any] struct{ untyped *table }

// NewTable returns a table that draws on budget. Make all tables before using any.
func NewTable[K comparable, V any](budget *Budget) *Table[K, V] {
	untyped := &table{budget: budget}
	budget.tables = append(budget.tables, untyped)
	return &Table[K, V]{untyped}
}

// Get returns the value of key if it is there and finished.
func (t *Table[K, V]) Get(key K) (value V, ok bool) {
	value, ok = t.untyped.get(key).(V)
	return value, ok
}

// Do returns the value of key, calling compute for it and its cost in bytes if need be.
// Latecomers wait until their own ctx ends, and compute for themselves if the first caller fails.
func (t *Table[K, V]) Do(ctx context.Context, key K, compute func() (V, int64, error)) (V, error) {
	if value, ok := t.Get(key); ok {
		return value, nil
	}
	found, err := t.untyped.do(ctx, key, func() (any, int64, error) { return compute() })
	value, _ := found.(V)
	return value, err
}

// Delete forgets key. If its value is being computed, the result will not be kept.
func (t *Table[K, V]) Delete(key K) { t.untyped.delete(key) }

// DeleteFunc forgets the entries that stale selects. It also disowns every computation
// under way, since nobody knows yet what those depend on.
func (t *Table[K, V]) DeleteFunc(stale func(K, V) bool) {
	t.untyped.deleteFunc(func(key, value any) bool { return stale(key.(K), value.(V)) })
}

// Each calls visit for all that is kept.
func (t *Table[K, V]) Each(visit func(K, V)) {
	t.untyped.each(func(key, value any) { visit(key.(K), value.(V)) })
}

// Version changes whenever the table may have gained an entry. idle is false while a computation is under way.
func (t *Table[K, V]) Version() (version int64, idle bool) {
	finished := t.untyped.finished.Load()
	return finished, finished == t.untyped.started.Load()
}
