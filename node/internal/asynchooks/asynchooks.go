// Package asynchooks carries async context across promise jobs.
package asynchooks

import (
	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/loop"
	"github.com/cjs/cjs/internal/realm"
)

// Bindings returns the Go side of the module, and takes over the runtime's async context tracker.
func Bindings(r *realm.Realm) realm.Bindings {
	r.VM.SetAsyncContextTracker(tracker{r.Loop})
	resource := goja.Undefined() // the identity of the AsyncResource in whose scope a script is
	return realm.Bindings{
		"resource": func(goja.FunctionCall) goja.Value { return resource },
		"current":  func(goja.FunctionCall) goja.Value { return r.Loop.Store },
		"enter": func(call goja.FunctionCall) goja.Value {
			r.Loop.Store = call.Argument(0)
			return goja.Undefined()
		},
		// This is in Go because an interrupt skips a script's finally, and the frame would reach the host's next call.
		"within": func(call goja.FunctionCall) goja.Value {
			outer, outerResource := r.Loop.Store, resource
			defer func() { r.Loop.Store, resource = outer, outerResource }()
			r.Loop.Store, resource = call.Argument(0), call.Argument(1)
			result, err := r.Function(call.Argument(2))(goja.Undefined())
			r.Check(err)
			return result
		},
	}
}

type tracker struct{ loop *loop.Loop }

func (t tracker) Grab() any { return t.loop.Store }

func (t tracker) Resumed(grabbed any) {
	t.loop.Store = goja.Undefined()
	if frame, ok := grabbed.(goja.Value); ok { // a reaction from before the module loaded has none
		t.loop.Store = frame
	}
}

// Jobs run only on an empty stack, so there is no outer frame to go back to.
func (t tracker) Exited() { t.loop.Store = goja.Undefined() }
