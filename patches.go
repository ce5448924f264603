package cjs

import (
	"path"
	"slices"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/fault"
	"github.com/cjs/cjs/internal/seam"
	"github.com/cjs/cjs/internal/syntax"
)

// Scripts may replace any step of the loader. Each step reaches the next through a call
// function here, which goes into JavaScript only if there is a replacement.

// replacement returns a function that calls owner[name], or nil if that is still the loader's own.
func (r *mirror) replacement(owner *goja.Object, name string) func(arguments ...any) (goja.Value, error) {
	current := property(owner, name)
	if current == r.originals[name] {
		return nil
	}
	return func(arguments ...any) (goja.Value, error) { return r.call(current, name, owner, arguments...) }
}

func (m *Module) callRequire(request goja.Value) (goja.Value, error) {
	if mirror := m.loader.mirror; mirror != nil {
		if replaced := mirror.replacement(m.reflected(), "require"); replaced != nil {
			return replaced(request)
		}
	}
	text, err := stringArgument(request, "id")
	if err != nil {
		return nil, err
	}
	return m.require(text)
}

func (l *Loader) callLoad(request string, parent *Module, isMain bool) (goja.Value, error) {
	if l.mirror != nil {
		if replaced := l.mirror.replacement(l.mirror.constructor, "_load"); replaced != nil {
			return replaced(request, parent.scriptValue(), isMain)
		}
	}
	return l.load(request, parent, isMain)
}

// resolveOptions are the later arguments of Module._resolveFilename.
type resolveOptions struct {
	isMain  bool
	loading bool       // for require and not require.resolve
	value   goja.Value // the options that a script gave, or nil

	conditions []string // as a hook set them, or nil
}

func (l *Loader) callResolve(request string, parent *Module, options resolveOptions) (*resolution, error) {
	if l.hasHooks() {
		return l.mirror.resolveWithHooks(request, parent, options)
	}
	return l.callResolveFilename(request, parent, options)
}

func (l *Loader) callResolveFilename(request string, parent *Module, options resolveOptions) (*resolution, error) {
	if options.loading {
		if err := l.unknownBuiltin(request, parent); err != nil {
			return nil, err
		}
	}
	if l.mirror == nil {
		return l.resolve(request, parent, options)
	}
	replaced := l.mirror.replacement(l.mirror.constructor, "_resolveFilename")
	if replaced == nil {
		return l.resolve(request, parent, options)
	}
	arguments := []any{request, parent.scriptValue(), options.isMain}
	if options.value != nil {
		arguments = append(arguments, options.value)
	}
	result, err := replaced(arguments...)
	if err != nil {
		return nil, err
	}
	filename, err := stringArgument(result, "path")
	return l.invent(request, filename), err
}

// invent makes a resolution of a name that a script chose.
func (l *Loader) invent(request, filename string) *resolution {
	name, builtin := l.builtinName(filename)
	if !builtin {
		name = filename
	}
	return &resolution{request: request, filename: name, builtin: builtin, invented: true}
}

// resolve uses the shared cache only while scripts have changed nothing that the answer depends on.
func (r *mirror) resolve(request string, parent *Module, options resolveOptions) (*resolution, error) {
	folders, err := r.foldersFor(request, parent, options)
	if err != nil {
		return nil, err
	}
	dir, inFile := r.dir, parent != nil && parent.Filename() != ""
	if inFile {
		dir = path.Dir(r.registry.absolute(r.dir, parent.Filename()))
	}
	// A module written in Go asks as a file in the host's folder would.
	inFile = inFile || parent != nil && r.builtins[parent.id] == parent
	q := r.newQuery(request, dir)
	if options.conditions != nil {
		q.conditions = options.conditions
	}
	findPath := r.replacement(r.constructor, "_findPath")
	if inFile && findPath == nil && slices.Equal(folders, r.registry.lookupPaths(request, dir)) &&
		slices.Equal(q.extensions, r.registry.extensions) && slices.Equal(q.conditions, r.registry.requireConditions) {
		return r.registry.resolve(r.Context(), r.facts, q.question)
	}

	if inFile {
		if filename := q.withinPackage(); filename != "" || q.failure != nil {
			return q.finish(filename)
		}
	}
	if findPath == nil {
		return q.finish(q.findPath(r.absolutePaths(folders)))
	}
	result, err := findPath(request, newStringArray(r.vm, folders), options.isMain)
	if err != nil {
		return nil, err
	}
	found, err := q.finish(stringOr(result, ""))
	found.invented = true
	return found, err
}

func (r *mirror) newQuery(request, dir string) *query {
	q := r.registry.newQuery(r.Context(), r.facts, question{dir: dir, request: request})
	q.extensions = r.extensions().Keys()
	return q
}

func (r *mirror) absolutePaths(paths []string) []string {
	absolute := make([]string, len(paths))
	for i, name := range paths {
		absolute[i] = r.registry.absolute(r.dir, name)
	}
	return absolute
}

