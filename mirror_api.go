package cjs

import (
	"cmp"
	"path"
	"strings"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/fault"
	"github.com/cjs/cjs/internal/files"
	"github.com/cjs/cjs/internal/fileurl"
	"github.com/cjs/cjs/internal/seam"
)

const (
	wrapperHead = "(function (exports, require, module, __filename, __dirname) { "
	wrapperTail = "\n});"
)

// method is a function of require('module').
type method func(goja.FunctionCall) (goja.Value, error)

// buildConstructor builds require('module').
func (r *mirror) buildConstructor() {
	vm := r.vm
	r.constructor = vm.ToValue(r.construct).(*goja.Object)
	r.prototype = r.constructor.Get("prototype").(*goja.Object)
	must(r.constructor.DefineDataProperty("name", vm.ToValue("Module"), goja.FLAG_FALSE, goja.FLAG_TRUE, goja.FLAG_FALSE))

	extensions := vm.CreateObject(nil)
	for _, extension := range r.registry.extensions {
		must(extensions.Set(extension, r.newHandler(r.registry.handlers[extension])))
	}
	must(r.constructor.Set("_cache", vm.CreateObject(nil)))
	must(r.constructor.Set("_pathCache", vm.CreateObject(nil))) // scripts clear it; the Registry does its work
	must(r.constructor.Set("_extensions", extensions))
	must(r.constructor.Set("globalPaths", newStringArray(vm, r.registry.globalFolders)))
	must(r.constructor.Set("wrapper", newStringArray(vm, []string{wrapperHead, wrapperTail})))
	must(r.constructor.Set("builtinModules", newStringArray(vm, r.builtinNames())))
	must(r.constructor.Set("Module", r.constructor))

	r.define(r.constructor, "wrap", r.wrap)
	r.define(r.constructor, "_load", r.staticLoad)
	r.define(r.constructor, "_resolveFilename", r.staticResolveFilename)
	r.define(r.constructor, "_findPath", r.staticFindPath)
	r.define(r.constructor, "_resolveLookupPaths", r.staticLookupPaths)
	r.define(r.constructor, "_nodeModulePaths", func(call goja.FunctionCall) (goja.Value, error) {
		return newStringArray(vm, nodeModulePaths(r.pathArgument(call.Argument(0), "from"))), nil
	})
	r.define(r.constructor, "isBuiltin", func(call goja.FunctionCall) (goja.Value, error) {
		return vm.ToValue(r.isBuiltin(stringOr(call.Argument(0), ""))), nil
	})
	r.define(r.constructor, "runMain", func(call goja.FunctionCall) (goja.Value, error) {
		_, err := r.callLoad(r.pathArgument(call.Argument(0), "main"), nil, true)
		return goja.Undefined(), err
	})
	r.define(r.constructor, "createRequire", r.createRequire)
	r.define(r.constructor, "findPackageJSON", r.findPackageJSON)
	r.define(r.constructor, "registerHooks", r.registerHooks)
	for _, name := range [...]string{"wrap", "wrapper"} {
		must(r.constructor.DefineDataProperty(name, r.constructor.Get(name), goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_FALSE))
	}
	r.defineLeftOut()
	r.defineSourceMapsSupport()
	r.buildPrototype()
}

func (r *mirror) define(owner *goja.Object, name string, body method) {
	r.originals[name] = newFunction(r.vm, name, func(call goja.FunctionCall) goja.Value { return r.valueOrThrow(body(call)) })
	must(owner.Set(name, r.originals[name]))
}

