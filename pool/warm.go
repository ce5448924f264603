package pool

import (
	"cmp"
	"context"
	"errors"

	"github.com/jackc/puddle/v2"
)

// Warm prepares a runtime for every empty place, and replaces the idle ones that are out of date. It returns the first failure,
// even with [Config.KeepLastGood], so call it at start-up and after an edit. If ctx ends, the preparations under way go on.
func (p *Pool) Warm(ctx context.Context) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	p.failures.endPause()
	if err := p.vetIdle(ctx); err != nil {
		return err
	}
	// The first goes alone, so that a broken script runs once and a good one is compiled once.
	if err := p.fill(ctx, 1); err != nil {
		return err
	}
	if err := p.fill(ctx, p.config.Size-int(p.members.Stat().TotalResources())); err != nil || p.living.Load() > 0 {
		return err
	}
	// Others are preparing every place, and may yet fail.
	held, err := p.acquire(ctx, false)
	if err == nil {
		p.release(held, keep)
	}
	return err
}

func (p *Pool) vetIdle(ctx context.Context) (err error) {
	started := p.started.Load()
	for _, held := range p.members.AcquireAllIdle() {
		fit := true
		if err == nil {
			fit, err = p.vet(ctx, held, started)
		}
		if fit {
			p.release(held, keep)
		}
	}
	return err
}

// fill prepares up to count members at once, as far as there are empty places.
func (p *Pool) fill(ctx context.Context, count int) (first error) {
	results := make(chan error, count)
	for range count {
		if !p.inBackground(func() { results <- p.create() }) {
			return ErrClosed
		}
	}
	for range count {
		select {
		case err := <-results:
			first = cmp.Or(first, err)
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return first
}

// create prepares an idle member if there is an empty place.
func (p *Pool) create() error {
	defer p.returns.send()
	switch err := p.members.CreateResource(p.open); {
	case p.open.Err() != nil:
		return ErrClosed
	case errors.Is(err, puddle.ErrNotAvailable):
		return nil
	default:
		return err
	}
}

// inBackground starts work that Close waits for. It reports false after Close.
func (p *Pool) inBackground(work func()) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.open.Err() != nil {
		return false
	}
	p.background.Go(work)
	return true
}
