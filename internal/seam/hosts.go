package seam

import (
	"context"
	"sync"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/files"
	"github.com/cjs/cjs/internal/fscache"
	"github.com/cjs/cjs/internal/syntax"
)

// Each package sees of a Loader's inside only what it needs. Like the Loader, a host is for one goroutine at a time.

// Socket is embedded in a Loader to hand its inside to the functions below.
type Socket struct{ hosts Hosts }

// Hosts is what the root implements.
type Hosts interface {
	Node() NodeHost
	Pool() PoolHost
	Webpack() WebpackHost
	Tools() ToolHost
	Wasm() WasmHost
}

// NewSocket returns a Socket that holds hosts.
func NewSocket(hosts Hosts) Socket { return Socket{hosts} }

func (s *Socket) open() Hosts { return s.hosts }

// Of returns the inside of a *cjs.Loader.
func Of(loader interface{ open() Hosts }) Hosts { return loader.open() }

// Errors converts failures between Go and scripts.
type Errors interface {
	// Thrown returns the value that a script catches for err, or nil if scripts cannot catch it.
	Thrown(err error) goja.Value
	// Error returns err as a *cjs.Error. For a *goja.Exception, call it within Loader.Do.
	Error(err error) error
	// Failure returns the *cjs.Error for a thrown value or a rejection's reason.
	// It may run script code, so call it within Loader.Do.
	Failure(thrown goja.Value) error
}

// Scripts compiles JavaScript that is not a module.
type Scripts interface {
	// Embedded returns a function with the given parameters and body, which is compiled once
	// for the Registry. A name must always go with the same body.
	Embedded(name string, body func() (string, error), parameters ...string) (goja.Callable, error)
	// Program compiles a script with no wrapper, within the Registry's limits.
	Program(filename, source string) (*goja.Program, error)
}

// Disk is where a Loader reads.
type Disk interface {
	// Files is the Registry's filesystem.
	Files() *files.System
	// Dir is where the host's requests start.
	Dir() string
}

// NodeHost is a Loader as the node package sees it.
type NodeHost interface {
	Errors
	Scripts
	Disk
	// Plug connects the core modules and the event loop, and Platform returns what it was given, or nil.
	Plug(Platform)
	Platform() Platform
	// Read is told of a path that a script looks at. below says that a new file under it would change the answer.
	Read(name string, below bool)
	// Wrote is Registry.Invalidate for a script's own changes.
	Wrote(paths ...string)
	// History has the Registry's invalidations.
	History() *fscache.History
	// EditedProgram is Program, once edit has seen the tree.
	EditedProgram(filename, source string, edit func(*syntax.Tree)) (*goja.Program, error)
	// Loading reports whether a module other than the main one is being required.
	Loading() bool
	// Contexts are those of the calls in progress, any of which interrupts the runtime when it ends. Do not keep the slice.
	Contexts() []context.Context
	// Main returns require.main, or undefined.
	Main() goja.Value
	// MainUnsettled reports whether the main module is still in a top-level await.
	MainUnsettled() bool
	// SupportsModules reports whether the Registry has esm.Support.
	SupportsModules() bool
	// Builtin returns a built-in module as the running script would get it, or nil if there is none.
	Builtin(request string) (goja.Value, error)
}

// PoolHost is a Loader as the pool package sees it.
type PoolHost interface {
	Platform() Platform
	// Outdated reports whether an invalidation has named a path that the runtime rests on. It leaves out those by except, which may be nil.
	Outdated(except fscache.Author) bool
	// RouteContext has Loader.Context return what route makes of the outermost call's context, with the same Done. Nil ends that.
	RouteContext(route func(context.Context) context.Context)
	// Required is Loader.Require without its guard, if that request has loaded a module and no script or policy has a say. Otherwise it returns nil.
	Required(request string) goja.Value
	// HasESModule reports whether the runtime has linked this file as an ES module.
	HasESModule(filename string) bool
	// WatchEdits returns a function that reports whether the host has invalidated anything since. Any goroutine may call that.
	WatchEdits() (edited func() bool)
	// Prepare returns what call returns, or a *cjs.Error if it panics. What scripts write meanwhile is by author.
	// After a failure, the next runtime reads every file afresh.
	Prepare(author fscache.Author, call func() error) error
}

// WebpackHost is a Loader as the webpack package sees it.
type WebpackHost interface {
	Errors
	Scripts
	Disk
	// Page is where the package keeps its Page.
	Page() *Page
	// FindFile returns the real path of exactly this file, if the policies allow it.
	FindFile(name string) (filename string, err error)
	// ReadScript reads such a file as a global script, which is compiled once for the Registry. Call run within Loader.Do.
	ReadScript(filename string) (run func() error, err error)
}

// WasmHost is a Loader as the wasm package sees it.
type WasmHost interface {
	// Engines is where the package keeps what a Registry's runtimes share.
	Engines() *sync.Map
	// CacheSize is the Registry's limit of that name.
	CacheSize() int64
}

// ToolHost is a Loader as the command sees it.
type ToolHost interface {
	Disk
	Platform() Platform
	// HasGoModule reports whether the host supplies a module of this name.
	HasGoModule(name string) bool
	// Locate resolves a request of the file from, by the rules of require or of import.
	Locate(request, from string, importing bool) (Target, error)
	// Format returns how a file would be read by an import, or by require if imported is nil.
	Format(target Target, imported *Request) (Format, error)
	// Inspect reads and compiles a file, and keeps nothing. The last tree that observe sees is the one that would run.
	Inspect(filename string, format Format, observe func(*syntax.Tree)) (Source, *Unit, error)
	// RunText runs text as "node -e" does, as either kind of module, once edit has seen its tree.
	// edit may be nil. Call it within Loader.Do.
	RunText(text string, edit func(*syntax.Tree)) error
}
