package loop

import "time"

// usage divides the time since the loop first ran. It is active within Run unless it sleeps, and otherwise idle.
type usage struct {
	began, woke time.Time // woke is zero while it is idle
	active      time.Duration
}

// setActive returns the state to go back to.
func (u *usage) setActive(active bool) (was bool) {
	switch was = !u.woke.IsZero(); {
	case active && !was:
		if u.woke = time.Now(); u.began.IsZero() {
			u.began = u.woke
		}
	case was && !active:
		u.active, u.woke = u.active+time.Since(u.woke), time.Time{}
	}
	return was
}

// Usage returns zeros until the loop has begun to run.
func (l *Loop) Usage() (idle, active time.Duration) {
	u, now := &l.usage, time.Now()
	if u.began.IsZero() {
		return 0, 0
	}
	if active = u.active; !u.woke.IsZero() {
		active += now.Sub(u.woke)
	}
	return now.Sub(u.began) - active, active
}
