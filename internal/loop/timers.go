package loop

import (
	"container/heap"
	"time"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/seam"
)

// Timer is a callback that runs once each time it is scheduled, as a timeout or as an immediate.
type Timer struct {
	task
	due        time.Duration
	order      uint64
	index      int // in the heap, or -1
	scheduled  bool
	referenced bool
	standing   bool
	running    bool         // fired, and not cancelled since
	output     *seam.Output // of the call that set it
}

// NewTimer returns a referenced timer that is not scheduled.
func (l *Loop) NewTimer(call goja.Callable) *Timer {
	return &Timer{task: task{call: call, store: l.Store}, index: -1, referenced: true, standing: l.startsStanding(), output: l.Output()}
}

// Schedule has t run after delay, and no longer at an earlier time that it was set for.
func (l *Loop) Schedule(t *Timer, delay time.Duration) {
	if l.Cancel(t); l.stopped != nil {
		return
	}
	l.timers.count++
	t.due, t.order = l.clock.now()+delay, l.timers.count
	heap.Push(&l.timers, t)
	l.update(t, true, t.referenced)
}

// ScheduleImmediate has t run after the next poll.
func (l *Loop) ScheduleImmediate(t *Timer) {
	if l.stopped == nil {
		l.immediates = append(l.immediates, t)
		l.update(t, true, t.referenced)
	}
}

// Trace gives t a scope, unless it has one that lives.
func (l *Loop) Trace(t *Timer, kind string, resource goja.Value) {
	if t.scope == nil || t.scope.destroyed {
		t.scope = l.Scopes.Begin(kind, resource)
	}
}

// Clear unschedules t, and ends its scope.
func (l *Loop) Clear(t *Timer) {
	l.Cancel(t)
	l.Scopes.Destroy(t.scope)
}

// Cancel unschedules t.
func (l *Loop) Cancel(t *Timer) {
	if t.index >= 0 && l.stopped == nil {
		heap.Remove(&l.timers, t.index)
	}
	t.running = false
	l.update(t, false, t.referenced)
}

// Reference sets whether t keeps the loop alive.
func (l *Loop) Reference(t *Timer, referenced bool) { l.update(t, t.scheduled, referenced) }

func (l *Loop) update(t *Timer, scheduled, referenced bool) {
	before := l.referenced
	if t.scheduled && t.referenced {
		l.referenced--
	}
	if t.scheduled, t.referenced = scheduled, referenced; scheduled && referenced {
		l.referenced++
	}
	if t.standing {
		l.standing.timers += l.referenced - before
	}
}

func (l *Loop) fire(t *Timer) error {
	if !t.scheduled {
		return nil
	}
	l.Cancel(t)
	defer l.runAs(l.runAs(t.standing))
	outer := l.firing
	l.firing, t.running = t, true
	defer func() { l.firing = outer }()
	err := l.run(t.task)
	if !t.scheduled {
		l.Scopes.Destroy(t.scope)
	}
	return err
}

// timers is a heap by due time, then by order of scheduling.
type timers struct {
	heap  []*Timer
	count uint64
}

func (h *timers) Len() int { return len(h.heap) }

func (h *timers) Less(i, j int) bool {
	a, b := h.heap[i], h.heap[j]
	return a.due < b.due || a.due == b.due && a.order < b.order
}

func (h *timers) Swap(i, j int) {
	h.heap[i], h.heap[j] = h.heap[j], h.heap[i]
	h.heap[i].index, h.heap[j].index = i, j
}

func (h *timers) Push(x any) {
	t := x.(*Timer)
	t.index, h.heap = len(h.heap), append(h.heap, t)
}

func (h *timers) Pop() any {
	last := len(h.heap) - 1
	t := h.heap[last]
	t.index, h.heap[last], h.heap = -1, nil, h.heap[:last]
	return t
}

// clock is the time that timers go by.
type clock struct {
	origin   time.Time
	paused   time.Duration
	pausedAt time.Time
	pauses   int
}

func (c *clock) now() time.Duration {
	if c.pauses > 0 {
		return c.pausedAt.Sub(c.origin) - c.paused
	}
	return time.Since(c.origin) - c.paused
}

// Origin is when the loop was made.
func (l *Loop) Origin() time.Time { return l.clock.origin }

// Pause stops the timers' clock until resume is called. That makes timers later, never earlier.
func (l *Loop) Pause() (resume func()) {
	c := &l.clock
	if c.pauses++; c.pauses == 1 {
		c.pausedAt = time.Now()
	}
	return func() {
		if c.pauses--; c.pauses == 0 {
			c.paused += time.Since(c.pausedAt)
		}
	}
}
