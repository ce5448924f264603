package pool

import (
	"maps"
	"time"
)

// Stats describes a Pool at one moment.
type Stats struct {
	InUse, Idle int
	Preparing   int
	Prepared    int64 // runtimes made so far
	Failed      int64 // preparations that failed

	Waits  int64         // uses that found every runtime taken
	Waited time.Duration // by those together, until they had one or gave up
}

// Stats returns the current figures.
func (p *Pool) Stats() Stats {
	stat := p.members.Stat()
	return Stats{
		InUse: int(stat.AcquiredResources()), Idle: int(stat.IdleResources()),
		Preparing: int(stat.ConstructingResources()), Prepared: p.prepared.Load(), Failed: p.failed.Load(),
		Waits: p.waits.Load(), Waited: time.Duration(p.waited.Load()),
	}
}

// Retired returns how many runtimes have been retired for each reason that has occurred.
func (p *Pool) Retired() map[Reason]int64 {
	p.mu.Lock()
	defer p.mu.Unlock()
	return maps.Clone(p.retired)
}
