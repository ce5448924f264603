// Package asynchooks carries async context across promise jobs, and gives scripts the loop's scopes.
package asynchooks

import (
	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/loop"
	"github.com/cjs/cjs/internal/realm"
)

// Bindings returns the Go side of the module, and takes over the runtime's async context tracker.
func Bindings(r *realm.Realm) realm.Bindings {
	scopes := loop.NewScopes(r.VM)
	jobs := &tracker{loop: r.Loop, scopes: scopes}
	r.VM.SetAsyncContextTracker(jobs)
	procedure := func(body func(goja.FunctionCall)) func(goja.FunctionCall) goja.Value {
		return func(call goja.FunctionCall) goja.Value {
			body(call)
			return goja.Undefined()
		}
	}
	scopeOf := func(handle goja.Value) *loop.Scope {
		scope, _ := handle.Export().(*loop.Scope)
		return scope
	}
	return realm.Bindings{
		"current":   func(goja.FunctionCall) goja.Value { return r.Loop.Store },
		"enter":     procedure(func(call goja.FunctionCall) { r.Loop.Store = call.Argument(0) }),
		"trace":     procedure(func(goja.FunctionCall) { r.Loop.Scopes = scopes }),
		"id":        func(goja.FunctionCall) goja.Value { return r.VM.ToValue(scopes.Current().ID) },
		"triggerId": func(goja.FunctionCall) goja.Value { return r.VM.ToValue(scopes.Current().Trigger) },
		"resource":  func(goja.FunctionCall) goja.Value { return scopes.ResourceOf(scopes.Current()) },
		"newScope": func(call goja.FunctionCall) goja.Value {
			scope := scopes.Unannounced()
			scope.Resource, scope.Trigger = call.Argument(0), call.Argument(1).ToInteger()
			return r.VM.ToValue(scope)
		},
		"idOf":     func(call goja.FunctionCall) goja.Value { return r.VM.ToValue(scopeOf(call.Argument(0)).ID) },
		"announce": procedure(func(call goja.FunctionCall) { scopes.Announce(scopeOf(call.Argument(0)), call.Argument(1).String()) }),
		"destroy":  procedure(func(call goja.FunctionCall) { scopes.Destroy(scopeOf(call.Argument(0))) }),
		"fail":     procedure(func(call goja.FunctionCall) { r.Loop.Fail(call.Argument(0)) }),
		"listen": procedure(func(call goja.FunctionCall) {
			for i, hook := range [...]*loop.Hook{&scopes.Init, &scopes.Before, &scopes.After, &scopes.Destroyed, &jobs.resolved} {
				*hook, _ = call.Argument(i + 1).Export().(loop.Hook)
			}
			jobs.traced = call.Argument(0).ToBoolean()
		}),
		"onRejection": procedure(func(call goja.FunctionCall) { scopes.Rejected, _ = call.Argument(0).Export().(loop.Hook) }),
		// This is in Go because an interrupt skips a script's finally, and the frame would reach the host's next call.
		"within": func(call goja.FunctionCall) goja.Value {
			outer := r.Loop.Store
			defer func() { r.Loop.Store = outer }()
			r.Loop.Store = call.Argument(0)
			scope, depth := scopeOf(call.Argument(1)), 0
			if scope != nil {
				depth = scopes.Enter(scope)
				defer scopes.Drop(depth)
			}
			result, err := r.Function(call.Argument(2))(goja.Undefined())
			if scope != nil && (err == nil || r.Host.Thrown(err) != nil) {
				scopes.Exit(depth)
			}
			r.Check(err)
			return result
		},
	}
}
