package pool

import (
	"context"
	"errors"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/seam"
)

// A reason is why a member is retired.
type reason int

const (
	keep        reason = iota
	interrupted        // scripts may have been left halfway
	busy               // a use left work that would run in the next
	outdated           // a file that it rests on has changed
	spent              // it has had all the uses that the Config allows
)

// beforeUse judges a member for a use that began when so many preparations had started.
func (p *Pool) beforeUse(m *member, started int64) reason {
	// One that started later has seen every change that came before the use. To ask for more could take for ever.
	if m.number <= started && m.host().Outdated(p.author) {
		return outdated
	}
	return keep
}

// afterUse judges a member whose use has returned err.
func (p *Pool) afterUse(ctx context.Context, m *member, err error) reason {
	platform := m.host().Platform()
	switch {
	case m.loader.Interrupted(), stoppedEngine(err):
		return interrupted
	case platform != nil && platform.Busy():
		return busy
	case platform != nil && err != nil && ctx.Err() != nil && platform.Alive():
		return busy // it gave up waiting, and a module's timer may yet resume it
	case m.host().Outdated(p.author):
		return outdated
	case p.config.Fresh:
		return spent
	}
	return keep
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
func (p *Pool) release(held *lease, why reason) {
	if why == keep {
		held.Release()
		return
	}
	held.Value().close()
	held.Hijack() // unlike Destroy, this frees the place before it returns
	if p.config.Fresh {
		p.refill()
	}
}

func (m *member) host() seam.PoolHost { return seam.Of(m.loader).Pool() }

func (m *member) close() {
	if platform := m.host().Platform(); platform != nil {
		platform.Close()
	}
}
