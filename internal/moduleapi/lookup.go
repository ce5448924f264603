package moduleapi

import (
	"path"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/fault"
	"github.com/cjs/cjs/internal/files"
	"github.com/cjs/cjs/internal/fileurl"
	"github.com/cjs/cjs/internal/fscache"
	"github.com/cjs/cjs/internal/jsvalue"
)

// ResolveOptions are the later arguments of Module._resolveFilename.
type ResolveOptions struct {
	IsMain  bool
	Loading bool // for require and not require.resolve

	value      goja.Value // the options that a script gave, or nil
	conditions []string   // as a hook set them, or nil
}

// Lookup is where and how to look for a request, once scripts have had their say.
type Lookup struct {
	Dir                             string
	InFile                          bool // so the package that Dir belongs to is asked first
	Folders, Extensions, Conditions []string
	// FindPath is a script's own search of the folders, or nil. It returns "" for a miss.
	FindPath func() (string, error)
}

func (a *API) defineLookups() {
	a.define(a.constructor, "_resolveFilename", func(call goja.FunctionCall) (goja.Value, error) {
		options := ResolveOptions{IsMain: call.Argument(2).ToBoolean(), value: call.Argument(3)}
		found, err := a.resolve(a.view(call.Argument(1)), a.mustBeString(call.Argument(0), "request"), options)
		if err != nil {
			return nil, err
		}
		return a.vm.ToValue(found.ScriptName()), nil
	})
	a.define(a.constructor, "_findPath", func(call goja.FunctionCall) (goja.Value, error) {
		filename, err := a.loader.FindPath(a.mustBeString(call.Argument(0), "request"), a.absolutePaths(jsvalue.Strings(call.Argument(1))), a.extensionNames())
		if filename == "" {
			return a.vm.ToValue(false), err
		}
		return a.vm.ToValue(filename), nil
	})
	a.define(a.constructor, "_resolveLookupPaths", func(call goja.FunctionCall) (goja.Value, error) {
		request := a.mustBeString(call.Argument(0), "request")
		if _, builtin := a.loader.BuiltinName(request); !builtin {
			if paths := a.lookupPaths(request, a.view(call.Argument(1))); len(paths) > 0 {
				return jsvalue.NewStringArray(a.vm, paths), nil
			}
		}
		return goja.Null(), nil
	})
	a.define(a.constructor, "_nodeModulePaths", func(call goja.FunctionCall) (goja.Value, error) {
		return a.nodeModulePaths(a.mustBeString(call.Argument(0), "from")), nil
	})
	a.offer("_initPaths", a.initPaths)
	a.offer("findPackageJSON", a.findPackageJSON)
}

// looksOrdinarily reports whether scripts have changed nothing that decides where parent's requests are looked for.
func (a *API) looksOrdinarily(parent *Module, options ResolveOptions) bool {
	return parent != nil && !parent.pathsSeen && parent.pathsFrom == parent.dir && path.IsAbs(parent.dir) &&
		parent.Filename() == parent.filename && parent.Dir() == parent.dir &&
		options.conditions == nil && goja.IsUndefined(jsvalue.Property(options.value, "paths")) &&
		a.replacement(a.constructor, "_findPath") == nil && a.replacement(a.constructor, "_resolveLookupPaths") == nil &&
		slices.Equal(a.extensionNames(), a.config.Extensions) && slices.Equal(a.globalFolders, a.config.GlobalFolders)
}

func (a *API) callResolveFilename(parent *Module, request string, options ResolveOptions) (*fscache.Resolution, error) {
	if options.Loading {
		if err := a.loader.CheckPrefix(parent, request); err != nil {
			return nil, err
		}
	}
	replaced := a.replacement(a.constructor, "_resolveFilename")
	if replaced == nil {
		return a.resolve(parent, request, options)
	}
	arguments := []any{request, parent.value(), options.IsMain}
	if options.value != nil {
		arguments = append(arguments, options.value)
	}
	result, err := replaced(arguments...)
	if err != nil {
		return nil, err
	}
	filename, err := jsvalue.StringArgument(result, "path")
	return a.Chosen(request, filename), err
}

// resolve is the original Module._resolveFilename.
func (a *API) resolve(parent *Module, request string, options ResolveOptions) (*fscache.Resolution, error) {
	if _, builtin := a.loader.BuiltinName(request); builtin || a.looksOrdinarily(parent, options) {
		return a.loader.Resolve(parent, request, nil)
	}
	folders, err := a.foldersFor(request, parent, options)
	if err != nil {
		return nil, err
	}
	lookup := &Lookup{Dir: a.dir, Folders: a.absolutePaths(folders), Extensions: a.extensionNames(), Conditions: options.conditions}
	if lookup.Conditions == nil {
		lookup.Conditions = a.config.RequireConditions
	}
	if parent != nil && parent.Filename() != "" {
		lookup.Dir, lookup.InFile = path.Dir(a.absolute(parent.Filename())), true
	} else if parent != nil {
		lookup.InFile = parent.filename == "" && parent.pathsFrom != "" // written in Go
	}
	if findPath := a.replacement(a.constructor, "_findPath"); findPath != nil {
		lookup.FindPath = func() (string, error) {
			result, err := findPath(request, jsvalue.NewStringArray(a.vm, folders), options.IsMain)
			return jsvalue.StringOr(result, ""), err
		}
	}
	return a.loader.Resolve(parent, request, lookup)
}

