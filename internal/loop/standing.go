package loop

import (
	"context"

	"github.com/dop251/goja"
)

// Standing work belongs to the runtime, and not to the call that happens to be under way: what a module
// starts while it loads, what is there when a pool has prepared the runtime, and what the callbacks of those start.
// It keeps the loop alive like any other, but a pool can leave it for the next use.
type standing struct {
	running bool // one of its callbacks is
	timers  int  // of those that Loop.referenced counts
	posts   int
}

func (l *Loop) startsStanding() bool { return l.standing.running || l.host.Loading() }

// runAs says whose callback runs, and returns what to go back to.
func (l *Loop) runAs(standing bool) (outer bool) {
	outer, l.standing.running = l.standing.running, standing
	return outer
}

// AfterIO runs a callback in the poll phase, where Node completes input and output. kind is its type for async_hooks.
func (l *Loop) AfterIO(call goja.Callable, kind string) {
	t, standing := task{call: call, store: l.Store, scope: l.Scopes.Begin(kind, nil)}, l.startsStanding()
	if standing {
		l.standing.posts++
	}
	l.Post(func() error {
		if standing {
			l.standing.posts--
		}
		defer l.runAs(l.runAs(standing))
		defer l.Scopes.Destroy(t.scope)
		return l.within(t)
	})
}

// Settle runs the work that is ready without waiting for any, and makes what is left standing work.
func (l *Loop) Settle(ctx context.Context) error {
	if l.stopped != nil {
		return nil
	}
	patience := 100_000 // immediates can queue each other for ever
	err := l.Run(ctx, func() bool {
		patience--
		return patience < 0 || len(l.immediates) == 0 && l.waiting() == 0
	})
	for _, timers := range [...][]*Timer{l.timers.heap, l.immediates} {
		for _, t := range timers {
			t.standing = true
		}
	}
	l.standing.timers = l.referenced
	l.adoptHolds()
	return err
}

// Busy reports whether the loop is over, or has work other than standing work.
func (l *Loop) Busy() bool {
	return l.stopped != nil || l.Pending() || l.rejections.pending() ||
		l.referenced > l.standing.timers || l.expectingBeyond(l.standing.posts)
}
