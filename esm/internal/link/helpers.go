package link

import (
	"cmp"
	"embed"
	"errors"
	"path"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/fault"
	"github.com/cjs/cjs/internal/seam"
)

//go:embed *.js
var scripts embed.FS

// script returns the exports of one of this folder's scripts, whose require takes the name of another.
func (k *Linker) script(name string) *goja.Object {
	if exports := k.scripts[name]; exports != nil {
		return exports
	}
	body, err := k.host.Embedded("cjs:esm/"+name, func() (string, error) {
		source, err := scripts.ReadFile(name)
		return string(source), err
	}, "exports", "require")
	k.check(err)
	exports := k.vm.NewObject()
	_, err = body(goja.Undefined(), exports, k.vm.ToValue(func(call goja.FunctionCall) goja.Value {
		if request := call.Argument(0).String(); request != "./native" {
			return k.script(path.Base(request))
		}
		return k.native()
	}))
	k.check(err)
	k.scripts[name] = exports
	return exports
}

func (k *Linker) check(err error) {
	if err != nil {
		k.host.Throw(err)
	}
}

func (k *Linker) call(function goja.Value, arguments ...goja.Value) goja.Value {
	callable, _ := goja.AssertFunction(function)
	result, err := callable(goja.Undefined(), arguments...)
	k.check(err)
	return result
}

func (k *Linker) procedure(body func(goja.Value)) goja.Value {
	return k.vm.ToValue(func(call goja.FunctionCall) goja.Value {
		body(call.Argument(0))
		return goja.Undefined()
	})
}

// Helper implements seam.Linker.
func (k *Linker) Helper(name, url string) goja.Value { return k.helper(name, url, nil) }

func (k *Linker) helper(name, url string, m *module) goja.Value {
	switch name {
	case seam.HelperImport:
		return k.newImport(url)
	case seam.HelperRuntime:
		return k.runtime()
	default:
		return k.newMeta(m)
	}
}

func (k *Linker) newImport(parentURL string) goja.Value {
	start := k.vm.ToValue(func(call goja.FunctionCall) goja.Value {
		request := seam.Request{Specifier: call.Argument(0).String()}
		k.check(k.vm.ExportTo(call.Argument(1), &request.Attributes))
		m, err := k.importNow(request, parentURL)
		k.check(err)
		return k.vm.NewArray(k.namespaceOf(m), k.completion(m))
	})
	tracer := k.vm.ToValue(func(goja.FunctionCall) goja.Value { return cmp.Or(k.host.ImportTracer(), goja.Undefined()) })
	return k.call(k.script("runtime.js").Get("newImport"), start, tracer, k.vm.ToValue(parentURL))
}

func (k *Linker) newMeta(m *module) goja.Value {
	meta := k.vm.CreateObject(nil)
	if filename := m.Filename; filename != "" {
		k.check(errors.Join(meta.Set("dirname", path.Dir(filename)), meta.Set("filename", filename)))
	}
	resolve := k.vm.ToValue(func(call goja.FunctionCall) goja.Value {
		target, err := k.host.ResolveImport(seam.Request{Specifier: call.Argument(0).String()}, m.URL)
		// A URL need not lead anywhere.
		if failure, ok := err.(*fault.Fault); ok && len(failure.Properties) > 0 && failure.Properties[0].Name == "url" { //nolint:errorlint // a thrown value must not be unwrapped
			return k.vm.ToValue(failure.Properties[0].Value)
		}
		k.check(err)
		return k.vm.ToValue(target.URL)
	}).(*goja.Object)
	k.check(errors.Join(
		resolve.DefineDataProperty("name", k.vm.ToValue("resolve"), goja.FLAG_FALSE, goja.FLAG_TRUE, goja.FLAG_FALSE),
		meta.Set("main", m == k.main), meta.Set("resolve", resolve), meta.Set("url", m.URL)))
	return meta
}
