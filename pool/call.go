package pool

import (
	"context"
	"errors"
	"fmt"
	"path"
	"reflect"

	"github.com/dop251/goja"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/bind"
	"github.com/cjs/cjs/internal/seam"
)

// Call is one [Pool.Use] that loads a module and calls its function method with [bind.Call], which converts
// the arguments, awaits a promise and decodes the result. An empty method calls the module itself, or its default export.
//
// The module is required. One that only import() can load, for its top-level await or its package's exports, is imported.
// T must be data. One that holds a function or a goja.Value is an error, since the runtime is lent to others once Call returns.
func Call[T any](ctx context.Context, p *Pool, request, method string, args ...any) (T, error) {
	var result, none T
	if part := livePart(reflect.TypeFor[T]()); part != nil {
		return none, fmt.Errorf("pool: Call cannot return %s, because a %s would outlive the use of its runtime; ask for data, or call Use", reflect.TypeFor[T](), part)
	}
	err := p.lend(ctx, func(m *member) error {
		target, err := m.load(ctx, request)
		if err == nil && method == "" {
			target, err = m.mainFunction(ctx, target)
		}
		if err == nil {
			result, err = bind.Call[T](ctx, m.loader, target, method, args...)
		}
		return err
	})
	if err != nil {
		return none, err
	}
	return result, nil
}

// load returns a module's exports or namespace.
func (m *member) load(ctx context.Context, request string) (goja.Value, error) {
	url, known := m.imports[request]
	if !known {
		exports, err := m.loader.Require(ctx, request)
		if url = m.importable(request, err); url == "" {
			return exports, err
		}
		if m.imports == nil {
			m.imports = map[string]string{}
		}
		m.imports[request] = url
	}
	promise, err := m.loader.Import(ctx, url)
	if err != nil {
		return nil, err
	}
	return bind.Call[goja.Value](ctx, m.loader, m.loader.Runtime().ToValue(func(goja.FunctionCall) goja.Value { return promise }), "")
}

// importable returns what to import after a require has failed with err, or "" if that would not help.
func (m *member) importable(request string, err error) string {
	var failure *cjs.Error
	if !errors.As(err, &failure) {
		return ""
	}
	tools := seam.Of(m.loader).Tools()
	locate := func(importing bool) (seam.Target, error) {
		return tools.Locate(request, path.Join(tools.Dir(), "[host]"), importing)
	}
	// Either may come from a require within the module, which an import would only run again.
	switch failure.Code {
	case "ERR_REQUIRE_ASYNC_MODULE":
		if target, err := locate(false); err == nil && m.host().HasESModule(target.Filename) {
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
func (m *member) mainFunction(ctx context.Context, exports goja.Value) (goja.Value, error) {
	object, isObject := exports.(*goja.Object)
	if _, isFunction := goja.AssertFunction(exports); isFunction || !isObject {
		return exports, nil
	}
	err := m.loader.Do(ctx, func() error {
		if chosen := object.Get("default"); chosen != nil {
			exports = chosen
		}
		return nil
	})
	return exports, err
}
