// Package realm is what the core modules of one runtime have in common: the
// host's grants, the event loop, and each other.
package realm

import (
	"io"
	"path"
	"strings"

	"github.com/dop251/goja"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/internal/seam"
	"github.com/cjs/cjs/node/internal"
	"github.com/cjs/cjs/node/internal/loop"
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

// Bindings are the Go functions of one folder.
type Bindings map[string]func(goja.FunctionCall) goja.Value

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
	// Natives returns the function that makes a folder's bindings, or nil.
	Natives func(folder string) func(*Realm) Bindings

	Files Files   // nil until fs is loaded
	Lost  []error // failed writes that no script could be told of

	modules map[string]*goja.Object
	closers []func()
	closed  bool
}

// Require returns the exports of a script such as "buffer/index.js", or of the bindings
// such as "buffer/native.js". It loads them on first use, and throws if that fails.
func (r *Realm) Require(file string) goja.Value {
	if module := r.modules[file]; module != nil {
		return module.Get("exports")
	}
	if r.modules == nil {
		r.modules = map[string]*goja.Object{}
	}
	module, exports, finished := r.VM.NewObject(), r.VM.NewObject(), false
	r.Check(module.Set("exports", exports))
	r.modules[file] = module
	// Node's core modules take no time to load, so ours must not reorder timers.
	resume := r.Loop.Pause()
	defer func() {
		if resume(); !finished {
			delete(r.modules, file)
		}
	}()
	if folder, ok := strings.CutSuffix(file, "/native.js"); ok {
		for name, function := range r.Natives(folder)(r) {
			r.Check(exports.Set(name, r.NewFunction(name, function)))
		}
	} else {
		r.run(file, module, exports)
	}
	finished = true
	return module.Get("exports")
}

// Loaded reports whether Require has been called for file.
func (r *Realm) Loaded(file string) bool { return r.modules[file] != nil }

func (r *Realm) run(file string, module, exports *goja.Object) {
	body, err := r.Host.Embedded("node:internal/"+file, func() (string, error) {
		source, err := internal.Scripts.ReadFile(file)
		return string(source), err
	}, "exports", "require", "module")
	r.Check(err)
	require := r.NewFunction("require", func(call goja.FunctionCall) goja.Value {
		target := path.Join(path.Dir(file), call.Argument(0).String())
		if !strings.Contains(target, "/") {
			target += "/index"
		}
		return r.Require(strings.TrimSuffix(target, ".js") + ".js")
	})
	_, err = body(exports, exports, require, module)
	r.Check(err)
}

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
