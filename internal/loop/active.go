package loop

// Active counts the timers and the immediates that keep the loop alive. A timer counts while its callback runs.
func (l *Loop) Active() (timeouts, immediates int) {
	for _, t := range l.timers.heap {
		if t.referenced {
			timeouts++
		}
	}
	immediates = l.referenced - timeouts
	if t := l.firing; t != nil && t.referenced && t.running && t.order > 0 {
		timeouts++
	}
	return timeouts, immediates
}
