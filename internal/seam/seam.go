// Package seam joins the root package to the optional ones without giving either side
// a public name. The root implements the hosts; the others implement the rest.
package seam

import (
	"context"

	"github.com/dop251/goja"
)

// Option is implemented by embedding Sealed, which only this module can do.
type Option interface{ option() }

// Sealed makes the type that embeds it an Option.
type Sealed struct{}

func (Sealed) option() {}

// Page is a *webpack.Page.
type Page interface {
	Run(ctx context.Context, scripts ...string) error
}

// Platform is what the node package adds to a Loader.
type Platform interface {
	// Core returns the exports of any core module, by its canonical name. It may throw.
	Core(name string) goja.Value

	// PatchedReadFile returns fs.readFileSync if a script has replaced that, and otherwise nil.
	PatchedReadFile() goja.Callable
	// Tracer returns what publishes a "require" or an "import" on its diagnostics channel, or nil if no script uses channels.
	// It takes the function that loads, the request, and the parent's filename or URL.
	Tracer(operation string) goja.Value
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

	// Hold and BindPost are those of node.Process.
	Hold() (release func())
	BindPost() (post func(task func() error) bool)

	// Settle runs the work that is ready. What is left is the runtime's own, like what modules start while they load.
	Settle(ctx context.Context) error
	// Alive reports whether the event loop has any work left.
	Alive() bool
	// Busy reports whether the event loop has work other than the runtime's own, or is over.
	Busy() bool
	// FinishWrites runs the callbacks of the writes under way, and returns what went wrong with them.
	FinishWrites(ctx context.Context) error
	// Retire is Close, but returns the writes that were lost.
	Retire() error
	// Close ends the event loop.
	Close()
}
