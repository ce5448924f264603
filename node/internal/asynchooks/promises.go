package asynchooks

import (
	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/loop"
)

// tracker follows promise reactions. goja tells of each then and await, but not of the promises themselves.
type tracker struct {
	loop     *loop.Loop
	scopes   *loop.Scopes
	traced   bool // a hook wants to hear of promises
	resolved loop.Hook
	running  *loop.Scope
}

type tracedReaction struct {
	frame goja.Value
	scope *loop.Scope
}

func (t *tracker) Grab() any {
	if t.traced {
		return tracedReaction{t.loop.Store, t.scopes.Begin("PROMISE", nil)}
	}
	return t.loop.Store
}

func (t *tracker) Resumed(grabbed any) {
	t.loop.Store, t.running = goja.Undefined(), nil
	switch grabbed := grabbed.(type) { // a reaction from before the module loaded has neither
	case goja.Value:
		t.loop.Store = grabbed
	case tracedReaction:
		t.loop.Store, t.running = grabbed.frame, grabbed.scope
	}
	if t.running == nil && t.traced {
		t.running = t.scopes.Unannounced()
	}
	if t.running != nil {
		t.scopes.Enter(t.running)
	}
}

// Jobs run only on an empty stack, so there is no outer frame or scope to go back to.
func (t *tracker) Exited() {
	if t.running != nil {
		t.scopes.Tell(t.resolved, t.running)
		t.scopes.Exit(0)
		t.scopes.Destroy(t.running)
	} else if t.traced { // since this job began
		t.scopes.Tell(t.scopes.After, t.scopes.Unannounced())
	}
	t.loop.Store, t.running = goja.Undefined(), nil
}
