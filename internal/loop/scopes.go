package loop

import "github.com/dop251/goja"

// A Scope is what async_hooks knows of a piece of asynchronous work.
type Scope struct {
	ID, Trigger int64
	Resource    goja.Value // nil until someone asks for it
	destroyed   bool
}

// Hook is a function of the scripts' that never throws. Unlike a Callable, it runs no promise jobs when it returns.
type Hook = func(goja.FunctionCall) goja.Value

// Scopes numbers callbacks, and tells the scripts' hooks of them. A loop has none until async_hooks loads,
// and a nil *Scopes does nothing.
type Scopes struct {
	// Each is nil while no script listens.
	Init, Before, After, Destroyed, Rejected Hook

	vm        *goja.Runtime
	lastID    int64
	topLevel  Scope
	open      []*Scope
	destroyed []int64
}

// NewScopes returns the scopes of a runtime that is at its top level.
func NewScopes(vm *goja.Runtime) *Scopes { return &Scopes{vm: vm, lastID: 1, topLevel: Scope{ID: 1}} }

// Current returns the scope whose callback runs.
func (s *Scopes) Current() *Scope {
	if len(s.open) == 0 {
		return &s.topLevel
	}
	return s.open[len(s.open)-1]
}

// ResourceOf returns the object that stands for scope.
func (s *Scopes) ResourceOf(scope *Scope) goja.Value {
	if scope.Resource == nil {
		scope.Resource = s.vm.NewObject()
	}
	return scope.Resource
}

// Unannounced returns a scope of which no hook has been told.
func (s *Scopes) Unannounced() *Scope {
	s.lastID++
	return &Scope{ID: s.lastID}
}

// Begin returns the scope of work that the current one starts. resource may be nil.
func (s *Scopes) Begin(kind string, resource goja.Value) *Scope {
	if s == nil {
		return nil
	}
	scope := s.Unannounced()
	scope.Trigger, scope.Resource = s.Current().ID, resource
	s.Announce(scope, kind)
	return scope
}

// Announce calls the init hooks.
func (s *Scopes) Announce(scope *Scope, kind string) {
	if s.Init != nil {
		s.call(s.Init, s.vm.ToValue(scope.ID), s.vm.ToValue(kind), s.vm.ToValue(scope.Trigger), s.ResourceOf(scope))
	}
}

// Enter makes scope the current one, and returns the depth for Exit. scope is nil for work older than s.
func (s *Scopes) Enter(scope *Scope) (depth int) {
	if s == nil {
		return 0
	}
	if scope == nil {
		scope = s.Unannounced()
	}
	depth, s.open = len(s.open), append(s.open, scope)
	s.Tell(s.Before, scope)
	return depth
}

// Exit leaves the scopes that are deeper than depth.
func (s *Scopes) Exit(depth int) {
	for s != nil && len(s.open) > depth {
		last := len(s.open) - 1
		s.Tell(s.After, s.open[last])
		s.Drop(last)
	}
}

// Drop is Exit without the hooks, for a script that has been stopped.
func (s *Scopes) Drop(depth int) {
	if s != nil && len(s.open) > depth {
		clear(s.open[depth:])
		s.open = s.open[:depth]
	}
}

// Destroy has the destroy hooks called, once, before the next immediates.
func (s *Scopes) Destroy(scope *Scope) {
	if scope == nil || scope.destroyed {
		return
	}
	if scope.destroyed = true; s.Destroyed != nil {
		s.destroyed = append(s.destroyed, scope.ID)
	}
}

// Tell calls hook, unless it is nil, with the id and the resource of scope.
func (s *Scopes) Tell(hook Hook, scope *Scope) {
	if hook != nil {
		s.call(hook, s.vm.ToValue(scope.ID), s.ResourceOf(scope))
	}
}

func (s *Scopes) call(hook Hook, arguments ...goja.Value) {
	hook(goja.FunctionCall{This: goja.Undefined(), Arguments: arguments})
}

func (s *Scopes) pending() bool { return s != nil && len(s.destroyed) > 0 }

func (s *Scopes) reportDestroyed() error {
	for s.pending() {
		if id := shift(&s.destroyed); s.Destroyed != nil {
			s.call(s.Destroyed, s.vm.ToValue(id))
		}
	}
	return nil
}
