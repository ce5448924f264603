package memo

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
)

func constant(value int, cost int64) func() (int, int64, error) {
	return func() (int, int64, error) { return value, cost, nil }
}

func TestLeastRecentlyUsedGoesFirst(t *testing.T) {
	const cost, room = 1000 - entryOverhead, 10
	budget := NewBudget(room * 1000)
	table := NewTable[int, int](budget)
	for key := range 100 {
		if _, err := table.Do(t.Context(), key, constant(key, cost)); err != nil {
			t.Fatal(err)
		}
		if _, ok := table.Get(0); !ok || budget.Size() > room*1000 {
			t.Fatalf("after %d: the key in use is kept: %v; size %d", key, ok, budget.Size())
		}
	}
	if _, ok := table.Get(1); ok {
		t.Error("an old key was kept")
	}
	if table.DeleteFunc(func(int, int) bool { return true }); budget.Size() != 0 {
		t.Errorf("an empty table has size %d", budget.Size())
	}
}

func TestWaitersOutliveTheFirstCaller(t *testing.T) {
	for name, end := range map[string]func() (int, int64, error){
		"error":    func() (int, int64, error) { return 0, 0, errors.New("failed") },
		"panic":    func() (int, int64, error) { panic("failed") },
		"not kept": constant(1, DoNotKeep),
	} {
		synctest.Test(t, func(t *testing.T) {
			table, proceed := NewTable[int, int](NewBudget(1<<20)), make(chan struct{})
			go func() {
				defer func() { _ = recover() }()
				_, _ = table.Do(t.Context(), 0, func() (int, int64, error) { <-proceed; return end() })
			}()
			synctest.Wait()

			cancelled, cancel := context.WithCancel(t.Context())
			cancel()
			if _, err := table.Do(cancelled, 0, constant(3, 0)); !errors.Is(err, context.Canceled) {
				t.Errorf("%s: a cancelled waiter got %v", name, err)
			}
			go func() { synctest.Wait(); close(proceed) }()
			if got, err := table.Do(t.Context(), 0, constant(2, 0)); got != 2 || err != nil {
				t.Errorf("%s: the waiter got %d, %v", name, got, err)
			}
		})
	}
}
