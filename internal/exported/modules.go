// Package exported is what pool.Call and sandbox.Call have in common: how they find a module's function, and which results they refuse.
package exported

import (
	"context"
	"errors"
	"path"

	"github.com/dop251/goja"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/bind"
	"github.com/cjs/cjs/internal/seam"
)

// Modules requires the modules of one runtime, and imports those that only import() can load.
type Modules struct {
	Loader  *cjs.Loader
	imports map[string]string // what to import for each request that require refused
}

// Target returns what bind.Call takes to call a module's method, or the module itself if that is "".
func (m *Modules) Target(ctx context.Context, request, method string) (goja.Value, error) {
	target, err := m.Load(ctx, request)
	if err == nil && method == "" {
		return m.mainFunction(ctx, target)
	}
	return target, err
}

// Load returns a module's exports or namespace.
func (m *Modules) Load(ctx context.Context, request string) (goja.Value, error) {
	if exports := seam.Of(m.Loader).Pool().Required(request); exports != nil { // Require's guard costs as much as a small call
		return exports, nil
	}
	url, known := m.imports[request]
	if !known {
		exports, err := m.Loader.Require(ctx, request)
		if url = m.importable(request, err); url == "" {
			return exports, err
		}
		if m.imports == nil {
			m.imports = map[string]string{}
		}
		m.imports[request] = url
	}
	promise, err := m.Loader.Import(ctx, url)
	if err != nil {
		return nil, err
	}
	return bind.Call[goja.Value](ctx, m.Loader, m.Loader.Runtime().ToValue(func(goja.FunctionCall) goja.Value { return promise }), "")
}

// importable returns what to import after a require has failed with err, or "" if that would not help.
func (m *Modules) importable(request string, err error) string {
	var failure *cjs.Error
	if !errors.As(err, &failure) {
		return ""
	}
	tools := seam.Of(m.Loader).Tools()
	locate := func(importing bool) (seam.Target, error) {
		return tools.Locate(request, path.Join(tools.Dir(), "[host]"), importing)
	}
	// Either may come from a require within the module, which an import would only run again.
	switch failure.Code {
	case "ERR_REQUIRE_ASYNC_MODULE":
		if target, err := locate(false); err == nil && seam.Of(m.Loader).Pool().HasESModule(target.Filename) {
			return target.URL // since an import adds no extension
		}
	case "ERR_PACKAGE_PATH_NOT_EXPORTED":
		if _, err := locate(false); err == nil {
			return ""
		}
		if _, err := locate(true); err == nil {
			return request
		}
	}
	return ""
}

// mainFunction returns the default export of exports that are not a function themselves, if there is one.
func (m *Modules) mainFunction(ctx context.Context, exports goja.Value) (goja.Value, error) {
	object, isObject := exports.(*goja.Object)
	if _, isFunction := goja.AssertFunction(exports); isFunction || !isObject {
		return exports, nil
	}
	err := m.Loader.Do(ctx, func() error {
		if chosen := object.Get("default"); chosen != nil {
			exports = chosen
		}
		return nil
	})
	return exports, err
}
