// Package loop is the event loop: ticks, promise jobs, timers, posted tasks and
// immediates, in Node's order. It has no goroutine of its own, and runs on the one that waits.
package loop

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/dop251/goja"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/internal/seam"
)

// Loop is for the runtime's goroutine, except for the methods of Inbox.
type Loop struct {
	Inbox
	// Store is AsyncLocalStorage's current frame. Every callback runs with the one it was scheduled under.
	Store goja.Value
	// Scopes is set once scripts have loaded async_hooks.
	Scopes *Scopes
	// Listeners is set once scripts have a process object to listen on.
	Listeners Listeners
	// Fatal, if set, ends the process for an error that no script handled. Otherwise Go gets the error.
	Fatal func(error) error
	// RouteOutput, if set, replaces Output's rule. It is for a runtime with many requests in flight, and tells them apart by Store.
	RouteOutput func() *seam.Output
	// Culprit is the async context of what made Run fail, or nil if that is not known.
	Culprit goja.Value
	// Steps goes up before and after each callback, so it is odd while one runs. Any goroutine may read it.
	Steps atomic.Uint64

	loader *cjs.Loader
	host   seam.NodeHost

	ticks      []task
	timers     timers
	immediates []*Timer
	firing     *Timer
	referenced int // timers and immediates that keep the loop alive
	standing   standing
	rejections rejections
	failures   []failure // thrown where there was no caller to return them to
	caught     int       // how many exceptions the scripts' listeners have taken
	clock      clock
	usage      usage
	stopped    error
}

// task is a callback with the async context that it belongs to.
type task struct {
	call      goja.Callable
	arguments []goja.Value
	store     goja.Value
	scope     *Scope
}

// New returns the loop of a runtime, and takes over the runtime's rejection tracker.
func New(loader *cjs.Loader) *Loop {
	l := NewBare(loader)
	loader.Runtime().SetPromiseRejectionTracker(l.trackRejection)
	return l
}

// NewBare returns a loop that leaves the runtime as it is, and so reports no rejections.
func NewBare(loader *cjs.Loader) *Loop {
	l := &Loop{loader: loader, host: seam.Of(loader).Node(), Store: goja.Undefined(), clock: clock{origin: time.Now()}}
	l.wake = make(chan struct{}, 1)
	return l
}

// NextTick queues a callback ahead of promise jobs.
func (l *Loop) NextTick(call goja.Callable, arguments []goja.Value) {
	if l.stopped == nil {
		scope := l.Scopes.Begin("TickObject", nil) // first, since a hook may queue ticks
		l.ticks = append(l.ticks, task{call, arguments, l.Store, scope})
	}
}

func (l *Loop) run(t task) error { return l.offer(l.within(t)) }

// offer is Uncaught for a task's outcome. Listeners hear of an error in the async context that threw.
func (l *Loop) offer(err error) error {
	if err != nil && l.Culprit != nil {
		defer l.enter(l.enter(l.Culprit))
	}
	return l.Uncaught(err)
}

func (l *Loop) within(t task) error {
	defer l.enter(l.enter(t.store))
	depth := l.Scopes.Enter(t.scope)
	if _, err := t.call(goja.Undefined(), t.arguments...); err != nil {
		l.Culprit = t.store
		return err // Uncaught leaves the scope, once its listeners have run in it
	}
	l.Scopes.Exit(depth)
	return nil
}

// enter makes store the async context, and returns the one to go back to.
func (l *Loop) enter(store goja.Value) (outer goja.Value) {
	outer, l.Store = l.Store, store
	return outer
}

// BindPost returns a Post whose tasks run in the current async context.
func (l *Loop) BindPost() func(task func() error) bool {
	store, scope := l.Store, l.Scopes.Begin("GOTASK", nil)
	return func(task func() error) bool {
		return l.Post(func() error {
			depth := l.Scopes.Enter(scope)
			err := l.Within(store, task)
			if err == nil {
				l.Scopes.Exit(depth)
			}
			return err
		})
	}
}

// Within runs a posted task in an async context.
func (l *Loop) Within(store goja.Value, task func() error) error {
	defer l.enter(l.enter(store))
	l.Culprit = store // first, since task may panic with what a script threw
	err := task()
	if err == nil {
		l.Culprit = nil
	}
	return err
}

// Drain runs the ticks, and those that they queue.
func (l *Loop) Drain() error {
	for l.Pending() {
		if len(l.failures) > 0 {
			first := shift(&l.failures)
			l.Culprit = first.store
			return first.err
		}
		tick := shift(&l.ticks)
		err := l.run(tick)
		if l.Scopes.Destroy(tick.scope); err != nil {
			return err
		}
	}
	return nil
}

