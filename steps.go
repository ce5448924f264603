package cjs

import (
	"slices"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/files"
	"github.com/cjs/cjs/internal/fscache"
	"github.com/cjs/cjs/internal/jsvalue"
	"github.com/cjs/cjs/internal/moduleapi"
	"github.com/cjs/cjs/internal/seam"
)

// scriptSteps is the loader as scripts call it, through require and require('module').
type scriptSteps struct{ host }

// resume returns a handle on a module that has been through a script, with the load that it is part of.
func (s scriptSteps) resume(state *moduleapi.Module, patches moduleapi.Patches) *Module {
	m := &Module{loader: s.l, state: state, load: s.l.loading, patches: patches}
	for m.load != nil && !m.load.module.Is(state) {
		m.load = m.load.outer
	}
	if m.load == nil {
		m.load = &load{}
	} else {
		m.state = m.load.module
	}
	return m
}

func (s scriptSteps) Require(patches moduleapi.Patches, parent *moduleapi.Module, request string, isMain bool) (goja.Value, error) {
	m := Module{loader: s.l, state: parent, patches: patches}
	if isMain {
		m.load = mainLoad()
	}
	// Module._load has other patches, and is not traced a second time.
	if trace := s.l.tracerOf("require"); trace != nil && parent != nil && patches == moduleapi.Patches(s.l.api) {
		traced := m
		load := s.Native(func(goja.FunctionCall) (goja.Value, error) { return traced.Require(request) })
		return jsvalue.Call(s.l.vm, trace, "trace", goja.Undefined(), load, request, parent.Filename())
	}
	return m.Require(request)
}

func (l *Loader) tracerOf(operation string) goja.Value {
	if l.platform == nil {
		return nil
	}
	return l.platform.Tracer(operation)
}

func (s scriptSteps) ResolveFilename(parent *moduleapi.Module, request string, options moduleapi.ResolveOptions) (string, error) {
	return s.l.module(parent, &load{options: options}).ResolveFilename(request)
}

func (s scriptSteps) Load(patches moduleapi.Patches, m *moduleapi.Module, filename string) error {
	return s.resume(m, patches).Load(filename)
}

func (s scriptSteps) Handle(m *moduleapi.Module, extension, filename string) error {
	return s.l.registry.fileTypes.find(extension).handle(s.resume(m, s.l.api), filename)
}

func (s scriptSteps) Admit(m *moduleapi.Module, filename string) error {
	return s.resume(m, s.l.api).admit(filename)
}

func (s scriptSteps) Read(filename string) (string, error) {
	content, err := s.l.readAdmitted(filename)
	if err != nil {
		return "", err
	}
	return content.Text, nil
}

func (s scriptSteps) Compile(patches moduleapi.Patches, state *moduleapi.Module, source seam.Source) (goja.Value, error) {
	m := s.resume(state, patches)
	if m.load.format = source.Format; source.Format == seam.JSON {
		m.load.format = ""
	}
	return m.Compile(source.Text, source.Filename)
}

func (s scriptSteps) Resolve(parent *moduleapi.Module, request string, lookup *moduleapi.Lookup) (found *fscache.Resolution, err error) {
	if lookup == nil {
		found, err = s.l.resolve(parent, request)
	} else if found, err = s.resolveBy(request, lookup); err != nil {
		err = requiredBy(err, request, parent.RequireStack())
	}
	s.l.dependOn(parent, found)
	return found, err
}

// resolveBy uses the shared cache only if scripts have changed nothing that the result depends on.
func (s scriptSteps) resolveBy(request string, lookup *moduleapi.Lookup) (*fscache.Resolution, error) {
	r, asked := s.l.resolver, fscache.Request{Dir: lookup.Dir, Specifier: request}
	if lookup.InFile && lookup.FindPath == nil && slices.Equal(lookup.Folders, r.lookupPaths(request, lookup.Dir)) &&
		slices.Equal(lookup.Extensions, r.Extensions) && slices.Equal(lookup.Conditions, r.RequireConditions) {
		return r.resolve(s.l.Context(), asked)
	}
	q := r.newQuery(s.l.Context(), asked)
	if q.extensions, q.conditions = lookup.Extensions, lookup.Conditions; lookup.InFile {
		if filename := q.withinPackage(); filename != "" || q.Failure != nil {
			return q.Finish(filename)
		}
	}
	if lookup.FindPath == nil {
		return q.Finish(q.findPath(lookup.Folders))
	}
	filename, err := lookup.FindPath()
	if err != nil {
		return nil, err
	}
	found, err := q.Finish(filename)
	found.FromScript = true
	return found, err
}

func (s scriptSteps) FindPath(request string, folders, extensions []string) (string, error) {
	q := s.l.resolver.newQuery(s.l.Context(), fscache.Request{Dir: s.l.dir, Specifier: request})
	q.extensions = extensions
	filename := q.findPath(folders)
	return filename, q.Failure
}

func (s scriptSteps) FindPackage(specifier, dir string) (string, error) {
	q := s.l.resolver.newQuery(s.l.Context(), fscache.Request{Dir: dir, Specifier: specifier, Import: true})
	name, _ := splitPackageRequest(specifier)
	for _, folder := range nodeModulePaths(dir) {
		if pkg := q.Manifest(files.Join(folder, name)); pkg != nil {
			return pkg.Filename, nil
		}
	}
	q.Fail(q.Missing("Cannot find package '%s'", specifier))
	return "", q.Failure
}

func (s scriptSteps) EnclosingPackage(dir string) (string, error) {
	scope, err := s.l.resolver.cache.ScopeOf(s.l.Context(), dir)
	if err != nil || scope.Manifest == nil {
		return "", err
	}
	return scope.Manifest.Filename, nil
}

func (scriptSteps) NodeModulePaths(dir string) []string         { return nodeModulePaths(dir) }
func (s scriptSteps) BuiltinName(request string) (string, bool) { return s.l.builtinName(request) }
func (s scriptSteps) BuiltinNames() []string                    { return s.l.builtinNames() }

func (s scriptSteps) CheckPrefix(parent *moduleapi.Module, request string) error {
	return s.l.checkPrefix(parent, request)
}

func (s scriptSteps) LoadedText(filename string) string {
	if rec := s.l.files.records[filename]; rec != nil && rec.source != nil {
		return rec.source.Text
	}
	return ""
}

func (s scriptSteps) SyncBuiltins() error {
	if s.l.esm == nil {
		return nil
	}
	return s.l.esm.linker.SyncBuiltins()
}

func (s scriptSteps) Native(body moduleapi.Method) func(goja.FunctionCall) goja.Value {
	return s.l.holdJobs(func(call goja.FunctionCall) goja.Value { return s.l.valueOrThrow(body(call)) })
}
