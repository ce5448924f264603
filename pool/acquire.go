package pool

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/jackc/puddle/v2"
)

// acquire returns a member that is fit for a use, and counts the wait if others were ahead of it.
func (p *Pool) acquire(ctx context.Context, queued bool) (*lease, error) {
	began, before := time.Now(), p.started.Load()
	defer func() {
		if queued {
			p.waits.Add(1)
			p.waited.Add(int64(time.Since(began)))
		}
	}()
	for {
		var returned <-chan struct{}
		if p.config.KeepLastGood {
			returned = p.returns.next()
		}
		held, err := p.members.Acquire(ctx)
		switch {
		case err == nil:
			if fit, err := p.vet(ctx, held, before); fit {
				return held, nil
			} else if err != nil {
				return nil, err
			}
		case errors.Is(err, puddle.ErrClosedPool):
			return nil, ErrClosed
		case ctx.Err() != nil, !p.config.KeepLastGood, p.living.Load() == 0:
			return nil, err
		default: // no runtime can be prepared, but a good one is in use
			queued = true
			select {
			case <-returned:
			case <-p.open.Done():
				return nil, ErrClosed
			case <-time.After(shortestPause): // the edit may be mended, and a preparation that nobody awaits returns unannounced
			case <-ctx.Done():
				return nil, ctx.Err()
			}
		}
	}
}

// vet reports whether held may serve a use that began when so many preparations had started, and otherwise ends the lease.
// If it is fit only as the last good version, err is why it has no successor.
func (p *Pool) vet(ctx context.Context, held *lease, started int64) (fit bool, err error) {
	m := held.Value()
	// One that started later has seen every change that came before the use. To ask for more could take for ever.
	if m.number > started && !p.spent(m) {
		return true, nil
	}
	switch why := p.wear(m); {
	case why == keep:
		return true, nil
	case p.config.KeepLastGood:
		return p.renew(ctx, held, why)
	default:
		p.release(held, why)
		return false, nil
	}
}

// renew is vet for a worn member that goes only once its successor is ready.
func (p *Pool) renew(ctx context.Context, held *lease, why Reason) (fit bool, err error) {
	done := make(chan error)
	go func() { // Close waits for the lease
		m := held.Value()
		successor, err := p.prepare(p.open)
		if err == nil {
			p.retire(m, why)
			*m = *successor
		}
		select {
		case done <- err:
		case <-ctx.Done():
			p.release(held, keep)
		}
	}()
	select {
	case err := <-done:
		return true, err
	case <-ctx.Done():
		return false, ctx.Err()
	}
}

// A broadcast wakes all that wait for something to happen.
type broadcast struct {
	mu       sync.Mutex
	happened chan struct{}
}

func (b *broadcast) next() <-chan struct{} {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.happened == nil {
		b.happened = make(chan struct{})
	}
	return b.happened
}

func (b *broadcast) send() {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.happened != nil {
		close(b.happened)
		b.happened = nil
	}
}