func (a *API) absolutePaths(paths []string) []string {
	absolute := make([]string, len(paths))
	for i, name := range paths {
		absolute[i] = a.absolute(name)
	}
	return absolute
}

// foldersFor applies the paths option of require.resolve.
func (a *API) foldersFor(request string, parent *Module, options ResolveOptions) ([]string, error) {
	option := jsvalue.Property(options.value, "paths")
	if goja.IsUndefined(option) {
		return a.callLookupPaths(request, parent), nil
	}
	if !jsvalue.IsArray(option) {
		return nil, fault.New(fault.TypeError, "ERR_INVALID_ARG_VALUE", "The property 'options.paths' is invalid. Received %s", jsvalue.Describe(option))
	}
	var folders []string
	for _, element := range jsvalue.Elements(option) {
		start := a.pathArgument(element, "path")
		if files.IsRelative(a.config.Files.FromHost(request)) {
			folders = append(folders, start)
			continue
		}
		stand := a.NewFileless("")
		jsvalue.Must(stand.Object().Set("paths", a.callNodeModulePaths(start)))
		for _, folder := range a.callLookupPaths(request, stand) {
			if !slices.Contains(folders, folder) {
				folders = append(folders, folder)
			}
		}
	}
	return folders, nil
}

func (a *API) callLookupPaths(request string, parent *Module) []string {
	if replaced := a.replacement(a.Constructor(), "_resolveLookupPaths"); replaced != nil {
		paths, err := replaced(request, parent.value())
		a.check(err)
		return jsvalue.Strings(paths)
	}
	return a.lookupPaths(request, parent)
}

func (a *API) lookupPaths(request string, parent *Module) []string {
	switch {
	case !files.StartsInOwnFolder(a.config.Files.FromHost(request)):
		return append(jsvalue.Strings(jsvalue.Property(parent.value(), "paths")), a.globalFolders...)
	case parent == nil || parent.Filename() == "" || parent.ID() == "":
		return []string{"."}
	}
	return []string{path.Dir(parent.Filename())}
}

func (a *API) callNodeModulePaths(dir string) goja.Value {
	if replaced := a.replacement(a.constructor, "_nodeModulePaths"); replaced != nil {
		paths, err := replaced(dir)
		a.check(err)
		return paths
	}
	return a.nodeModulePaths(dir)
}

func (a *API) nodeModulePaths(dir string) goja.Value {
	return jsvalue.NewStringArray(a.vm, a.loader.NodeModulePaths(a.absolute(dir)))
}

// initPaths takes the global folders from process.env, ahead of those that the host gave.
func (a *API) initPaths(goja.FunctionCall) (goja.Value, error) {
	var folders []string
	if platform := a.loader.Platform(); platform != nil {
		env := jsvalue.Property(platform.Core("process"), "env")
		folders = strings.FieldsFunc(jsvalue.StringOr(jsvalue.Property(env, "NODE_PATH"), ""), func(r rune) bool { return r == ':' })
		if home := jsvalue.StringOr(jsvalue.Property(env, "HOME"), ""); home != "" {
			folders = append(folders, path.Join(home, ".node_modules"), path.Join(home, ".node_libraries"))
		}
	}
	for _, folder := range a.config.GlobalFolders {
		if !slices.Contains(folders, folder) {
			folders = append(folders, folder)
		}
	}
	a.globalFolders = folders
	return goja.Undefined(), a.constructor.Set("globalPaths", jsvalue.NewStringArray(a.vm, folders))
}

// location reads an absolute path, a file: URL or a URL object, and keeps a trailing slash.
func (a *API) location(v goja.Value, name string) (string, error) {
	text := a.config.Files.FromHost(jsvalue.StringOr(v, jsvalue.StringOr(jsvalue.Property(v, "href"), "")))
	if path.IsAbs(text) {
		return text, nil
	}
	if filename, _, err := fileurl.ToPath(text); err == nil {
		return filename, nil
	}
	return "", fault.New(fault.TypeError, "ERR_INVALID_ARG_VALUE",
		"The argument '%s' must be a file URL object, file URL string, or absolute path string. Received %s", name, a.inspect(v))
}

// inspect shows a value as Node's messages do, if the runtime has util.
func (a *API) inspect(v goja.Value) string {
	if platform := a.loader.Platform(); platform != nil {
		if shown, err := jsvalue.Call(a.vm, jsvalue.Property(platform.Core("util"), "inspect"), "inspect", goja.Undefined(), v); err == nil {
			return shown.String()
		}
	}
	return jsvalue.Describe(v)
}

// findPackageJSON returns the package.json of a package, or the one nearest to a file.
func (a *API) findPackageJSON(call goja.FunctionCall) (goja.Value, error) {
	specifier, dir := call.Argument(0).String(), a.dir
	if !jsvalue.IsNullish(call.Argument(1)) {
		base, err := a.location(call.Argument(1), "base")
		if err != nil {
			return nil, err
		}
		dir = path.Dir(base)
	}
	filename, err := a.location(a.vm.ToValue(specifier), "specifier")
	if files.IsRelative(specifier) {
		filename, _, err = fileurl.Resolve(dir, specifier)
	}
	if err == nil {
		filename, err = a.loader.EnclosingPackage(path.Dir(filename))
	} else {
		filename, err = a.loader.FindPackage(specifier, dir)
	}
	if filename == "" {
		return goja.Undefined(), err
	}
	return a.vm.ToValue(filename), nil
}
