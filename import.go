package cjs

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/corenames"
	"github.com/cjs/cjs/internal/fault"
	"github.com/cjs/cjs/internal/fileurl"
	"github.com/cjs/cjs/internal/fscache"
	"github.com/cjs/cjs/internal/moduleapi"
	"github.com/cjs/cjs/internal/seam"
)

// Import is import() for Go: it returns a promise of a module's namespace, and needs esm.Support.
// A module that cannot be found or that throws rejects the promise. Unless the module awaits
// something of the event loop's, the promise is settled when the outermost call returns.
func (l *Loader) Import(ctx context.Context, request string) (promise goja.Value, err error) {
	err = l.Do(ctx, func() (err error) {
		if l.registry.engine == nil {
			return fault.New(fault.Error, "ERR_NOT_SUPPORTED", "Cannot import '%s': ES modules are not turned on", request).Hinting(fault.ESMHint)
		}
		promise, err = l.needESM().linker.Import(request, "")
		return err
	})
	return unlessFailed(promise, err)
}

// esModules joins a Loader to its linker, whose seam.Importer it is. It is nil until an ES module or import() is met.
type esModules struct {
	host
	linker seam.Linker
	main   *goja.Promise // if the main module has a top-level await
}

func (l *Loader) needESM() *esModules {
	if l.esm == nil {
		l.esm = &esModules{host: host{l}}
		l.esm.linker = l.registry.engine.NewLinker(l.esm)
	}
	return l.esm
}

func (e *esModules) has(filename string) bool {
	return e != nil && e.linker.Has(e.l.api.URLOf(filename))
}

func (e *esModules) isRunning(filename string) bool {
	return e != nil && e.linker.Running(e.l.api.URLOf(filename))
}

func (e *esModules) require(filename string, loaded *seam.Loaded) (goja.Value, error) {
	return e.linker.Require(e.targetOf(filename), loaded)
}

func (e *esModules) targetOf(filename string) seam.Target {
	return seam.Target{URL: e.l.api.URLOf(filename), Filename: filename}
}

// helpersFor supplies what a CommonJS file needs for import() and lowered syntax.
func (l *Loader) helpersFor(filename string) func(helper string) goja.Value {
	return func(helper string) goja.Value { return l.needESM().linker.Helper(helper, l.api.URLOf(filename)) }
}

// runESModule is for an ES module that require has reached.
func (m *Module) runESModule(filename string, loaded *seam.Loaded) (err error) {
	l, e := m.loader, m.loader.needESM()
	l.files.record(filename).imported = true
	if m.state.Is(l.api.Main) {
		l.api.Main, l.calls.jobsFirst = nil, l.platform != nil
		l.api.Uncache(filename)
		e.main, err = e.linker.Start(e.targetOf(filename), loaded)
		return err
	}
	exports, err := e.require(filename, loaded)
	if err == nil {
		m.SetExports(exports)
	}
	return err
}

func (e *esModules) forgetMain() {
	if e != nil {
		e.main = nil
	}
}

func (e *esModules) mainOutcome() error {
	switch e.main.State() {
	case goja.PromiseStatePending:
		return seam.UnsettledMain()
	case goja.PromiseStateRejected:
		return e.Failure(e.main.Result())
	default:
		return nil
	}
}

func (e *esModules) Runtime() *goja.Runtime       { return e.l.vm }
func (e *esModules) ForgetFailed(filename string) { e.l.forgetFailed(filename) }

func (e *esModules) ImportTracer() goja.Value { return e.l.tracerOf("import") }

func (e *esModules) Loading(filename string) bool {
	cached := e.l.api.Cached(filename)
	return cached != nil && !cached.IsLoaded()
}

// moduleAt stands for the module at a URL as the parent of a request.
func (l *Loader) moduleAt(url string) *moduleapi.Module {
	if url == "" {
		return l.api.Host
	}
	if filename, _, err := fileurl.ToPath(url); err == nil {
		return l.api.StandIn(filename)
	}
	return l.api.NewFileless(url)
}

func (e *esModules) ResolveImport(request seam.Request, parentURL string) (seam.Target, error) {
	l, parent := e.l, e.l.moduleAt(parentURL)
	if !l.api.HasHooks() {
		found, err := l.resolveImport(parent, request.Specifier, nil)
		if err != nil {
			return seam.Target{}, err
		}
		return importTarget(found), l.accept(parent, found)
	}
	hooked, err := l.api.ResolveImport(request, parentURL, func(specifier, parentURL string, conditions []string) (string, error) {
		found, err := l.resolveImport(l.moduleAt(parentURL), specifier, conditions)
		if err != nil {
			return "", err
		}
		return importTarget(found).URL, nil
	})
	if err != nil {
		return seam.Target{}, err
	}
	found := l.api.Chosen(request.Specifier, l.api.FilenameOf(hooked.URL))
	target := importTarget(found)
	if target.Attributes = hooked.Attributes; !found.Builtin {
		target.URL, target.Format = hooked.URL, hooked.Format
	}
	return target, l.accept(parent, found)
}

// resolveImport uses the shared cache unless a hook has chosen other conditions.
func (l *Loader) resolveImport(parent *moduleapi.Module, specifier string, conditions []string) (found *fscache.Resolution, err error) {
	if err := l.checkPrefix(parent, specifier); err != nil {
		return nil, err
	}
	if name, ok := l.builtinName(specifier); ok {
		return &fscache.Resolution{Request: specifier, Filename: name, Builtin: true}, nil
	}
	if scheme := fileurl.Scheme(specifier); scheme != "" && scheme != "file" {
		return &fscache.Resolution{Request: specifier, Filename: specifier}, nil
	}
	if fileurl.Scheme(parent.ID()) == "data" && fileurl.Scheme(specifier) == "" {
		return nil, fault.New(fault.TypeError, "ERR_UNSUPPORTED_RESOLVE_REQUEST",
			`Failed to resolve module specifier "%s" from "%.80s": a data: URL has no folder`, specifier, parent.ID())
	}
	asked := fscache.Request{Dir: parent.Dir(), Specifier: specifier, Import: true}
	if conditions == nil || slices.Equal(conditions, l.resolver.ImportConditions) {
		found, err = l.resolver.resolve(l.Context(), asked)
	} else {
		q := l.resolver.newQuery(l.Context(), asked)
		q.conditions = conditions
		found, err = q.Finish(q.importSpecifier())
	}
	if err == nil && found.Builtin {
		return found, l.checkPrefix(parent, corenames.URL(found.Filename))
	}
	if failure, ok := causeOf[*fault.Fault](err); ok {
		l.dependOn(parent, found)
		problem, suggestion, _ := strings.Cut(failure.Message, didYouMean)
		failure.Message = problem + prefixed(" imported from ", parent.Name()) + prefixed(didYouMean, suggestion)
		return nil, requiredBy(err, specifier, parent.RequireStack())
	}
	return found, err
}

func importTarget(found *fscache.Resolution) seam.Target {
	switch {
	case found.Builtin:
		return seam.Target{URL: corenames.URL(found.Filename), Format: seam.Builtin}
	case !path.IsAbs(found.Filename):
		return seam.Target{URL: found.Filename}
	}
	return seam.Target{URL: fileurl.FromPath(found.Filename) + found.Suffix, Filename: found.Filename}
}
