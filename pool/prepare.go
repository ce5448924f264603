package pool

import (
	"context"
	"errors"
	"time"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/exported"
	"github.com/cjs/cjs/internal/seam"
)

// settleTimeout bounds the callbacks that Prepare leaves ready, which its own deadline does not cover.
const settleTimeout = time.Minute

var errCutShort = errors.New("pool: Prepare returned nil, but one of its calls was cut short, which leaves the runtime unfit for use")

// prepare makes a member, unless the last failure to do so still stands.
func (p *Pool) prepare(ctx context.Context) (*member, error) {
	done, err := p.failures.admit(ctx)
	if err != nil {
		return nil, err
	}
	defer done()
	// What it prints is no part of the request that happened to need it.
	m, err := p.prepareCurrent(seam.WithOutput(ctx, nil))
	if err == nil {
		p.living.Add(1)
		return m, nil
	}
	if p.open.Err() == nil {
		p.failed.Add(1)
		if p.config.OnPrepareError != nil {
			p.config.OnPrepareError(err)
		}
	}
	return nil, err
}

// prepareCurrent makes a member. If that changes a file that it has loaded, as a build step does, a second
// member gets to see the result. There is no third, since Prepare may write the file every time.
func (p *Pool) prepareCurrent(ctx context.Context) (*member, error) {
	m, err := p.prepareOnce(ctx)
	if err != nil || !m.host().Outdated(nil) {
		return m, err
	}
	m.close()
	p.report(Outdated)
	return p.prepareOnce(ctx)
}

func (p *Pool) prepareOnce(ctx context.Context) (*member, error) {
	number := p.started.Add(1)
	loader, err := p.registry.Enable(goja.New(), p.config.Options...)
	if err != nil {
		return nil, err
	}
	m := &member{loader: loader, modules: exported.Modules{Loader: loader}, number: number}
	if p.config.Prepare != nil {
		edited := m.host().WatchEdits()
		err := m.host().Prepare(p.author, func() error { return p.setUp(ctx, m) })
		if p.failures.record(err, edited); err != nil {
			m.close()
			return nil, err
		}
	}
	m.ready = time.Now()
	p.prepared.Add(1)
	return m, nil
}

func (p *Pool) setUp(ctx context.Context, m *member) error {
	if err := p.config.Prepare(ctx, m.loader); err != nil {
		return err
	}
	if m.loader.Interrupted() {
		return errCutShort
	}
	ctx, cancel := context.WithTimeout(ctx, settleTimeout)
	defer cancel()
	platform := m.host().Platform()
	if platform == nil {
		if bare := m.bareLoop(); bare != nil {
			return bare.Settle(ctx)
		}
		return nil
	}
	if err := platform.Settle(ctx); err != nil {
		return err
	}
	return platform.FinishWrites(ctx)
}
