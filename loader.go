package cjs

// One require takes the four steps that it takes in Node. Each calls the next:
//
//	Module.Require            _load              this file: the cache, and undoing a load that fails
//	  Module.ResolveFilename  _resolveFilename   resolve.go: which file, if the policy allows it
//	  Module.Load             load               this file: the file's handler, from the table in extensions.go
//	    Module.Compile        _compile           wrapper.go: the file's function, called with five arguments
//
// cache.go has what a runtime remembers of each file, and what it shares with other runtimes.
//
// Every step opens with the same two checks. A call from the host first enters the guard of call.go, which holds
// the context. Then the step asks its patches whether a script has replaced it, as scripts may in Node.

import (
	"context"
	"path"
	"strings"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/corenames"
	"github.com/cjs/cjs/internal/fault"
	"github.com/cjs/cjs/internal/fscache"
	"github.com/cjs/cjs/internal/moduleapi"
	"github.com/cjs/cjs/internal/seam"
)

// A Loader loads modules into one runtime. It is the static side of Node's Module: the
// cache, the extensions, the hooks and the main module. Like its runtime, it is for one
// goroutine at a time.
type Loader struct {
	socket
	loaderConfig
	registry   *Registry
	vm         *goja.Runtime
	intrinsics intrinsics
	resolver   resolver
	api        *moduleapi.API // the loader as scripts see it
	files      loadedFiles
	goModules  map[string]*moduleapi.Module
	calls      calls
	loading    *load // the innermost one
	prefetcher *prefetcher

	// The optional packages, each nil until it is in use.
	platform seam.Platform
	page     seam.Page
	esm      *esModules
}

// socket is how the optional packages reach a Loader. The alias keeps the embedded field unexported.
type socket = seam.Socket

// A load is one require in progress: what its steps hand on, besides their arguments.
type load struct {
	options moduleapi.ResolveOptions
	found   *fscache.Resolution // by ResolveFilename, and so allowed by the policy
	module  *moduleapi.Module
	record  *record
	outer   *load

	imported   bool         // it is for an ES module's import
	supplied   *seam.Loaded // a source that is already read, or nil
	format     seam.Format  // as the handler found it
	hostSource bool         // Compile's source is the host's own, and may be shared
}

// Runtime returns the runtime that l loads into.
func (l *Loader) Runtime() *goja.Runtime { return l.vm }

// Registry returns the Registry that made l.
func (l *Loader) Registry() *Registry { return l.registry }

// Require returns the exports of a module, loading it if need be.
// A relative request starts in the folder of [WithDir].
func (l *Loader) Require(ctx context.Context, request string) (exports goja.Value, err error) {
	err = l.Do(ctx, func() (err error) {
		exports, err = l.module(l.api.Host, nil).Require(request)
		return err
	})
	return unlessFailed(exports, err)
}

// RunMain loads a module as require.main. If that is an ES module with a top-level await,
// the node package's event loop finishes it; without one, it must finish by promise jobs alone.
func (l *Loader) RunMain(ctx context.Context, request string) error {
	l.esm.forgetMain()
	err := l.Do(ctx, func() error {
		_, err := l.module(l.api.Host, mainLoad()).Require(request)
		if err != nil && l.platform != nil && !isFatal(err) {
			return l.platform.Uncaught(err)
		}
		return err
	})
	if err != nil || l.esm == nil || l.esm.main == nil || l.platform != nil {
		return err
	}
	return l.Do(ctx, l.esm.mainOutcome)
}

func mainLoad() *load { return &load{options: moduleapi.ResolveOptions{IsMain: true}} }

