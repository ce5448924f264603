package loop

import "sync"

// Inbox is how other goroutines reach the loop. It is safe for concurrent use.
type Inbox struct {
	mu     sync.Mutex
	posted []func() error
	holds  int
	closed bool
	wake   chan struct{}

	adopted       bool // new holds are not standing work
	standingHolds int
}

// Post queues task for the loop's goroutine. It reports false if the loop has stopped.
func (in *Inbox) Post(task func() error) bool {
	in.mu.Lock()
	defer in.mu.Unlock()
	if !in.closed {
		in.posted = append(in.posted, task)
		in.signal()
	}
	return !in.closed
}

// Hold keeps the loop alive until release is first called.
func (in *Inbox) Hold() (release func()) {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.holds++
	early := !in.adopted
	return sync.OnceFunc(func() {
		in.mu.Lock()
		defer in.mu.Unlock()
		if in.holds--; early && in.adopted {
			in.standingHolds--
		}
		in.signal()
	})
}

// Wake has a Run that sleeps ask again whether it is done.
func (in *Inbox) Wake() { in.signal() }

func (in *Inbox) signal() {
	select {
	case in.wake <- struct{}{}:
	default:
	}
}

func (in *Inbox) expecting() bool {
	in.mu.Lock()
	defer in.mu.Unlock()
	return in.holds > 0 || len(in.posted) > 0
}

// adoptHolds makes the holds so far standing work. Call it once.
func (in *Inbox) adoptHolds() {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.adopted, in.standingHolds = true, in.holds
}

func (in *Inbox) expectingBeyond(standingPosts int) bool {
	in.mu.Lock()
	defer in.mu.Unlock()
	return in.holds > in.standingHolds || len(in.posted) > standingPosts
}

func (in *Inbox) waiting() int {
	in.mu.Lock()
	defer in.mu.Unlock()
	return len(in.posted)
}

func (in *Inbox) take() func() error {
	in.mu.Lock()
	defer in.mu.Unlock()
	return shift(&in.posted)
}

func (in *Inbox) close() {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.closed, in.posted = true, nil
}
