package handler

import (
	"context"
	"fmt"
	"time"

	"github.com/cjs/cjs/internal/loop"
	"github.com/cjs/cjs/internal/seam"
	"github.com/cjs/cjs/pool"
)

const (
	watchInterval = 100 * time.Millisecond
	// closingGrace is how long the pool's Close waits for requests in flight.
	closingGrace = 2 * time.Second
)

var errClosing = fmt.Errorf("%w while it served", pool.ErrClosed)

// watch stops the worker when a turn takes too long, or the pool has been closing for a while.
func (w *worker) watch(l *loop.Loop, lease seam.Lease) {
	longest, interval := w.handler.LongestTurn, watchInterval
	if longest > 0 {
		interval = max(min(interval, longest/4), time.Millisecond)
	}
	ticker := time.NewTicker(interval)
	defer ticker.Stop()
	var (
		closing = lease.Closing()
		closed  <-chan time.Time
		step    uint64
		since   time.Time
	)
	for {
		select {
		case <-w.ctx.Done():
			return
		case <-closing:
			closing, closed = nil, time.After(closingGrace)
		case <-closed:
			w.stop(errClosing)
		case <-ticker.C:
			before := step
			step = l.Steps.Load()
			stalled := step == before && step%2 == 1
			if !stalled {
				since = time.Now()
			} else if longest > 0 && time.Since(since) >= longest {
				w.stop(fmt.Errorf("%w: a script ran for %v without a pause, which is the limit of web.WithLongestTurn", context.DeadlineExceeded, longest))
			}
			w.noteStall(stalled)
		}
	}
}

// noteStall lets the requests that wait behind a long turn look for another runtime.
func (w *worker) noteStall(stalled bool) {
	w.handler.mu.Lock()
	defer w.handler.mu.Unlock()
	if w.stalled = stalled; stalled {
		w.turnAway(0, nil)
	}
	w.wake() // to see whether leftover work is out of grace
}
