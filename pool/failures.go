package pool

import (
	"context"
	"sync"
	"time"
)

// The pause after a failed preparation doubles between these. The first failure has none, as it may be a hiccup.
const (
	shortestPause = 100 * time.Millisecond
	longestPause  = 5 * time.Second
)

// A breaker keeps a preparation that fails from being repeated by every use.
type breaker struct {
	mu    sync.Mutex
	last  *failure      // nil while preparations succeed
	trial chan struct{} // closed when the one attempt since last is over; nil if none is under way
}

type failure struct {
	err    error
	edited func() bool // whether the host has invalidated anything since the attempt began
	pause  time.Duration
	retry  time.Time
}

// admit returns the last failure if that still stands. Otherwise the caller makes an attempt, and then calls done.
func (b *breaker) admit(ctx context.Context) (done func(), err error) {
	for {
		b.mu.Lock()
		last, trial := b.last, b.trial
		switch {
		case last == nil:
			b.mu.Unlock()
			return func() {}, nil
		case !last.edited() && (trial != nil || time.Now().Before(last.retry)):
			b.mu.Unlock()
			return nil, last.err
		case trial == nil:
			b.trial = make(chan struct{})
			b.mu.Unlock()
			return b.endTrial, nil
		}
		b.mu.Unlock()
		select {
		case <-trial:
		case <-ctx.Done():
			return nil, ErrClosed // nothing else ends a preparation's context
		}
	}
}

func (b *breaker) endTrial() {
	b.mu.Lock()
	defer b.mu.Unlock()
	close(b.trial)
	b.trial = nil
}

// record notes how an attempt ended.
func (b *breaker) record(err error, edited func() bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if err == nil {
		b.last = nil
		return
	}
	var pause time.Duration
	if b.last != nil {
		if b.trial == nil {
			return // it ran beside the one that failed first
		}
		pause = min(max(2*b.last.pause, shortestPause), longestPause)
	}
	b.last = &failure{err: err, edited: edited, pause: pause, retry: time.Now().Add(pause)}
}

// endPause lets the next attempt go ahead.
func (b *breaker) endPause() {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.last != nil {
		b.last = &failure{err: b.last.err, edited: b.last.edited, pause: b.last.pause}
	}
}

// broken reports whether the last attempt failed, and nothing was edited since.
func (b *breaker) broken() bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.last != nil && !b.last.edited()
}
