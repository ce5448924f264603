package pool

import (
	"context"

	"github.com/dop251/goja"
)

// sharedLease is the seam.Lease of a use that serves many requests.
type sharedLease struct {
	pool   *Pool
	member *member
	held   *lease
}

func (l sharedLease) Fresh() bool              { return l.pool.config.Fresh }
func (l sharedLease) Closing() <-chan struct{} { return l.pool.open.Done() }

func (l sharedLease) Room() (size, free int) {
	p := l.pool
	return p.config.Size, p.config.Size - int(p.demand.Load()-p.placeless.Load())
}

func (l sharedLease) Load(ctx context.Context, request string) (goja.Value, error) {
	return l.member.modules.Load(ctx, request)
}

// Vacate keeps one long response from holding up a reload. At most Size runtimes drain without a place.
func (l sharedLease) Vacate() {
	p, m := l.pool, l.member
	if p.config.Fresh || p.config.KeepLastGood || m.vacated != keep {
		return
	}
	why := p.wear(m)
	p.mu.Lock()
	defer p.mu.Unlock()
	if why == keep || p.open.Err() != nil || p.placeless.Load() >= int64(p.config.Size) {
		return
	}
	m.vacated = why
	p.placeless.Add(1)
	p.background.Add(1)
	l.held.Hijack()
}

// retireVacated is release for a member that has given up its place.
func (p *Pool) retireVacated(m *member) {
	defer p.background.Done()
	defer p.placeless.Add(-1)
	p.retire(m, m.vacated)
}

func (l sharedLease) Admit() bool {
	if l.Draining() {
		return false
	}
	l.member.uses++
	return true
}

func (l sharedLease) Draining() bool {
	p := l.pool
	if p.open.Err() != nil || l.member.loader.Interrupted() {
		return true
	}
	if p.config.KeepLastGood && p.failures.broken() {
		return false
	}
	return p.wear(l.member) != keep
}
