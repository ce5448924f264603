package cjs

import (
	"context"
	"path"
	"strings"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/corenames"
	"github.com/cjs/cjs/internal/fault"
	"github.com/cjs/cjs/internal/seam"
)

// A Loader loads modules into one runtime. It is the static side of Node's Module: the
// cache, the extensions, the hooks and the main module. Like its runtime, it is for one
// goroutine at a time.
type Loader struct {
	socket
	loaderConfig
	door
	registry   *Registry
	vm         *goja.Runtime
	intrinsics intrinsics
	facts      *facts
	platform   seam.Platform // nil without the node package
	page       seam.Page     // nil without the webpack package
	linker     seam.Linker   // nil until an ES module or import() is met

	root        *Module // makes the host's requests
	main        *Module
	mainPromise *goja.Promise // if the main module has a top-level await
	records     map[string]*record
	latest      *record
	loading     *record             // the innermost require under way
	answers     map[question]answer // the requests that loaded a module
	builtins    map[string]*Module
	checked     int64 // how many invalidations are known not to concern this runtime
	prefetcher  *prefetcher
	loads       int
	admitted    string       // the file that the policy has just allowed
	imported    *seam.Loaded // the source that import has just read, for require to run

	numbered      []*Module
	sharedRequire goja.Value

	mirror *mirror // nil until a script looks at the loader
}

// answer is a request that loaded a module, and who made it.
type answer struct {
	*resolution
	target, asker *record
}

type socket = seam.Socket

// Runtime returns the runtime that l loads into.
func (l *Loader) Runtime() *goja.Runtime { return l.vm }

// Registry returns the Registry that made l.
func (l *Loader) Registry() *Registry { return l.registry }

// Require returns the exports of a module, loading it if need be.
// A relative request starts in the folder of [WithDir].
func (l *Loader) Require(ctx context.Context, request string) (goja.Value, error) {
	return l.produce(ctx, func() (goja.Value, error) { return l.root.require(request) })
}

// RunMain loads a module as require.main. If that is an ES module with a top-level await,
// the node package's event loop finishes it; without one, it must finish by promise jobs alone.
func (l *Loader) RunMain(ctx context.Context, request string) error {
	l.mainPromise = nil
	err := l.Do(ctx, func() error {
		err := checkRequest(request)
		if err == nil {
			_, err = l.callLoad(request, l.root, true)
		}
		if err != nil && l.platform != nil && !isFatal(err) {
			return l.platform.Uncaught(err)
		}
		return err
	})
	if err != nil || l.mainPromise == nil || l.platform != nil {
		return err
	}
	return l.Do(ctx, l.mainOutcome)
}

// Require returns the exports of the module that request leads to from m.
// It is Node's module.require and Module._load.
func (m *Module) Require(request string) (goja.Value, error) {
	return m.loader.produce(m.loader.Context(), func() (goja.Value, error) { return m.require(request) })
}

func (m *Module) require(request string) (goja.Value, error) {
	if err := checkRequest(request); err != nil {
		return nil, err
	}
	return m.loader.callLoad(request, m, false)
}

func checkRequest(request string) error {
	if request == "" {
		return fault.New(fault.TypeError, "ERR_INVALID_ARG_VALUE", "The argument 'id' must be a non-empty string. Received ''")
	}
	return nil
}

// load is Module._load when no script has replaced it. parent may be nil.
func (l *Loader) load(request string, parent *Module, isMain bool) (goja.Value, error) {
	asked := question{dir: parent.folder(), request: request}
	if known, ok := l.answers[asked]; ok {
		// A module that repeats its own request has nothing new to note.
		if m := known.target.module; m != nil && m.loaded && known.asker == parent.record && parent.record != nil && (l.loading == nil || l.loading == parent.record) && parent.record.order < m.record.order && len(l.policies) == 0 {
			return m.Exports(), nil
		}
		if m := l.cached(known.filename); m != nil {
			return l.reuse(m, known.resolution, parent)
		}
		delete(l.answers, asked)
	}

	found, err := l.callResolve(request, parent, resolveOptions{isMain: isMain, loading: true})
	if err != nil {
		return nil, err
	}
	// A cache entry can stand in for a built-in module, unless that was asked for as "node:name".
	if m := l.cached(found.filename); m != nil && !strings.HasPrefix(found.scriptName(), corenames.Prefix) {
		return l.reuse(m, found, parent)
	}
	if err := l.allow(found, parent); err != nil {
		return nil, err
	}
	if found.builtin && l.hasHooks() {
		return l.mirror.loadBuiltinWithHooks(found, parent)
	}
	if found.builtin {
		return l.loadBuiltin(found.filename)
	}
	if parent != nil {
		l.answers[asked] = answer{found, l.recordOf(found.filename), parent.record}
	}
	return l.loadNew(found, parent, isMain)
}

func (l *Loader) reuse(m *Module, found *resolution, parent *Module) (goja.Value, error) {
	if err := l.allow(found, parent); err != nil {
		return nil, err
	}
	parent.dependOn(found)
	parent.adopt(m)
	if !m.isLoaded() {
		if l.linker != nil && l.linker.Running(l.urlOf(found.filename)) {
			return l.linker.Require(l.targetOf(found.filename), nil) // which refuses the cycle
		}
		l.recordOf(found.filename).lent = true
	}
	return m.Exports(), nil
}

func (l *Loader) loadNew(found *resolution, parent *Module, isMain bool) (exports goja.Value, err error) {
	if err := l.Context().Err(); err != nil {
		return nil, err
	}
	filename := found.filename
	m := l.newModule(filename, parent, isMain)
	parent.dependOn(found)
	// It is cached before it runs, so that a cycle finds it.
	l.cache(filename, m)
	returned, outer := false, l.loading
	l.loading = m.record
	defer func() {
		if l.loading = outer; !returned || err != nil {
			l.undo(m, filename, parent, !returned || isFatal(err))
		}
	}()
	l.admitted = filename
	err = m.callLoad(filename)
	if returned = true; err != nil {
		return nil, err
	}
	return m.Exports(), nil
}

// undo takes back a load that failed. A throw leaves what Node leaves; anything else was
// no fault of the module's, so those that hold its abandoned exports must go as well.
func (l *Loader) undo(m *Module, filename string, parent *Module, abandoned bool) {
	l.admitted = ""
	l.uncache(filename)
	parent.disown(m)
	l.distrust(filename)
	if abandoned && m.record.lent {
		l.evict([]string{filename}, m.record.order)
	}
}

// Load runs a file as m, by the handler for its extension, without caching it.
// It is Node's module.load.
func (m *Module) Load(filename string) error {
	l := m.loader
	filename = l.registry.absolute(l.dir, filename)
	return l.Do(l.Context(), func() error {
		// Requests are remembered by module.path, so that must move with the file.
		if l.mirror != nil && !m.isLoaded() {
			must(m.reflected().Set("path", dirOf(filename)))
		}
		return m.load(filename)
	})
}

func (m *Module) load(filename string) error {
	if m.isLoaded() {
		return fault.New(fault.Error, "ERR_INTERNAL_ASSERTION", "Cannot load %s into a module that is already loaded", filename)
	}
	if err := m.place(filename, path.Dir(filename)); err != nil {
		return err
	}
	if err := m.callExtension(filename); err != nil {
		return err
	}
	m.markLoaded()
	return nil
}