// Pending reports whether Drain has work.
func (l *Loop) Pending() bool { return len(l.ticks) > 0 || len(l.failures) > 0 }

// Leave drops the async context, which an interrupt would leave for the host's next call.
func (l *Loop) Leave() {
	l.Scopes.Drop(0)
	if left := l.enter(goja.Undefined()); l.Culprit == nil && !goja.IsUndefined(left) {
		l.Culprit = left
	}
}

// Alive reports whether there is work that keeps the loop running.
func (l *Loop) Alive() bool {
	return l.stopped == nil && (l.referenced > 0 || l.Pending() || l.rejections.pending() || l.Scopes.pending() || l.expecting())
}

// Run turns the loop until nothing keeps it alive or done reports true.
func (l *Loop) Run(ctx context.Context, done func() bool) error {
	defer l.usage.setActive(l.usage.setActive(true))
	turn := turn{loop: l, ctx: ctx, done: done}
	turn.step(func() error { return nil })
	for !turn.over() && l.Alive() {
		turn.runTimers()
		turn.poll()
		turn.runImmediates()
	}
	if turn.err == nil {
		return l.stopped
	}
	return turn.err
}

// RunPosted runs posted tasks, and those that they post, until none is left. It runs no timers, and never sleeps.
func (l *Loop) RunPosted(ctx context.Context) error {
	turn := turn{loop: l, ctx: ctx, done: func() bool { return false }}
	for !turn.over() && l.waiting() > 0 {
		turn.runPosted()
	}
	return turn.err
}

// turn is one call of Run.
type turn struct {
	loop *Loop
	ctx  context.Context
	done func() bool
	err  error
}

func (t *turn) over() bool { return t.err != nil || t.loop.stopped != nil || t.done() }

// step runs a callback, then its ticks and promise jobs, then reports the rejections that are left.
func (t *turn) step(callback func() error) {
	l := t.loop
	if l.stopped != nil {
		return
	}
	l.Culprit = nil
	l.Steps.Add(1)
	defer l.Steps.Add(1)
	t.err = l.loader.Do(t.ctx, callback)
	for t.err == nil && l.rejections.pending() {
		t.err = l.loader.Do(t.ctx, l.reportRejections)
	}
}

func (t *turn) runTimers() {
	l := t.loop
	for now := l.clock.now(); !t.over() && len(l.timers.heap) > 0 && l.timers.heap[0].due <= now; {
		t.step(func() error { return l.fire(l.timers.heap[0]) })
	}
}

func (t *turn) runImmediates() {
	l := t.loop
	if l.Scopes.pending() && !t.over() {
		t.step(l.Scopes.reportDestroyed)
	}
	// Those that these queue wait for the next turn.
	for left := len(l.immediates); left > 0 && !t.over(); left-- {
		t.step(func() error {
			// After one that threw, Node goes on to the next before it runs any tick.
			for {
				caught := l.caught
				if err := l.fire(shift(&l.immediates)); err != nil || l.caught == caught || left == 1 || len(l.immediates) == 0 {
					return err
				}
				left--
			}
		})
	}
}

// poll sleeps if there is nothing to do yet, then runs the posted tasks.
func (t *turn) poll() {
	l := t.loop
	if t.over() || !l.Alive() {
		return
	}
	if len(l.immediates) == 0 && l.waiting() == 0 && !l.Scopes.pending() {
		t.sleep()
	}
	t.runPosted()
}

func (t *turn) runPosted() {
	l := t.loop
	for left := l.waiting(); left > 0 && !t.over(); left-- {
		t.step(func() error { return l.offer(l.take()()) })
	}
}

func (t *turn) sleep() {
	l := t.loop
	defer l.usage.setActive(l.usage.setActive(false))
	var due <-chan time.Time
	if len(l.timers.heap) > 0 {
		timer := time.NewTimer(l.timers.heap[0].due - l.clock.now())
		defer timer.Stop()
		due = timer.C
	}
	select {
	case <-due:
	case <-l.wake:
	case <-t.ctx.Done():
		t.step(func() error { return nil }) // which fails with the context's error
	}
}

// Stop drops all work for good. Run then returns reason.
func (l *Loop) Stop(reason error) {
	if l.stopped == nil {
		l.stopped = reason
	}
	l.ticks, l.immediates, l.failures, l.timers, l.rejections = nil, nil, nil, timers{}, rejections{}
	l.close()
}

// Stopped returns the reason given to Stop, or nil.
func (l *Loop) Stopped() error { return l.stopped }

func shift[T any](queue *[]T) T {
	var none T
	first := (*queue)[0]
	(*queue)[0] = none
	*queue = (*queue)[1:]
	return first
}