// foldersFor applies the paths option of require.resolve.
func (r *mirror) foldersFor(request string, parent *Module, options resolveOptions) ([]string, error) {
	option := property(options.value, "paths")
	if goja.IsUndefined(option) {
		return r.callLookupPaths(request, parent), nil
	}
	if list, ok := option.(*goja.Object); !ok || !isArray(list) {
		return nil, fault.New(fault.TypeError, "ERR_INVALID_ARG_VALUE", "The property 'options.paths' is invalid. Received %s", describe(option))
	}
	var folders []string
	for _, element := range elements(option) {
		start := r.pathArgument(element, "path")
		if isRelative(request) {
			folders = append(folders, start)
			continue
		}
		stand := &Module{loader: r.Loader, dir: r.dir}
		must(stand.reflected().Set("paths", r.callNodeModulePaths(start)))
		for _, folder := range r.callLookupPaths(request, stand) {
			if !slices.Contains(folders, folder) {
				folders = append(folders, folder)
			}
		}
	}
	return folders, nil
}

func (r *mirror) callLookupPaths(request string, parent *Module) []string {
	if replaced := r.replacement(r.constructor, "_resolveLookupPaths"); replaced != nil {
		return stringElements(r.valueOrThrow(replaced(request, parent.scriptValue())))
	}
	return r.lookupPaths(request, parent)
}

func (r *mirror) lookupPaths(request string, parent *Module) []string {
	switch {
	case !startsInOwnFolder(request):
		return append(stringElements(property(parent.scriptValue(), "paths")), r.registry.globalFolders...)
	case parent == nil || parent.Filename() == "" || stringOr(parent.reflected().Get("id"), "") == "":
		return []string{"."}
	}
	return []string{path.Dir(parent.Filename())}
}

func (r *mirror) callNodeModulePaths(dir string) goja.Value {
	if replaced := r.replacement(r.constructor, "_nodeModulePaths"); replaced != nil {
		return r.valueOrThrow(replaced(dir))
	}
	return newStringArray(r.vm, nodeModulePaths(r.registry.absolute(r.dir, dir)))
}

func (r *mirror) place(m *Module, filename, dir string) error {
	if err := m.reflected().Set("filename", filename); err != nil {
		return err
	}
	return m.object.Set("paths", r.callNodeModulePaths(dir))
}

func (m *Module) callLoad(filename string) error {
	if mirror := m.loader.mirror; mirror != nil {
		if replaced := mirror.replacement(m.reflected(), "load"); replaced != nil {
			_, err := replaced(filename)
			return err
		}
	}
	return m.load(filename)
}

func (m *Module) callExtension(filename string) error {
	mirror, registry := m.loader.mirror, m.loader.registry
	if mirror == nil {
		return registry.handlers[registry.extensionOf(filename)](m, filename)
	}
	table := mirror.extensions()
	extension := longestExtension(filename, func(extension string) bool { return property(table, extension).ToBoolean() })
	function := property(table, extension)
	if object, ok := function.(*goja.Object); ok && mirror.handlers[object] != nil {
		return mirror.handlers[object](m, filename)
	}
	_, err := mirror.call(function, "require.extensions['"+extension+"']", table, m.reflected(), filename)
	return err
}

func (m *Module) callCompile(text, filename string, declared seam.Format) (err error) {
	l := m.loader
	if declared == seam.JSON { // a hook's word: for require, only the extension makes a file JSON
		declared = ""
	}
	if l.mirror != nil {
		if replaced := l.mirror.replacement(m.reflected(), "_compile"); replaced != nil {
			_, err = replaced(text, filename, formatValue(l.vm, declared))
			return err
		}
	}
	_, err = m.compile(seam.Source{Filename: filename, Text: text, Format: declared}, l.isFileContent(text, filename))
	return err
}

func formatValue(vm *goja.Runtime, f seam.Format) goja.Value {
	if f == "" {
		return goja.Undefined()
	}
	return vm.ToValue(string(f))
}

func (r *mirror) wrapperEdited() bool {
	halves := property(r.constructor, "wrapper")
	return r.replacement(r.constructor, "wrap") != nil || stringOr(property(halves, "0"), "") != wrapperHead || stringOr(property(halves, "1"), "") != wrapperTail
}

// compileWrapped wraps as text, since that is what a script has edited.
func (r *mirror) compileWrapped(key seam.Source) (goja.Callable, error) {
	text, err := r.call(property(r.constructor, "wrap"), "Module.wrap", r.constructor, syntax.WithoutShebang(key.Text))
	if err != nil {
		return nil, err
	}
	program, err := r.compileGlobal(key.Filename, text.String(), nil)
	if err != nil {
		return nil, err
	}
	function, err := r.vm.RunProgram(program)
	if err != nil {
		return nil, err
	}
	body, ok := goja.AssertFunction(function)
	if !ok {
		return nil, fault.New(fault.TypeError, "", "Module.wrap did not give a function for %s", key.Filename)
	}
	return body, nil
}