func (r *mirror) defineLeftOut() {
	for _, name := range [...]string{"register", "stripTypeScriptTypes", "SourceMap", "syncBuiltinESMExports", "_initPaths", "_preloadModules"} {
		r.define(r.constructor, name, func(goja.FunctionCall) (goja.Value, error) {
			return nil, fault.New(fault.Error, "ERR_NOT_SUPPORTED", "module.%s is not supported", name)
		})
	}
	// These answer as Node does when it has no source map, or cannot cache on disk.
	for _, name := range [...]string{"findSourceMap", "getCompileCacheDir", "flushCompileCache"} {
		r.define(r.constructor, name, func(goja.FunctionCall) (goja.Value, error) { return goja.Undefined(), nil })
	}
	statuses, constants := r.vm.CreateObject(nil), r.vm.CreateObject(nil)
	for status, name := range [...]string{"FAILED", "ENABLED", "ALREADY_ENABLED", "DISABLED"} {
		must(statuses.Set(name, status))
	}
	must(constants.Set("compileCacheStatus", statuses))
	must(r.constructor.Set("constants", constants))
	r.define(r.constructor, "enableCompileCache", func(goja.FunctionCall) (goja.Value, error) {
		const failed = 0
		result := r.vm.NewObject()
		must(result.Set("status", failed))
		return result, result.Set("message", "Programs are cached in memory only")
	})
}

func (r *mirror) buildPrototype() {
	getParent := r.vm.ToValue(func(call goja.FunctionCall) goja.Value {
		if parent := call.This.ToObject(r.vm).GetSymbol(r.parentKey); parent != nil {
			return parent
		}
		return goja.Undefined()
	})
	setParent := r.vm.ToValue(func(call goja.FunctionCall) goja.Value {
		must(call.This.ToObject(r.vm).DefineDataPropertySymbol(r.parentKey, call.Argument(0), goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_FALSE))
		return goja.Undefined()
	})
	must(r.prototype.DefineAccessorProperty("parent", getParent, setParent, goja.FLAG_TRUE, goja.FLAG_FALSE))
	must(r.prototype.DefineDataProperty("isPreloading", r.vm.ToValue(false), goja.FLAG_FALSE, goja.FLAG_TRUE, goja.FLAG_FALSE))

	r.define(r.prototype, "load", func(call goja.FunctionCall) (goja.Value, error) {
		return goja.Undefined(), r.moduleOf(call.This.ToObject(r.vm)).load(r.mustBeString(call.Argument(0), "filename"))
	})
	r.define(r.prototype, "require", func(call goja.FunctionCall) (goja.Value, error) {
		request := r.mustBeString(call.Argument(0), "id")
		if err := checkRequest(request); err != nil {
			return nil, err
		}
		return r.callLoad(request, r.moduleOf(call.This), false)
	})
	r.define(r.prototype, "_compile", func(call goja.FunctionCall) (goja.Value, error) {
		key := seam.Source{
			Text: r.mustBeString(call.Argument(0), "content"), Filename: r.mustBeString(call.Argument(1), "filename"),
			Format: seam.Format(stringOr(call.Argument(2), "")),
		}
		if key.Format == seam.JSON {
			key.Format = ""
		}
		return r.moduleOf(call.This.ToObject(r.vm)).compile(key, r.isFileContent(key.Text, key.Filename))
	})
}

func (r *mirror) construct(call goja.ConstructorCall) *goja.Object {
	id := ""
	if !goja.IsUndefined(call.Argument(0)) {
		id = r.mustBeString(call.Argument(0), "path")
	}
	r.initialize(call.This, r.vm.ToValue(id), dirOf(withoutTrailingSlashes(id)), r.vm.NewObject(), call.Argument(1))
	r.moduleOf(call.Argument(1)).adopt(r.moduleOf(call.This))
	return nil
}

func withoutTrailingSlashes(name string) string {
	return cmp.Or(strings.TrimRight(name, "/"), name)
}

func (r *mirror) newHandler(handler extensionHandler) goja.Value {
	function := newFunction(r.vm, "", func(call goja.FunctionCall) goja.Value {
		m := r.moduleOf(call.Argument(0).ToObject(r.vm))
		return r.valueOrThrow(goja.Undefined(), handler(m, r.mustBeString(call.Argument(1), "filename")))
	})
	r.handlers[function] = handler
	return function
}

func (r *mirror) pathArgument(v goja.Value, name string) string {
	return r.registry.absolute(r.dir, r.mustBeString(v, name))
}

