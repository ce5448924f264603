// Package seam joins the root package to the optional ones without giving either side
// a public name. The root implements Host; the others implement the rest.
package seam

import (
	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/files"
)

// Option is implemented by embedding Sealed, which only this module can do.
type Option interface{ option() }

// Sealed makes the type that embeds it an Option.
type Sealed struct{}

func (Sealed) option() {}

// Socket is embedded in a public type to hand its inside to HostOf.
type Socket[T any] struct{ inside T }

// NewSocket returns a Socket that holds inside.
func NewSocket[T any](inside T) Socket[T] { return Socket[T]{inside} }

func (s *Socket[T]) open() T { return s.inside }

// HostOf returns the inside of a *cjs.Loader.
func HostOf(loader interface{ open() Host }) Host { return loader.open() }

// Host is the inside of a Loader. Like the Loader, it is for one goroutine at a time.
type Host interface {
	// Files is the Registry's filesystem.
	Files() *files.System
	// Dir is where the host's requests start.
	Dir() string
	// Main returns require.main, or undefined.
	Main() goja.Value

	// Plug connects the package that supplies core modules and the event loop.
	Plug(Platform)
	// Platform returns what Plug was given, or nil.
	Platform() Platform

	// Builtin returns a built-in module as the running script would get it, or nil if there is none.
	Builtin(request string) (goja.Value, error)
	// Embedded returns a function with the given parameters and body, which is compiled once
	// for the Registry. A name must always go with the same body.
	Embedded(name, body string, parameters ...string) (goja.Callable, error)
	// Program compiles a script with no wrapper, within the Registry's limits.
	Program(filename, source string) (*goja.Program, error)

	// Thrown returns the value that a script catches for err, or nil if scripts cannot catch it.
	Thrown(err error) goja.Value
	// Failure returns the *cjs.Error for a thrown value or a rejection's reason.
	// It may run script code, so call it within Loader.Do.
	Failure(thrown goja.Value) error
}

// Platform is what the node package adds to a Loader.
type Platform interface {
	// Supplies reports whether Core knows a canonical core name.
	Supplies(name string) bool
	// Core returns a core module's exports.
	Core(name string) (goja.Value, error)

	// Uncaught is told, before any promise job runs, that the main module failed.
	// It returns nil if a script handled that.
	Uncaught(err error) error
	// Drain runs what is due before promise jobs. The outermost call into scripts ends with it,
	// after which the engine runs the jobs.
	Drain() error
	// Pending reports whether the jobs left more for Drain.
	Pending() bool
}
