// Package seam joins the root package to the optional ones without giving either side
// a public name. The root implements Host; the others implement the rest.
package seam

import (
	"context"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/files"
	"github.com/cjs/cjs/internal/syntax"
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
	Runtime() *goja.Runtime
	Throw(error)

	// Files is the Registry's filesystem.
	Files() *files.System
	// Dir is where the host's requests start.
	Dir() string
	// Main returns require.main, or undefined.
	Main() goja.Value
	// MainUnsettled reports whether the main module is still in a top-level await.
	MainUnsettled() bool
	// SupportsModules reports whether the Registry has esm.Support.
	SupportsModules() bool

	// Outdated reports whether Invalidate has named a path that a loaded module rests on.
	Outdated() bool
	// Spoiled reports whether a call was ever cut short, so that scripts may have been left halfway.
	Spoiled() bool

	// Plug connects the package that supplies core modules and the event loop.
	Plug(Platform)
	// Platform returns what Plug was given, or nil.
	Platform() Platform
	// Page is where the webpack package keeps its Page.
	Page() *Page

	// Builtin returns a built-in module as the running script would get it, or nil if there is none.
	Builtin(request string) (goja.Value, error)
	// HasGoModule reports whether the host supplies a module of this name.
	HasGoModule(name string) bool
	// Embedded returns a function with the given parameters and body, which is compiled once
	// for the Registry. A name must always go with the same body.
	Embedded(name string, body func() (string, error), parameters ...string) (goja.Callable, error)
	// FindFile returns the real path of exactly this file, if the policies allow it.
	FindFile(name string) (filename string, err error)
	// ReadScript reads such a file as a global script, which is compiled once for the Registry. Call run within Loader.Do.
	ReadScript(filename string) (run func() error, err error)
	// RunText runs text as "node -e" does, as either kind of module, once edit has seen its tree.
	// edit may be nil. Call it within Loader.Do.
	RunText(text string, edit func(*syntax.Tree)) error
	// Program compiles a script with no wrapper, within the Registry's limits.
	Program(filename, source string) (*goja.Program, error)

	// Locate resolves a request of the file from, by the rules of require or of import.
	Locate(request, from string, importing bool) (Target, error)
	// Format returns how a file would be read by an import, or by require if imported is nil.
	Format(target Target, imported *Request) (Format, error)
	// Inspect reads and compiles a file, and keeps nothing. The last tree that observe sees is the one that would run.
	Inspect(filename string, format Format, observe func(*syntax.Tree)) (Source, *Unit, error)

	// Recovering returns what call returns, or a *cjs.Error if it panics.
	Recovering(call func() error) error
	// Thrown returns the value that a script catches for err, or nil if scripts cannot catch it.
	Thrown(err error) goja.Value
	// Error returns err as a *cjs.Error. For a *goja.Exception, call it within Loader.Do.
	Error(err error) error
	// Failure returns the *cjs.Error for a thrown value or a rejection's reason.
	// It may run script code, so call it within Loader.Do.
	Failure(thrown goja.Value) error
}

// Page is a *webpack.Page.
type Page interface {
	Run(ctx context.Context, scripts ...string) error
}

// Platform is what the node package adds to a Loader.
type Platform interface {
	// Core returns the exports of any core module, by its canonical name. It may throw.
	Core(name string) goja.Value

	// LeftOut reports whether a core module only stands in for Node's.
	LeftOut(name string) bool
	// NodeGlobals lists the globals that Node has, whether or not this runtime does.
	NodeGlobals() []string

	// Starting is told which file is the main module, before that runs. It is "" for text that has no file.
	Starting(filename string)
	// Uncaught is told, before any promise job runs, that the main module failed.
	// It returns nil if a script handled that.
	Uncaught(err error) error
	// Drain runs what is due before promise jobs. The outermost call into scripts ends with it,
	// after which the engine runs the jobs.
	Drain() error
	// Pending reports whether the jobs left more for Drain.
	Pending() bool
	// Leave is told that the outermost call is over, however it ended.
	Leave()

	// Busy reports whether the event loop has any work left, or is over.
	Busy() bool
	// Close ends the event loop.
	Close()
}