func (r *mirror) wrap(call goja.FunctionCall) (goja.Value, error) {
	halves := property(r.constructor, "wrapper")
	return r.vm.ToValue(property(halves, "0").String() + call.Argument(0).String() + property(halves, "1").String()), nil
}

func (r *mirror) staticLoad(call goja.FunctionCall) (goja.Value, error) {
	return r.load(r.mustBeString(call.Argument(0), "request"), r.moduleOf(call.Argument(1)), call.Argument(2).ToBoolean())
}

func (r *mirror) staticResolveFilename(call goja.FunctionCall) (goja.Value, error) {
	options := resolveOptions{isMain: call.Argument(2).ToBoolean(), value: call.Argument(3)}
	parent := r.moduleOf(call.Argument(1))
	found, err := r.Loader.resolve(r.mustBeString(call.Argument(0), "request"), parent, options)
	if err != nil {
		return nil, err
	}
	parent.dependOn(found)
	return r.vm.ToValue(found.scriptName()), nil
}

func (r *mirror) staticFindPath(call goja.FunctionCall) (goja.Value, error) {
	q := r.newQuery(r.mustBeString(call.Argument(0), "request"), r.dir)
	if filename := q.findPath(r.absolutePaths(stringElements(call.Argument(1)))); filename != "" {
		return r.vm.ToValue(filename), nil
	}
	return r.vm.ToValue(false), q.failure
}

func (r *mirror) staticLookupPaths(call goja.FunctionCall) (goja.Value, error) {
	request := r.mustBeString(call.Argument(0), "request")
	if _, builtin := r.builtinName(request); !builtin {
		if paths := r.lookupPaths(request, r.moduleOf(call.Argument(1))); len(paths) > 0 {
			return newStringArray(r.vm, paths), nil
		}
	}
	return goja.Null(), nil
}

// location reads an absolute path, a file: URL or a URL object, and keeps a trailing slash.
func (r *mirror) location(v goja.Value, name string) (string, error) {
	text := r.registry.files.FromHost(stringOr(v, stringOr(property(v, "href"), "")))
	if path.IsAbs(text) {
		return text, nil
	}
	if filename, _, err := fileurl.ToPath(text); err == nil {
		return filename, nil
	}
	return "", fault.New(fault.TypeError, "ERR_INVALID_ARG_VALUE",
		"The argument '%s' must be a file URL object, file URL string, or absolute path string. Received %s", name, describe(v))
}

func (r *mirror) createRequire(call goja.FunctionCall) (goja.Value, error) {
	filename, err := r.location(call.Argument(0), "filename")
	if err != nil {
		return nil, err
	}
	if strings.HasSuffix(filename, "/") {
		filename += "noop.js"
	}
	m := &Module{loader: r.Loader, id: filename, dir: path.Dir(filename), exports: r.vm.NewObject()}
	if err := r.place(m, filename, m.dir); err != nil {
		return nil, err
	}
	return r.newRequire(m), nil
}

// findPackageJSON returns the package.json of a package, or the one nearest to a file.
func (r *mirror) findPackageJSON(call goja.FunctionCall) (goja.Value, error) {
	specifier, dir := call.Argument(0).String(), r.dir
	if !isNullish(call.Argument(1)) {
		base, err := r.location(call.Argument(1), "base")
		if err != nil {
			return nil, err
		}
		dir = path.Dir(base)
	}
	q := r.newQuery(specifier, dir)
	q.importing = true
	target, err := r.location(r.vm.ToValue(specifier), "specifier")
	if isRelative(specifier) {
		target, _, err = fileurl.Resolve(dir, specifier)
	}
	if err == nil {
		if pkg := q.enclosingPackage(path.Dir(target)); pkg != nil {
			return r.vm.ToValue(pkg.Filename), nil
		}
		return goja.Undefined(), q.failure
	}
	name, _ := splitPackageRequest(specifier)
	for _, folder := range nodeModulePaths(dir) {
		if pkg := q.manifest(files.Join(folder, name)); pkg != nil {
			return r.vm.ToValue(pkg.Filename), nil
		}
	}
	q.fail(q.missing("Cannot find package '%s'", specifier))
	return nil, q.failure
}
