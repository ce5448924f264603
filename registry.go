package cjs

import (
	"context"
	"math"
	"path"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/dop251/goja"
	"github.com/dop251/goja/parser"
	"github.com/spf13/afero"

	"github.com/cjs/cjs/internal/builtins"
	"github.com/cjs/cjs/internal/corenames"
	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/internal/fault"
	"github.com/cjs/cjs/internal/files"
	"github.com/cjs/cjs/internal/fileurl"
	"github.com/cjs/cjs/internal/fscache"
	"github.com/cjs/cjs/internal/jsvalue"
	"github.com/cjs/cjs/internal/memo"
	"github.com/cjs/cjs/internal/moduleapi"
	"github.com/cjs/cjs/internal/programs"
	"github.com/cjs/cjs/internal/seam"
)

// A Registry holds what runtimes share: a filesystem, options, resolutions and compiled programs.
// It trusts what it has read until [Registry.Invalidate]. It is safe for concurrent use.
type Registry struct {
	registryConfig
	defaults   loaderConfig
	files      *files.System
	workingDir string
	fileTypes  fileTypes
	rules      moduleapi.Config

	budget      *memo.Budget
	cache       *fscache.Cache
	programs    *programs.Compiler
	history     fscache.History
	prefetching atomic.Int32 // goroutines
	wasmEngines sync.Map
}

// compiledCode is all that crosses between Registries, by [WithSharedPrograms].
type compiledCode struct {
	store    *programs.Store
	builtins *builtins.Shared
}

// NewRegistry returns a Registry that reads only fsys. It reads nothing yet.
func NewRegistry(fsys afero.Fs, options ...Option) *Registry {
	r := &Registry{files: files.New(fsys), registryConfig: registryConfig{limits: defaultLimits()}}
	for _, option := range options {
		switch option := option.(type) {
		case registryOption:
			option.apply(&r.registryConfig)
		case loaderOption:
			option.apply(&r.defaults)
		case seam.ModuleSupport:
			r.engine = option.Engine
		}
	}
	r.workingDir = r.files.WorkingDir()
	r.defaults.dir = r.absolute(r.workingDir, r.defaults.dir)
	r.fileTypes = builtinFileTypes(r.engine)
	for _, handler := range r.handlers {
		r.fileTypes = r.fileTypes.withHost(handler.extension, handler.load)
	}
	r.rules = moduleapi.Config{
		Files: r.files, Engine: r.engine, Extensions: r.fileTypes.handledExtensions(),
		CallDepth: r.limits.CallDepth, SyntaxDepth: r.limits.SyntaxDepth, JSONDepth: r.limits.JSONDepth,
		RequireConditions: r.activeConditions("require"), ImportConditions: r.activeConditions("import"),
	}
	for _, folder := range r.globalFolders {
		r.rules.GlobalFolders = append(r.rules.GlobalFolders, r.absolute(r.defaults.dir, folder))
	}
	r.budget = memo.NewBudget(r.limits.CacheSize)
	r.cache = fscache.New(fscache.Config{Files: r.files, FileSize: r.limits.FileSize, JSONDepth: r.limits.JSONDepth, Trace: r.trace}, r.budget)
	if r.compiled == nil {
		r.compiled = &compiledCode{programs.NewStore(r.budget), builtins.NewShared(r.budget)}
	}
	r.programs = programs.New(programs.Config{Engine: r.engine, SyntaxDepth: r.limits.SyntaxDepth, JSONDepth: r.limits.JSONDepth}, r.compiled.store, r.budget)
	return r
}

// absolute reads a path that the host wrote.
func (r *Registry) absolute(dir, name string) string {
	return files.Join(dir, r.files.FromHost(name))
}

// newResolver returns what a new runtime resolves with.
func (r *Registry) newResolver() resolver {
	if r.revalidate {
		return resolver{&r.rules, fscache.New(r.cache.Config, memo.NewBudget(math.MaxInt64))}
	}
	return resolver{&r.rules, r.cache}
}

