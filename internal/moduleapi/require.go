package moduleapi

import (
	"strings"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/gojafields"
	"github.com/cjs/cjs/internal/jsvalue"
)

var requireSignature = gojafields.NewSignature("require", 1)

// BareRequire returns m's require function for a file that only ever calls it.
func (a *API) BareRequire(m *Module) *goja.Object {
	return requireSignature.Function(a.vm, func(call goja.FunctionCall) goja.Value {
		exports, err := a.require(m, call.Argument(0))
		a.check(err)
		return exports
	})
}

// require is what the function does: it calls module.require.
func (a *API) require(m *Module, request goja.Value) (goja.Value, error) {
	if replaced := a.replacedMethod(m, "require"); replaced != nil {
		return replaced(request)
	}
	text, err := jsvalue.StringArgument(request, "id")
	if err != nil {
		return nil, err
	}
	return a.loader.Require(a, m, text, false)
}

// passableRequire is one that a script may hand to others, such as to a promise.
func (a *API) passableRequire(m *Module) *goja.Object {
	return requireSignature.Eager(a.vm, a.loader.Native(func(call goja.FunctionCall) (goja.Value, error) {
		return a.require(m, call.Argument(0))
	}))
}

// WholeRequire returns m's require function with its properties.
func (a *API) WholeRequire(m *Module) *goja.Object {
	a.Constructor()
	require := a.passableRequire(m)
	gojafields.DefineLazily(require, "resolve", func() goja.Value { return a.newResolve(m) })
	jsvalue.Must(require.Set("main", a.MainValue()))
	// Each is what Module has now, which is its own object if no script has touched that yet.
	if a.ownExtensions == nil {
		gojafields.DefineLazily(require, "extensions", a.showExtensions)
	} else {
		jsvalue.Must(require.Set("extensions", a.extensions()))
	}
	if a.ownCache == nil {
		gojafields.DefineLazily(require, "cache", a.showCache)
	} else {
		jsvalue.Must(require.Set("cache", a.cache()))
	}
	return require
}

// GlobalRequire returns the host's require, whose properties follow the loader.
func (a *API) GlobalRequire() *goja.Object {
	require := a.passableRequire(a.Host)
	gojafields.DefineLazily(require, "resolve", func() goja.Value { return a.newResolve(a.Host) })
	follow := func(name string, get func() goja.Value) {
		getter := a.vm.ToValue(func(goja.FunctionCall) goja.Value { return get() })
		jsvalue.Must(require.DefineAccessorProperty(name, getter, nil, goja.FLAG_TRUE, goja.FLAG_TRUE))
	}
	follow("main", a.MainValue)
	follow("extensions", func() goja.Value { return a.extensions() })
	follow("cache", func() goja.Value { return a.cache() })
	return require
}

// MainValue returns require.main.
func (a *API) MainValue() goja.Value {
	if a.Main == nil {
		return goja.Undefined()
	}
	return a.Main.Object()
}

func (a *API) newResolve(m *Module) goja.Value {
	resolve := a.newFunction("resolve", func(call goja.FunctionCall) (goja.Value, error) {
		a.Constructor()
		filename, err := a.loader.ResolveFilename(m, a.mustBeString(call.Argument(0), "request"), ResolveOptions{value: call.Argument(1)})
		return a.vm.ToValue(filename), err
	})
	jsvalue.Must(resolve.Set("paths", a.newFunction("paths", func(call goja.FunctionCall) (goja.Value, error) {
		request := a.mustBeString(call.Argument(0), "request")
		if _, ok := a.loader.BuiltinName(request); ok {
			return goja.Null(), nil
		}
		return jsvalue.NewStringArray(a.vm, a.callLookupPaths(request, m)), nil
	})))
	return resolve
}

func (a *API) createRequire(call goja.FunctionCall) (goja.Value, error) {
	filename, err := a.location(call.Argument(0), "filename")
	if err != nil {
		return nil, err
	}
	if strings.HasSuffix(filename, "/") {
		filename += "noop.js"
	}
	m := a.NewModule(filename, nil)
	m.Place(filename)
	return a.WholeRequire(m), nil
}
