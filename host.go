package cjs

import (
	"context"
	"sync"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/files"
	"github.com/cjs/cjs/internal/fscache"
	"github.com/cjs/cjs/internal/seam"
	"github.com/cjs/cjs/internal/syntax"
)

// hosts hands each optional package its view of a Loader. The seam package documents their methods.
type hosts struct{ l *Loader }

func (h hosts) Node() seam.NodeHost       { return nodeHost{host(h)} }
func (h hosts) Pool() seam.PoolHost       { return poolHost{host(h)} }
func (h hosts) Webpack() seam.WebpackHost { return webpackHost{host(h)} }
func (h hosts) Tools() seam.ToolHost      { return toolHost{host(h)} }
func (h hosts) Wasm() seam.WasmHost       { return wasmHost{h.l.registry} }

// host is what the views have in common.
type host struct{ l *Loader }

func (h host) Files() *files.System        { return h.l.registry.files }
func (h host) Dir() string                 { return h.l.dir }
func (h host) Platform() seam.Platform     { return h.l.platform }
func (h host) Throw(err error)             { h.l.Throw(err) }
func (h host) Thrown(err error) goja.Value { return h.l.thrown(err) }
func (h host) Error(err error) error       { return h.l.explain(err) }

func (h host) Failure(thrown goja.Value) error {
	return h.l.explain(h.l.vm.Try(func() { panic(thrown) }))
}

func (h host) Embedded(name string, body func() (string, error), parameters ...string) (goja.Callable, error) {
	script, err := h.l.registry.programs.Embedded(name, body, parameters...)
	if err != nil {
		return nil, err
	}
	return script.Function(h.l.vm, nil)
}

func (h host) Program(filename, source string) (*goja.Program, error) {
	return h.l.compileGlobal(filename, source, nil)
}

type nodeHost struct{ host }

func (h nodeHost) EditedProgram(filename, source string, edit func(*syntax.Tree)) (*goja.Program, error) {
	return h.l.compileGlobal(filename, source, edit)
}

func (h nodeHost) Plug(platform seam.Platform) { h.l.platform = platform }
func (h nodeHost) Main() goja.Value            { return h.l.api.MainValue() }
func (h nodeHost) SupportsModules() bool       { return h.l.registry.engine != nil }

func (h nodeHost) Contexts() []context.Context { return h.l.calls.contexts }

func (h nodeHost) Read(name string, below bool) { h.l.noteRead(name, below) }

func (h nodeHost) Wrote(paths ...string) {
	r := h.l.registry
	r.invalidate(fscache.Invalidation{Changes: r.changes(r.defaults.dir, paths), ByScript: true, Author: h.l.files.author})
}

func (h nodeHost) History() *fscache.History { return &h.l.registry.history }

func (h nodeHost) Loading() bool { return h.l.loading != nil && !h.l.loading.options.IsMain }

func (h nodeHost) MainUnsettled() bool {
	esm := h.l.esm
	return esm != nil && esm.main != nil && esm.main.State() == goja.PromiseStatePending
}

func (h nodeHost) Builtin(request string) (goja.Value, error) {
	l, caller := h.l, h.l.api.Host
	name, ok := l.builtinName(request)
	if !ok {
		return nil, nil
	}
	if len(l.policies) > 0 {
		if filename := l.runningFile(); filename != "" {
			caller = l.api.StandIn(filename)
		}
	}
	if err := l.allow(caller, &fscache.Resolution{Request: request, Filename: name, Builtin: true}); err != nil {
		return nil, err
	}
	return l.loadBuiltin(name)
}

type poolHost struct{ host }

func (h poolHost) Outdated(except fscache.Author) bool { return h.l.isOutdated(except) }

func (h poolHost) RouteContext(route func(context.Context) context.Context) {
	h.l.calls.route = route
}

func (h poolHost) Required(request string) goja.Value {
	l := h.l
	found := l.files.requests[fscache.Request{Dir: l.dir, Specifier: request}]
	if found == nil || len(l.policies) > 0 {
		return nil
	}
	exports := l.api.PlainExports(found.Filename)
	if exports != nil { // it may be that only a script has required it so far
		l.dependOn(l.api.Host, found)
		l.api.Host.Adopt(l.api.Cached(found.Filename))
	}
	return exports
}

func (h poolHost) HasESModule(filename string) bool { return h.l.esm.has(filename) }

func (h poolHost) WatchEdits() func() bool { return h.l.registry.history.WatchEdits() }

func (h poolHost) Prepare(author fscache.Author, call func() error) (err error) {
	h.l.files.author = author
	defer func() {
		h.l.files.author = nil
		if value := recover(); value != nil {
			err = h.l.explainFatal(panicError(value))
		}
		if err != nil {
			// The fault may lie in any file that was read, or in where a request led. Programs are never stale, and stay.
			h.l.resolver.cache.Forget(fscache.Changes{"/"})
		}
	}()
	return call()
}

type wasmHost struct{ registry *Registry }

func (h wasmHost) Engines() *sync.Map { return &h.registry.wasmEngines }
func (h wasmHost) CacheSize() int64   { return h.registry.limits.CacheSize }

// toolHost has the halves of a load that run nothing.
type toolHost struct{ host }

func (h toolHost) HasGoModule(name string) bool { return h.l.modules[name] != nil }

func (h toolHost) Locate(request, from string, importing bool) (seam.Target, error) {
	l, parent := h.l, h.l.api.StandIn(from)
	var found *fscache.Resolution
	var err error
	if importing {
		found, err = l.resolveImport(parent, request, nil)
	} else if err = checkRequest(request); err == nil {
		if err = l.checkPrefix(parent, request); err == nil {
			found, err = l.resolve(parent, request)
		}
	}
	if err != nil {
		return seam.Target{}, publish(err)
	}
	return importTarget(found), nil
}

func (h toolHost) Format(target seam.Target, imported *seam.Request) (format seam.Format, err error) {
	switch handler := h.l.registry.fileTypes.handlerOf(target.Filename); {
	case imported != nil:
		if format, err = h.l.importFormat(target.Filename); err == nil {
			err = h.l.checkAttributes(target.URL, format, imported.Attributes)
		}
	case !handler.isCode():
		format = handler.format
	case handler.byHost:
		format = seam.Custom
	default:
		format, err = h.l.formatOf(target.Filename)
	}
	if err != nil {
		return "", publish(err)
	}
	return format, nil
}

func (h toolHost) Inspect(filename string, format seam.Format, observe func(*syntax.Tree)) (seam.Source, *seam.Unit, error) {
	source := seam.Source{Filename: filename, Format: format}
	content, err := h.l.registry.cache.Read(filename)
	if err != nil {
		return source, nil, publish(err)
	}
	source.Text = content.Text
	compiled, err := h.l.registry.programs.Build(source, observe)
	if err != nil {
		return source, nil, publish(err)
	}
	return source, compiled, nil
}
