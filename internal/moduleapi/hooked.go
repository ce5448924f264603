package moduleapi

import (
	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/corenames"
	"github.com/cjs/cjs/internal/fault"
	"github.com/cjs/cjs/internal/fscache"
	"github.com/cjs/cjs/internal/jsvalue"
	"github.com/cjs/cjs/internal/seam"
)

// What require and import do once there are hooks.

func (a *API) resolveWithHooks(parent *Module, request string, options ResolveOptions) (*fscache.Resolution, error) {
	parentURL := ""
	if parent != nil && parent.Filename() != "" {
		parentURL = a.URLOf(parent.Filename())
	}
	context := a.newHookContext(a.config.RequireConditions, goja.Undefined())
	hooked, err := a.runResolveHooks(request, parentURL, context, func(specifier string) (string, error) {
		conditions, err := conditionsIn(context)
		if err != nil {
			return "", err
		}
		if conditions != nil {
			options.conditions = conditions
		}
		found, err := a.callResolveFilename(parent, specifier, options)
		if err != nil {
			return "", err
		}
		if found.Builtin {
			return corenames.URL(found.Filename), nil
		}
		return a.URLOf(found.Filename), nil
	})
	if err != nil {
		return nil, err
	}
	filename := a.FilenameOf(hooked.url)
	if a.hooked == nil {
		a.hooked = map[string]hookedResolution{}
	}
	a.hooked[filename] = hooked
	return a.Chosen(request, filename), nil
}

func (a *API) readWithHooks(m *Module, filename string, declared seam.Format) (string, seam.Format, error) {
	url := a.URLOf(filename)
	if hooked, ok := a.hooked[filename]; ok {
		delete(a.hooked, filename)
		if url = hooked.url; hooked.format != "" {
			declared = hooked.format
		}
	}
	context := a.newHookContext(a.config.RequireConditions, goja.Undefined())
	return a.runLoadHooks(url, declared, context, func(url string) (string, seam.Format, error) {
		text, err := a.read(m, a.FilenameOf(url))
		return text, formatIn(context), err
	})
}

// ReadBuiltin returns the source that the load hooks supply in place of a built-in module, or nil.
func (a *API) ReadBuiltin(found *fscache.Resolution) (*seam.Source, error) {
	if !a.HasHooks() {
		return nil, nil
	}
	context := a.newHookContext(a.config.RequireConditions, goja.Undefined())
	text, declared, err := a.runLoadHooks(corenames.URL(found.Filename), seam.Builtin, context, func(string) (string, seam.Format, error) {
		return "", seam.Builtin, nil
	})
	if err != nil || declared == seam.Builtin || declared == "" {
		return nil, err
	}
	return &seam.Source{Filename: found.ScriptName(), Text: text, Format: declared}, nil
}

// ResolveImport runs the resolve hooks for an import, with last as the end of their chain.
func (a *API) ResolveImport(request seam.Request, parentURL string, last func(specifier, parentURL string, conditions []string) (url string, err error)) (seam.Target, error) {
	context := a.newImportContext(request)
	hooked, err := a.runResolveHooks(request.Specifier, parentURL, context, func(specifier string) (string, error) {
		conditions, err := conditionsIn(context)
		if err != nil {
			return "", err
		}
		return last(specifier, jsvalue.StringOr(context.Get("parentURL"), ""), conditions)
	})
	return seam.Target{URL: hooked.url, Format: hooked.format, Attributes: hooked.attributes}, err
}

// ReadImport runs the load hooks for an import, with last as the end of their chain.
func (a *API) ReadImport(target seam.Target, request seam.Request, last func(url string, declared seam.Format, attributes map[string]string) (string, seam.Format, error)) (string, seam.Format, error) {
	context := a.newImportContext(request)
	return a.runLoadHooks(target.URL, target.Format, context, func(url string) (string, seam.Format, error) {
		return last(url, formatIn(context), attributesIn(context))
	})
}

// conditionsIn returns the conditions of a hook's context, or nil if it has none.
func conditionsIn(context *goja.Object) ([]string, error) {
	switch conditions := jsvalue.Property(context, "conditions"); {
	case jsvalue.IsArray(conditions):
		return jsvalue.Strings(conditions), nil
	case goja.IsUndefined(conditions):
		return nil, nil
	default:
		return nil, fault.New(fault.TypeError, "ERR_INVALID_ARG_VALUE", "The property 'context.conditions' expected an array. Received %s", jsvalue.Describe(conditions))
	}
}

// attributesIn returns the importAttributes of a hook's context or result, or nil if it has none.
func attributesIn(holder goja.Value) map[string]string {
	object, ok := jsvalue.Property(holder, "importAttributes").(*goja.Object)
	if !ok {
		return nil
	}
	attributes := map[string]string{}
	for _, name := range object.Keys() {
		attributes[name] = jsvalue.StringOr(object.Get(name), "")
	}
	return attributes
}

func (a *API) newImportContext(request seam.Request) *goja.Object {
	attributes := a.vm.CreateObject(nil)
	for name, value := range request.Attributes {
		jsvalue.Must(attributes.Set(name, value))
	}
	return a.newHookContext(a.config.ImportConditions, attributes)
}

func formatIn(context *goja.Object) seam.Format {
	return seam.Format(jsvalue.StringOr(context.Get("format"), ""))
}
