package pool

// sharedLease is the seam.Lease of a use that serves many requests.
type sharedLease struct {
	pool   *Pool
	member *member
}

func (l sharedLease) Fresh() bool              { return l.pool.config.Fresh }
func (l sharedLease) Closing() <-chan struct{} { return l.pool.open.Done() }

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
