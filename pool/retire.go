package pool

import (
	"context"
	"errors"
	"time"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/internal/loop"
	"github.com/cjs/cjs/internal/seam"
)

// A Reason is why a runtime was retired. Its text suits a metric's label.
type Reason string

// The reasons.
const (
	Interrupted Reason = "interrupted" // a call was cut short, so scripts may have been left halfway
	Busy        Reason = "busy"        // a use left work that would run in the next
	Outdated    Reason = "outdated"    // a file that it rests on has changed
	Spent       Reason = "spent"       // it has had the uses that MaxUses or Fresh allows
	Expired     Reason = "expired"     // it has reached MaxAge

	keep Reason = ""
)

// wear returns why a member that still works is due to be replaced, or keep.
func (p *Pool) wear(m *member) Reason {
	switch {
	case m.host().Outdated(p.author):
		return Outdated
	case p.spent(m):
		return Spent
	case p.config.MaxAge > 0 && time.Since(m.ready) >= p.config.MaxAge:
		return Expired
	}
	return keep
}

func (p *Pool) spent(m *member) bool {
	return p.config.Fresh && m.uses > 0 || p.config.MaxUses > 0 && m.uses >= p.config.MaxUses
}

// afterUse judges a member whose use has returned err.
func (p *Pool) afterUse(ctx context.Context, m *member, err error) Reason {
	platform := m.host().Platform()
	switch {
	case m.loader.Interrupted(), stoppedEngine(err):
		return Interrupted
	case platform != nil && platform.Busy():
		return Busy
	case platform != nil && err != nil && ctx.Err() != nil && platform.Alive():
		return Busy // it gave up waiting, and a module's timer may yet resume it
	case platform == nil && m.bareLoop() != nil && m.bareLoop().Busy():
		return Busy
	case p.config.KeepLastGood:
		return keep // until the next use has a successor for it
	}
	return p.wear(m)
}

// stoppedEngine is for a use that calls goja itself, where the Loader does not see the failure.
func stoppedEngine(err error) bool {
	// errors.As would unwrap a thrown value, which runs script code.
	for ; err != nil; err = errors.Unwrap(err) {
		switch err.(type) { //nolint:errorlint // see above
		case *goja.InterruptedError, *goja.StackOverflowError:
			return true
		case *goja.Exception:
			return false
		}
	}
	return false
}

// release ends a lease, and retires its member unless why is keep.
func (p *Pool) release(held *lease, why Reason) {
	defer p.returns.send()
	if why == keep {
		held.Release()
		return
	}
	if p.config.Fresh {
		// If this fails, the next Use prepares a runtime itself and gets the error.
		defer p.inBackground(func() { _ = p.create() })
	}
	defer held.Hijack() // unlike Destroy, this frees the place before it returns
	p.retire(held.Value(), why)
}

func (p *Pool) retire(m *member, why Reason) {
	p.living.Add(-1)
	m.close()
	p.report(why)
}

func (p *Pool) report(why Reason) {
	p.mu.Lock()
	p.retired[why]++
	p.mu.Unlock()
	if p.config.OnRetire != nil {
		p.config.OnRetire(why)
	}
}

func (m *member) host() seam.PoolHost { return seam.Of(m.loader).Pool() }

// bareLoop returns the loop that bind makes for its work in a runtime without node, or nil.
func (m *member) bareLoop() *loop.Loop {
	return *ecma.State[*loop.Loop](ecma.RealmOf(m.loader.Runtime()))
}

func (m *member) close() {
	if platform := m.host().Platform(); platform != nil {
		platform.Close()
	} else {
		ecma.State[ecma.Closing](ecma.RealmOf(m.loader.Runtime())).Run()
	}
}
