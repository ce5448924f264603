package cjs

import (
	"context"
	"path"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/dop251/goja"
	"github.com/dop251/goja/parser"
	"github.com/spf13/afero"

	"github.com/cjs/cjs/internal/builtins"
	"github.com/cjs/cjs/internal/corenames"
	"github.com/cjs/cjs/internal/files"
	"github.com/cjs/cjs/internal/memo"
	"github.com/cjs/cjs/internal/seam"
)

// A Registry holds what runtimes share: a filesystem, options, resolutions and compiled programs.
// It trusts what it has read until [Registry.Invalidate]. It is safe for concurrent use.
type Registry struct {
	files      *files.System
	workingDir string
	defaults   loaderConfig

	limits            Limits
	extensions        []string // in the order they are tried
	handlers          map[string]extensionHandler
	hostExtensions    []string // those that WithExtension gave
	globalFolders     []string
	userConditions    []string
	requireConditions []string
	importConditions  []string
	engine            seam.Engine // nil without esm.Support
	noPrefetch        bool
	revalidate        bool
	trace             func(Step)

	budget     *memo.Budget
	facts      *facts
	programs   *memo.Table[programKey, *seam.Unit]
	builtins   *builtins.Shared
	embedded   sync.Map // name to func() (*syntax.Script, error)
	trampoline *goja.Program

	history history

	prefetching    atomic.Int32 // goroutines
	hits, compiles atomic.Int64
}

// NewRegistry returns a Registry that reads only fsys. It reads nothing yet.
func NewRegistry(fsys afero.Fs, options ...Option) *Registry {
	r := &Registry{
		files:      files.New(fsys),
		limits:     defaultLimits(),
		extensions: []string{".js", ".json", ".node"},
		handlers:   map[string]extensionHandler{".js": loadJavaScript, ".json": loadJSON, ".node": refuseAddon},
		trampoline: goja.MustCompile(trampolineName, "f => f()", true),
	}
	for _, option := range options {
		switch option := option.(type) {
		case registryOption:
			option.apply(r)
		case loaderOption:
			option.apply(&r.defaults)
		case seam.ModuleSupport:
			r.engine = option.Engine
		}
	}
	r.workingDir = r.files.WorkingDir()
	r.defaults.dir = r.absolute(r.workingDir, r.defaults.dir)
	for i, folder := range r.globalFolders {
		r.globalFolders[i] = r.absolute(r.defaults.dir, folder)
	}
	conditions := []string{"node", "node-addons"}
	if r.engine != nil {
		conditions = append(conditions, "module-sync")
	}
	r.requireConditions = activeConditions(append([]string{"require"}, conditions...), r.userConditions)
	r.importConditions = activeConditions(append([]string{"import"}, conditions...), r.userConditions)
	if r.bundler() {
		for _, extension := range [...]string{".ts", ".tsx", ".jsx"} {
			if r.handlers[extension] == nil {
				r.extensions, r.handlers[extension] = append(r.extensions, extension), loadJavaScript
			}
		}
	}
	r.budget = memo.NewBudget(r.limits.CacheSize)
	r.facts = newFacts(r.budget)
	r.programs = memo.NewTable[programKey, *seam.Unit](r.budget)
	r.builtins = builtins.NewShared(r.budget)
	return r
}

func (r *Registry) bundler() bool { return r.engine != nil && r.engine.Bundler() }

// absolute reads a path that the host wrote.
func (r *Registry) absolute(dir, name string) string {
	return files.Join(dir, r.files.FromHost(name))
}

// Enable returns a Loader for vm, and gives vm a global require unless [WithoutGlobalRequire] is set.
// Call it once for a runtime, before running scripts.
//
// It replaces the built-ins that differ from Node's, unless [WithStockBuiltins] is set. It sets
// vm's stack limit to [Limits].CallDepth, and its parser options so that eval
// and Function never read a source map from the host's disk.
func (r *Registry) Enable(vm *goja.Runtime, options ...LoaderOption) (*Loader, error) {
	l := &Loader{
		loaderConfig: r.defaults,
		registry:     r,
		vm:           vm,
		facts:        r.currentFacts(),
		records:      map[string]*record{},
		answers:      map[question]answer{},
		checked:      r.history.count.Load(),
	}
	l.socket = seam.NewSocket(host{l})
	for _, option := range options {
		option.configure(&l.loaderConfig)
	}
	l.dir = r.absolute(r.workingDir, l.dir)
	l.root = &Module{loader: l, id: hostName, filename: path.Join(l.dir, hostName), dir: l.dir, loaded: true, record: &record{}}

	vm.SetMaxCallStackSize(r.limits.CallDepth)
	vm.SetParserOptions(parser.WithDisableSourceMaps)
	if thrown := vm.Try(l.prepareRuntime); thrown != nil {
		return nil, l.explain(thrown)
	}
	return l, nil
}

// Resolve returns the file that require(request) would load in the file from, which need not exist.
// If from ends in a slash it is a folder, and if it is "" it is the folder of [WithDir].
// The name of a core module, or of one that the Registry has from [WithModule], comes back as it is.
func (r *Registry) Resolve(request, from string) (string, error) {
	if _, core := corenames.Canonical(request); core || r.defaults.modules[request] != nil {
		return request, nil
	}
	origin, stack := r.absolute(r.defaults.dir, from), []string(nil)
	if from != "" && !strings.HasSuffix(r.files.FromHost(from), "/") {
		origin, stack = path.Dir(origin), []string{origin}
	}
	err := checkRequest(request)
	if err == nil {
		var found *resolution
		if found, err = r.resolve(context.Background(), r.currentFacts(), question{dir: origin, request: request}); err == nil {
			return found.filename, nil
		}
	}
	return "", publish(requiredBy(err, request, stack))
}

// Invalidate forgets what is known of these files or folders, and every resolution that
// they could change. With no paths it forgets everything. Modules that a runtime has
// already loaded stay loaded: see [Loader.Evict].
func (r *Registry) Invalidate(paths ...string) {
	changed := r.changes(r.defaults.dir, paths)
	r.facts.forget(changed)
	r.programs.DeleteFunc(func(key programKey, _ *seam.Unit) bool { return changed.cover(key.filename) })
	r.history.add(changed)
}

// Stats describes a Registry's cache.
type Stats struct {
	Hits     int64 // times that a runtime was given a program already compiled
	Compiles int64 // times that a file was compiled for sharing
	Size     int64 // estimated bytes in use, which [Limits].CacheSize bounds
}

// Stats returns the current figures.
func (r *Registry) Stats() Stats {
	return Stats{Hits: r.hits.Load(), Compiles: r.compiles.Load(), Size: r.budget.Size()}
}