// Enable returns a Loader for vm, and gives vm a global require unless [WithoutGlobalRequire] is set.
// Call it once for a runtime, before running scripts.
//
// It replaces the built-ins that differ from Node's, unless [WithStockBuiltins] is set. It sets
// vm's stack limit to [Limits].CallDepth, and its parser options so that eval
// and Function never read a source map from the host's disk.
func (r *Registry) Enable(vm *goja.Runtime, options ...LoaderOption) (*Loader, error) {
	l := &Loader{loaderConfig: r.defaults, registry: r, vm: vm, resolver: r.newResolver()}
	for _, option := range options {
		option.configure(&l.loaderConfig)
	}
	l.dir = r.absolute(r.workingDir, l.dir)
	l.socket = seam.NewSocket(hosts{l})
	l.api = moduleapi.New(&r.rules, scriptSteps{host{l}}, vm, l.dir)
	l.files = loadedFiles{records: map[string]*record{}, requests: map[fscache.Request]*fscache.Resolution{}, checked: r.history.Count()}

	vm.SetMaxCallStackSize(r.limits.CallDepth)
	vm.SetParserOptions(parser.WithDisableSourceMaps)
	if thrown := vm.Try(l.prepareRuntime); thrown != nil {
		return nil, l.explain(thrown)
	}
	return l, nil
}

// intrinsics are taken before any script runs, since scripts may replace the globals.
type intrinsics struct {
	parseJSON goja.Callable
	errors    map[fault.Class]goja.Value
	goError   *goja.Symbol // keys the Go side of an error that the loader threw
}

func (l *Loader) prepareRuntime() {
	l.registry.compiled.builtins.Install(l.vm, l.stockBuiltins, l.compileEval)
	l.calls.trampoline = ecma.RealmOf(l.vm).Evaluate(trampolineProgram())
	l.calls.step = l.vm.ToValue(l.step)
	l.tracer().Files = stackFiles{l}
	parse, ok := goja.AssertFunction(l.vm.GlobalObject().Get("JSON").ToObject(l.vm).Get("parse"))
	if !ok {
		panic(l.vm.NewTypeError("JSON.parse is not a function"))
	}
	l.intrinsics = intrinsics{parseJSON: parse, errors: map[fault.Class]goja.Value{}, goError: goja.NewSymbol("cjs.error")}
	for _, class := range [...]fault.Class{fault.Error, fault.TypeError, fault.RangeError, fault.SyntaxError, fault.URIError} {
		l.intrinsics.errors[class] = l.vm.GlobalObject().Get(string(class))
	}
	if !l.noGlobalRequire {
		jsvalue.Must(l.vm.Set("require", l.api.GlobalRequire()))
	}
}

// Resolve returns the file that require(request) would load in the file from, which need not exist.
// If from ends in a slash it is a folder, and if it is "" it is the folder of [WithDir].
// The name of a core module, or of one that the Registry has from [WithModule], comes back as it is.
func (r *Registry) Resolve(request, from string) (string, error) {
	return r.resolveFrom(fscache.Request{Specifier: request}, from)
}

// ResolveImport is [Registry.Resolve] by the rules of import: the request is a URL, no extension is guessed, and the
// condition "import" holds. A file's query and fragment are dropped. A URL that is no file's comes back as it is.
func (r *Registry) ResolveImport(request, from string) (string, error) {
	if scheme := fileurl.Scheme(request); scheme != "" && scheme != "file" && !strings.HasPrefix(request, corenames.Prefix) {
		return request, nil
	}
	return r.resolveFrom(fscache.Request{Specifier: request, Import: true}, from)
}

func (r *Registry) resolveFrom(request fscache.Request, from string) (string, error) {
	if r.defaults.isBuiltin(request.Specifier) {
		return request.Specifier, nil
	}
	var stack []string
	if request.Dir = r.absolute(r.defaults.dir, from); from != "" && !strings.HasSuffix(r.files.FromHost(from), "/") {
		request.Dir, stack = path.Dir(request.Dir), []string{request.Dir}
	}
	err := checkRequest(request.Specifier)
	if err == nil {
		var found *fscache.Resolution
		if found, err = r.newResolver().resolve(context.Background(), request); err == nil {
			return found.Filename, nil
		}
	}
	return "", publish(requiredBy(err, request.Specifier, stack))
}

// Stats describes a Registry's cache.
type Stats struct {
	Hits     int64 // times that a runtime was given a program already compiled
	Compiles int64 // times that a file was compiled for sharing
	Size     int64 // estimated bytes in use, which [Limits].CacheSize bounds
}

// Stats returns the current figures.
func (r *Registry) Stats() Stats {
	return Stats{Hits: r.programs.Hits.Load(), Compiles: r.programs.Compiles.Load(), Size: r.budget.Size()}
}
