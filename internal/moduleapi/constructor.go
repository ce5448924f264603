package moduleapi

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/corenames"
	"github.com/cjs/cjs/internal/files"
	"github.com/cjs/cjs/internal/gojafields"
	"github.com/cjs/cjs/internal/jsvalue"
	"github.com/cjs/cjs/internal/seam"
)

// Constructor returns require('module').
func (a *API) Constructor() *goja.Object {
	if a.constructor == nil {
		a.constructor = a.vm.ToValue(a.construct).(*goja.Object)
		a.prototype = a.constructor.Get("prototype").(*goja.Object)
		a.parentKey, a.originals = goja.NewSymbol("parent"), map[string]goja.Value{}
		a.buildPrototype()
		a.buildStatics()
	}
	return a.constructor
}

func (a *API) construct(call goja.ConstructorCall) *goja.Object {
	id := ""
	if !goja.IsUndefined(call.Argument(0)) {
		id = a.mustBeString(call.Argument(0), "path")
	}
	a.initialize(call.This, id, files.DirOf(cmp.Or(strings.TrimRight(id, "/"), id)), a.vm.NewObject(), call.Argument(1))
	jsvalue.Must(call.This.Set("children", a.vm.NewArray()))
	a.view(call.Argument(1)).addChild(a.view(call.This))
	return nil
}

// define adds a function that the loader itself consults, so that scripts can replace it.
func (a *API) define(owner *goja.Object, name string, body Method) {
	a.originals[name] = a.newFunction(name, body)
	jsvalue.Must(owner.Set(name, a.originals[name]))
}

// offer adds a static function that only scripts call.
func (a *API) offer(name string, body Method) {
	gojafields.DefineLazily(a.constructor, name, func() goja.Value { return a.newFunction(name, body) })
}

func (a *API) buildStatics() {
	vm, module := a.vm, a.constructor
	jsvalue.Must(module.DefineDataProperty("name", vm.ToValue("Module"), goja.FLAG_FALSE, goja.FLAG_TRUE, goja.FLAG_FALSE))
	gojafields.DefineLazily(module, "_cache", a.showCache)
	jsvalue.Must(module.Set("_pathCache", vm.CreateObject(nil))) // scripts clear it; the Registry does its work
	gojafields.DefineLazily(module, "_extensions", a.showExtensions)
	jsvalue.Must(module.Set("globalPaths", jsvalue.NewStringArray(vm, a.globalFolders)))
	gojafields.DefineLazily(module, "builtinModules", func() goja.Value { return jsvalue.NewStringArray(vm, a.loader.BuiltinNames()) })
	jsvalue.Must(module.Set("Module", module))

	a.define(module, "_load", func(call goja.FunctionCall) (goja.Value, error) {
		return a.loader.Require(exceptRequire{a}, a.view(call.Argument(1)), a.mustBeString(call.Argument(0), "request"), call.Argument(2).ToBoolean())
	})
	a.offer("runMain", a.runMain)
	a.offer("_preloadModules", a.preloadModules)
	a.offer("isBuiltin", func(call goja.FunctionCall) (goja.Value, error) {
		request := jsvalue.StringOr(call.Argument(0), "")
		_, core := corenames.Canonical(request)
		_, supplied := a.loader.BuiltinName(request)
		return vm.ToValue(core || supplied), nil
	})
	a.offer("createRequire", a.createRequire)
	a.offer("registerHooks", a.registerHooks)
	a.offer("stripTypeScriptTypes", a.stripTypeScriptTypes)
	a.offer("syncBuiltinESMExports", func(goja.FunctionCall) (goja.Value, error) { return goja.Undefined(), a.loader.SyncBuiltins() })
	a.defineProbe("_stat", a.stat)
	a.defineProbe("_readPackage", a.readPackage)
	a.defineWrapper()
	a.defineLookups()
	a.defineSourceMaps()
	a.defineLeftOut()
}

func (a *API) buildPrototype() {
	getParent := a.vm.ToValue(func(call goja.FunctionCall) goja.Value {
		if parent := call.This.ToObject(a.vm).GetSymbol(a.parentKey); parent != nil {
			return parent
		}
		return goja.Undefined()
	})
	setParent := a.vm.ToValue(func(call goja.FunctionCall) goja.Value {
		jsvalue.Must(call.This.ToObject(a.vm).DefineDataPropertySymbol(a.parentKey, call.Argument(0), goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_FALSE))
		return goja.Undefined()
	})
	jsvalue.Must(a.prototype.DefineAccessorProperty("parent", getParent, setParent, goja.FLAG_TRUE, goja.FLAG_FALSE))
	isPreloading := a.vm.ToValue(func(goja.FunctionCall) goja.Value { return a.vm.ToValue(a.preloading) })
	jsvalue.Must(a.prototype.DefineAccessorProperty("isPreloading", isPreloading, nil, goja.FLAG_TRUE, goja.FLAG_FALSE))

	a.define(a.prototype, "load", func(call goja.FunctionCall) (goja.Value, error) {
		return goja.Undefined(), a.loader.Load(exceptLoad{a}, a.view(call.This.ToObject(a.vm)), a.mustBeString(call.Argument(0), "filename"))
	})
	a.define(a.prototype, "require", func(call goja.FunctionCall) (goja.Value, error) {
		return a.loader.Require(a, a.view(call.This), a.mustBeString(call.Argument(0), "id"), false)
	})
	a.define(a.prototype, "_compile", func(call goja.FunctionCall) (goja.Value, error) {
		return a.loader.Compile(exceptCompile{a}, a.view(call.This.ToObject(a.vm)), seam.Source{
			Text: a.mustBeString(call.Argument(0), "content"), Filename: a.mustBeString(call.Argument(1), "filename"),
			Format: seam.Format(jsvalue.StringOr(call.Argument(2), "")),
		})
	})
}

// extensions returns Module._extensions, which a script may have replaced.
func (a *API) extensions() *goja.Object {
	return jsvalue.Property(a.Constructor(), "_extensions").ToObject(a.vm)
}

// showExtensions returns the object that Module._extensions starts as.
func (a *API) showExtensions() goja.Value {
	if a.ownExtensions == nil {
		a.ownExtensions = a.vm.CreateObject(nil)
		for _, extension := range a.config.Extensions {
			a.originals[extension] = a.newFunction("", func(call goja.FunctionCall) (goja.Value, error) {
				return goja.Undefined(), a.loader.Handle(a.view(call.Argument(0).ToObject(a.vm)), extension, a.mustBeString(call.Argument(1), "filename"))
			})
			jsvalue.Must(a.ownExtensions.Set(extension, a.originals[extension]))
		}
	}
	return a.ownExtensions
}

// extensionNames returns the extensions to try.
func (a *API) extensionNames() []string {
	if a.ownExtensions == nil {
		return a.config.Extensions
	}
	return a.extensions().Keys()
}

func (a *API) hasOwnHandler(extension string) bool {
	return slices.Contains(a.config.Extensions, extension)
}

func (a *API) pathArgument(v goja.Value, name string) string {
	return a.absolute(a.mustBeString(v, name))
}
