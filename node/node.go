// Package node gives a [cjs.Loader] Node's core modules, its globals and an event loop.
//
//	process, err := node.Enable(loader, node.Config{Stdout: os.Stdout})
//	defer process.Close()
//	exports, err := loader.Require(ctx, "./app")
//	err = process.Wait(ctx)
//
// Scripts get only what the [Config] grants. The network, child processes and threads are left out:
// those modules load, and a call throws ERR_NOT_SUPPORTED. [Process.Extend] adds to a core module,
// and [cjs.WithModule] replaces one.
package node

import (
	"cmp"
	"context"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/internal/corenames"
	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/internal/fault"
	"github.com/cjs/cjs/internal/loop"
	"github.com/cjs/cjs/internal/realm"
	"github.com/cjs/cjs/internal/seam"
	"github.com/cjs/cjs/node/internal"
	"github.com/cjs/cjs/node/internal/leftout"
)

// Config is what scripts are granted. The zero value grants reading the Registry's filesystem and nothing else.
type Config struct {
	// Stdout and Stderr are written on the runtime's goroutine. Nil discards.
	Stdout, Stderr io.Writer
	// Stdin is empty if nil. Close ends a read that is under way by a deadline, or by closing a reader
	// that has no deadlines. Where neither works, as with a terminal, a goroutine stays until Read returns.
	Stdin io.Reader
	// Env is process.env, as "NAME=value" entries like those of [os.Environ].
	Env []string
	// Args is process.argv after the executable and the script.
	Args []string
	// Writable lets the fs module change the filesystem. A write invalidates what the Registry knew of that path.
	Writable bool
	// RevealHost lets os, process and tty describe the real machine, process and terminal.
	RevealHost bool
}

// Enable gives loader's runtime the core modules and globals, each of which loads on first use.
// A global that the host has already set stays. It takes over the runtime's promise rejection tracker.
func Enable(loader *cjs.Loader, config Config) (*Process, error) {
	host := seam.Of(loader).Node()
	if host.Platform() != nil {
		return nil, host.Error(fault.New(fault.Error, "ERR_INVALID_STATE", "node.Enable was already called for this Loader"))
	}
	config.Stdout, config.Stderr = cmp.Or(config.Stdout, io.Discard), cmp.Or(config.Stderr, io.Discard)
	config.Env, config.Args = slices.Clone(config.Env), slices.Clone(config.Args)
	if config.Stdin == nil {
		config.Stdin = strings.NewReader("")
	}
	p := &Process{loop: loop.New(loader), entry: path.Join(host.Dir(), "[host]")}
	p.realm = &realm.Realm{
		VM: loader.Runtime(), Loader: loader, Host: host, Loop: p.loop, Config: realm.Config(config), Cwd: host.Dir(),
		Core: realm.Library{Scripts: internal.Scripts, Natives: natives}, Entry: func() string { return p.entry }, Exit: func(status int) { _ = p.exit(status) },
	}
	if err := loader.Do(context.Background(), func() error { p.defineGlobals(); return nil }); err != nil {
		return nil, err
	}
	host.Plug(platform{p.loop, p})
	return p, nil
}

// From returns the Process that [Enable] made for loader, or nil.
func From(loader *cjs.Loader) *Process {
	if plugged, ok := seam.Of(loader).Node().Platform().(platform); ok {
		return plugged.process
	}
	return nil
}

// platform is a Process as its Loader sees it.
type platform struct {
	*loop.Loop
	process *Process
}

func (p platform) Core(name string) goja.Value    { return p.process.core(name) }
func (p platform) PatchedReadFile() goja.Callable { return p.process.patchedReadFile() }
func (platform) NodeGlobals() []string            { return leftout.Globals() }
func (p platform) Close()                         { p.process.Close() }

// Starting also corrects a process object that was made before the main module was known.
func (p platform) Starting(filename string) {
	if r := p.process.realm; r.Loaded("process/index.js") {
		argv, ok := r.Require("process/index.js").(*goja.Object).Get("argv").(*goja.Object)
		if ok && r.VM.ToValue(p.process.entry).StrictEquals(ecma.GetIndex(argv, 1)) {
			_ = argv.Set("1", filename) // unless a script has frozen it
		}
	}
	p.process.entry = filename
}

func (p platform) Tracer(operation string) goja.Value {
	r := p.process.realm
	if !r.Loaded("diagnosticschannel/index.js") {
		return nil
	}
	return r.Require("diagnosticschannel/modules.js").(*goja.Object).Get(operation)
}

func (p platform) LeftOut(name string) bool {
	return isLeftOut(name) && !p.process.realm.Has(string(corenames.SupplierOfLeftOut(name)))
}

func (p platform) FinishWrites(ctx context.Context) error {
	err := p.process.finishWrites(ctx)
	if files := p.process.realm.Files; files != nil && !p.Loop.Busy() {
		files.Settle()
	}
	return err
}

func (p platform) Retire() error {
	if files := p.process.realm.Files; files != nil && p.Loop.Busy() {
		files.LoseUnfinished()
	}
	return p.process.retire()
}

// Busy counts an unfinished write whoever began it, so that the use is told if it is cut short.
func (p platform) Busy() bool {
	files := p.process.realm.Files
	return p.Loop.Busy() || files != nil && files.Pending()
}
