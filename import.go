package cjs

import (
	"context"
	"path"
	"slices"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/fault"
	"github.com/cjs/cjs/internal/fileurl"
	"github.com/cjs/cjs/internal/seam"
)

// Import is import() for Go: it returns a promise of a module's namespace, and needs esm.Support.
// A module that cannot be found or that throws rejects the promise. Unless the module awaits
// something of the event loop's, the promise is settled when the outermost call returns.
func (l *Loader) Import(ctx context.Context, request string) (goja.Value, error) {
	return l.produce(ctx, func() (goja.Value, error) {
		if l.registry.engine == nil {
			return nil, fault.New(fault.Error, "ERR_NOT_SUPPORTED", "Cannot import '%s': ES modules are not turned on", request).Hinting(esmHint)
		}
		return l.needLinker().Import(request, "")
	})
}

func (l *Loader) needLinker() seam.Linker {
	if l.linker == nil {
		l.linker = l.registry.engine.NewLinker(importer{host{l}})
	}
	return l.linker
}

func (l *Loader) targetOf(filename string) seam.Target {
	return seam.Target{URL: l.urlOf(filename), Filename: filename}
}

// runESModule is for an ES module that require has reached.
func (m *Module) runESModule(filename string, loaded *seam.Loaded) (err error) {
	l := m.loader
	l.recordOf(filename).imported = true
	if main := l.main; main == m || main != nil && m.object != nil && main.object == m.object {
		l.main, l.jobsFirst = nil, l.platform != nil
		l.uncache(filename)
		l.mainPromise, err = l.needLinker().Start(l.targetOf(filename), loaded)
		return err
	}
	exports, err := l.needLinker().Require(l.targetOf(filename), loaded)
	if err == nil {
		m.SetExports(exports)
	}
	return err
}

func (l *Loader) mainOutcome() error {
	switch l.mainPromise.State() {
	case goja.PromiseStatePending:
		return seam.UnsettledMain()
	case goja.PromiseStateRejected:
		return host{l}.Failure(l.mainPromise.Result())
	default:
		return nil
	}
}

// importer is a Loader as its linker sees it.
type importer struct{ host }

func (i importer) ForgetFailed(filename string) { i.distrust(filename) }

func (i importer) Loading(filename string) bool {
	m := i.cached(filename)
	return m != nil && !m.isLoaded()
}

// moduleAt stands for the module at a URL as the parent of a request.
func (l *Loader) moduleAt(url string) *Module {
	if url == "" {
		return l.root
	}
	filename, _, err := fileurl.ToPath(url)
	if err != nil {
		return &Module{loader: l, id: url, dir: l.dir}
	}
	return &Module{loader: l, filename: filename, dir: dirOf(filename), record: l.records[filename]}
}

func (i importer) ResolveImport(request seam.Request, parentURL string) (seam.Target, error) {
	parent := i.moduleAt(parentURL)
	var found *resolution
	var target seam.Target
	var err error
	if i.hasHooks() {
		found, target, err = i.resolveImportWithHooks(request, parentURL)
	} else if found, err = i.resolveImport(request.Specifier, parent, nil); err == nil {
		target = i.importTarget(found)
	}
	if err != nil {
		return target, err
	}
	parent.dependOn(found)
	return target, i.allow(found, parent)
}

// resolveImport uses the shared cache unless a hook has chosen other conditions.
func (l *Loader) resolveImport(specifier string, parent *Module, conditions []string) (found *resolution, err error) {
	if err := l.unknownBuiltin(specifier, parent); err != nil {
		return nil, err
	}
	if name, ok := l.builtinName(specifier); ok {
		return &resolution{request: specifier, filename: name, builtin: true}, nil
	}
	if scheme := fileurl.Scheme(specifier); scheme != "" && scheme != "file" {
		return &resolution{request: specifier, filename: specifier}, nil
	}
	if fileurl.Scheme(parent.id) == "data" && fileurl.Scheme(specifier) == "" {
		return nil, fault.New(fault.TypeError, "ERR_UNSUPPORTED_RESOLVE_REQUEST",
			`Failed to resolve module specifier "%s" from "%.80s": a data: URL has no folder`, specifier, parent.id)
	}
	asked := question{dir: parent.dir, request: specifier, importing: true}
	if conditions == nil || slices.Equal(conditions, l.registry.importConditions) {
		found, err = l.registry.resolve(l.Context(), l.facts, asked)
	} else {
		q := l.registry.newQuery(l.Context(), l.facts, asked)
		q.conditions = conditions
		found, err = q.answer()
	}
	if err == nil && found.builtin {
		return found, l.unknownBuiltin(builtinURL(found.filename), parent)
	}
	if failure, ok := causeOf[*fault.Fault](err); ok {
		parent.dependOn(found)
		failure.Message += prefixed(" imported from ", parent.visibleName())
		return nil, requiredBy(err, specifier, parent.requireStack())
	}
	return found, err
}

func (l *Loader) importTarget(found *resolution) seam.Target {
	switch {
	case found.builtin:
		return seam.Target{URL: builtinURL(found.filename), Format: seam.Builtin}
	case !path.IsAbs(found.filename):
		return seam.Target{URL: found.filename}
	}
	return seam.Target{URL: fileurl.FromPath(found.filename) + found.suffix, Filename: found.filename}
}

func (l *Loader) resolveImportWithHooks(request seam.Request, parentURL string) (*resolution, seam.Target, error) {
	context := l.mirror.newHookContext(l.registry.importConditions, l.attributesValue(request))
	hooked, err := l.mirror.runResolveHooks(request.Specifier, parentURL, context, func(specifier string) (string, error) {
		parent := l.moduleAt(stringOr(context.Get("parentURL"), ""))
		found, err := l.resolveImport(specifier, parent, stringElements(context.Get("conditions")))
		if err != nil {
			return "", err
		}
		return l.importTarget(found).URL, nil
	})
	if err != nil {
		return nil, seam.Target{}, err
	}
	found := l.invent(request.Specifier, l.filenameOf(hooked.url))
	target := l.importTarget(found)
	if !found.builtin {
		target.URL, target.Format = hooked.url, hooked.format
	}
	return found, target, nil
}

// attributesIn returns the attributes as the hooks have left them.
func (l *Loader) attributesIn(hookContext *goja.Object) map[string]string {
	attributes := map[string]string{}
	if object, ok := hookContext.Get("importAttributes").(*goja.Object); ok {
		for _, name := range object.Keys() {
			attributes[name] = stringOr(object.Get(name), "")
		}
	}
	return attributes
}

func (l *Loader) attributesValue(request seam.Request) goja.Value {
	attributes := l.vm.CreateObject(nil)
	for name, value := range request.Attributes {
		must(attributes.Set(name, value))
	}
	return attributes
}
