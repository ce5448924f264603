// Package realm is what the core modules of one runtime have in common: the
// host's grants, the event loop, and each other.
package realm

import (
	"io"

	"github.com/dop251/goja"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/internal/loop"
	"github.com/cjs/cjs/internal/seam"
)

// Config is node.Config, which documents it.
type Config struct {
	Stdout, Stderr io.Writer
	Stdin          io.Reader
	Env            []string
	Args           []string
	Writable       bool
	RevealHost     bool
}

// Files are the descriptors and pending changes of the fs module.
type Files interface {
	Pending() bool
	Writing() bool
	// Settle notes that no work is left to write the files that are open.
	Settle()
	// LoseUnfinished adds to Lost the files opened for writing since then.
	LoseUnfinished()
	CloseDropped()
	CloseAll()
}

// Realm is for the runtime's goroutine only.
type Realm struct {
	VM     *goja.Runtime
	Loader *cjs.Loader
	Host   seam.NodeHost
	Loop   *loop.Loop
	Config Config
	Cwd    string // what process.cwd returns

	// Entry returns process.argv[1], and Exit ends the process with a status.
	Entry func() string
	Exit  func(status int)
	// Core is the library of the core modules.
	Core Library
	// WatchFolder, if set, has every change in a folder invalidated until release is called, whoever makes it.
	WatchFolder func(dir string) (release func(), err error)

	Files Files   // nil until fs is loaded
	Lost  []error // failed writes that no script could be told of

	CoreNames []string // the core modules that were asked for, in order

	libraries map[string]Library
	modules   map[string]*goja.Object
	closers   []func()
	closed    bool
}

// Of returns the Realm that node.Enable made for loader, or nil.
func Of(loader *cjs.Loader) *Realm { return *ecma.State[*Realm](ecma.RealmOf(loader.Runtime())) }

// OnClose has Close call release, which must not touch the runtime. After Close, it calls release itself.
func (r *Realm) OnClose(release func()) {
	if r.closed {
		release()
		return
	}
	r.closers = append(r.closers, release)
}

// Close releases what the modules hold, the latest first.
func (r *Realm) Close() {
	closers := r.closers
	r.closers, r.closed = nil, true
	for _, release := range closers {
		defer release() // so that one that panics does not keep the rest from running
	}
}