// Require returns the exports of the module that request leads to from m.
// It is Node's module.require and Module._load.
func (m *Module) Require(request string) (goja.Value, error) {
	if m.fromHost {
		return guarded(m, nil, func(m *Module) (goja.Value, error) { return m.Require(request) })
	}
	if err := checkRequest(request); err != nil {
		return nil, err
	}
	if exports, replaced, err := m.patches.Require(m.state, request, m.load != nil && m.load.options.IsMain); replaced {
		return exports, err
	}

	// As in Node, a request that has loaded a module before is not resolved again.
	l, asked := m.loader, fscache.Request{Dir: m.state.Dir(), Specifier: request}
	if found := l.files.requests[asked]; found != nil {
		if cached := l.api.Cached(found.Filename); cached != nil {
			if err := l.accept(m.state, found); err != nil {
				return nil, err
			}
			return m.reuse(cached, found.Filename)
		}
		delete(l.files.requests, asked)
	}

	load := m.newLoad()
	filename, err := l.module(m.state, load).ResolveFilename(request)
	if err != nil {
		return nil, err
	}
	// A cache entry can stand in for a built-in module, unless that was asked for as "node:name".
	if cached := l.api.Cached(filename); cached != nil && !strings.HasPrefix(filename, corenames.Prefix) {
		return m.reuse(cached, filename)
	}
	if load.found.Builtin {
		return m.requireBuiltin(load)
	}
	if m.state != nil {
		l.files.requests[asked] = load.found
	}
	return m.loadChild(load)
}

func checkRequest(request string) error {
	if request == "" {
		return fault.New(fault.TypeError, "ERR_INVALID_ARG_VALUE", "The argument 'id' must be a non-empty string. Received ''")
	}
	return nil
}

// newLoad starts a load, unless m's caller has.
func (m *Module) newLoad() *load {
	started := m.load
	if started == nil {
		started = &load{}
	}
	started.options.Loading = true
	return started
}

// reuse returns a cached module's exports, which in a cycle are unfinished.
func (m *Module) reuse(cached *moduleapi.Module, filename string) (goja.Value, error) {
	l := m.loader
	m.state.Adopt(cached)
	if !cached.IsLoaded() {
		if l.esm.isRunning(filename) {
			return l.esm.require(filename, nil) // which refuses the cycle
		}
		l.files.record(filename).seenUnfinished = true
	}
	return cached.Exports(), nil
}

func (m *Module) loadChild(load *load) (exports goja.Value, err error) {
	l, filename := m.loader, load.found.Filename
	if err := l.Context().Err(); err != nil {
		return nil, err
	}
	child := l.newModule(filename, m.state, load)
	l.api.Cache(filename, child.state) // before it runs, so that a cycle finds it

	returned := false // stays so if the load panics, as when it is interrupted
	load.outer, l.loading = l.loading, load
	defer func() {
		l.loading = load.outer
		if !returned || err != nil {
			m.undo(load, !returned || isFatal(err))
		}
	}()
	err = child.Load(filename)
	returned = true
	if err != nil {
		return nil, err
	}
	return child.Exports(), nil
}

// undo takes back a load that failed. A throw leaves what Node leaves; anything else was
// no fault of the module's, so those that hold its abandoned exports must go as well.
func (m *Module) undo(load *load, abandoned bool) {
	l, filename := m.loader, load.found.Filename
	l.api.Uncache(filename)
	m.state.Disown(load.module)
	l.forgetFailed(filename)
	if abandoned && load.record.seenUnfinished {
		l.evict([]string{filename}, load.record.order)
	}
}

// Load runs a file as m, by the handler for its extension, without caching it.
// It is Node's module.load.
func (m *Module) Load(filename string) error {
	if m.fromHost {
		_, err := guarded(m, m.load, func(m *Module) (goja.Value, error) { return nil, m.Load(m.moveTo(filename)) })
		return err
	}
	if replaced, err := m.patches.Load(m.state, filename); replaced {
		return err
	}
	if m.state.IsLoaded() {
		return fault.New(fault.Error, "ERR_INTERNAL_ASSERTION", "Cannot load %s into a module that is already loaded", filename)
	}
	m.state.Place(filename)
	replaced, err := m.patches.Handle(m.state, filename)
	if !replaced {
		err = m.loader.registry.fileTypes.handlerOf(filename).handle(m, filename)
	}
	if err == nil {
		m.state.MarkLoaded()
	}
	return err
}

// moveTo reads a filename that the host wrote. Unlike a script, the host may give a module another file.
func (m *Module) moveTo(name string) (filename string) {
	filename = m.loader.registry.absolute(m.loader.dir, name)
	if !m.state.IsLoaded() {
		m.state.Move(path.Dir(filename))
	}
	return filename
}
