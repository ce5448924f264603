package ecma

// Closing is what a runtime lets go of when it is closed, without waiting for the collector. A realm's is State[Closing].
type Closing struct{ releases []func() }

// Add has Run call release.
func (c *Closing) Add(release func()) { c.releases = append(c.releases, release) }

// Run calls what was added, once.
func (c *Closing) Run() {
	for _, release := range c.releases {
		release()
	}
	c.releases = nil
}
