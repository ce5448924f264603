package handler

import (
	"context"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/realm"
	"github.com/cjs/cjs/internal/seam"
)

// frames keeps each flight in its async context, as one more entry of AsyncLocalStorage's map.
type frames struct {
	realm  *realm.Realm
	key    goja.Value
	create goja.Callable
	// get is Map's, as a Go function, which works even while the runtime is being interrupted.
	get func(goja.FunctionCall) goja.Value
}

func newFrames(r *realm.Realm, script *goja.Object) *frames {
	r.Require("asynchooks/native.js") // which carries the context across promise jobs
	get, _ := script.Get("lookUp").Export().(func(goja.FunctionCall) goja.Value)
	return &frames{realm: r, key: script.Get("flightKey"), create: r.Function(script.Get("frameOf")), get: get}
}

// frameOf returns a new async context for f. It may throw.
func (s *frames) frameOf(f *flight) goja.Value {
	frame, err := s.create(goja.Undefined(), s.realm.VM.ToValue(&ticket{f}))
	s.realm.Check(err)
	return frame
}

// A ticket shows scripts nothing of its flight.
type ticket struct{ flight *flight }

// flightOf returns the flight that an async context belongs to, or nil.
func (s *frames) flightOf(store goja.Value) *flight {
	frame, isFrame := store.(*goja.Object)
	if !isFrame {
		return nil
	}
	if found, ok := s.get(goja.FunctionCall{This: frame, Arguments: []goja.Value{s.key}}).Export().(*ticket); ok {
		return found.flight
	}
	return nil
}

// route has the console, and the context that Go functions get, follow the async context.
func (s *frames) route() (undo func()) {
	loop, host := s.realm.Loop, seam.Of(s.realm.Loader).Pool()
	loop.RouteOutput = func() *seam.Output {
		if f := s.flightOf(loop.Store); f != nil {
			return f.output
		}
		return nil
	}
	host.RouteContext(func(turning context.Context) context.Context {
		if f := s.flightOf(loop.Store); f != nil {
			return withValues{turning, f.request.Context()}
		}
		return turning
	})
	return func() {
		loop.RouteOutput = nil
		host.RouteContext(nil)
	}
}

// withValues has a request's values but not its end, which would interrupt every request on the runtime.
type withValues struct {
	context.Context
	values context.Context
}

func (c withValues) Value(key any) any {
	if value := c.Context.Value(key); value != nil {
		return value
	}
	return c.values.Value(key)
}
