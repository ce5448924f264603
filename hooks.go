package cjs

import (
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/corenames"
	"github.com/cjs/cjs/internal/fault"
	"github.com/cjs/cjs/internal/files"
	"github.com/cjs/cjs/internal/fileurl"
	"github.com/cjs/cjs/internal/seam"
)

// hook is one call of module.registerHooks: functions by the name of their step.
type hook map[string]goja.Callable

// hookedResolution is what the resolve hooks said of a module, kept for the load hooks.
type hookedResolution struct {
	url    string
	format seam.Format
}

func (r *mirror) registerHooks(call goja.FunctionCall) (goja.Value, error) {
	added, handle := hook{}, r.vm.NewObject()
	for _, step := range [...]string{"resolve", "load"} {
		value := property(call.Argument(0).ToObject(r.vm), step)
		if function, ok := goja.AssertFunction(value); ok {
			added[step] = function
		} else if value.ToBoolean() {
			return nil, invalidType("hooks."+step, "function", value)
		}
		must(handle.Set(step, value))
	}
	r.hooks = append(slices.Clip(r.hooks), &added)
	deregister := newFunction(r.vm, "deregister", func(goja.FunctionCall) goja.Value {
		r.hooks = slices.DeleteFunc(slices.Clone(r.hooks), func(other *hook) bool { return other == &added })
		return goja.Undefined()
	})
	return handle, handle.DefineDataProperty("deregister", deregister, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_FALSE)
}

func (l *Loader) hasHooks() bool { return l.mirror != nil && len(l.mirror.hooks) > 0 }

// runHooks calls the hooks of one step, newest first, with last as the end of the chain.
// What a hook passes to next is merged into context.
func (r *mirror) runHooks(step, subject string, context *goja.Object, last func(subject string) (*goja.Object, error)) (goja.Value, error) {
	var chain func(hooks []*hook, subject goja.Value) (goja.Value, error)
	chain = func(hooks []*hook, subject goja.Value) (goja.Value, error) {
		if len(hooks) == 0 {
			return last(r.mustBeString(subject, "specifier"))
		}
		function, older := (*hooks[len(hooks)-1])[step], hooks[:len(hooks)-1]
		if function == nil {
			return chain(older, subject)
		}
		passedOn := false
		next := newFunction(r.vm, "next", func(call goja.FunctionCall) goja.Value {
			passedOn = true
			if changes, ok := call.Argument(1).(*goja.Object); ok {
				for _, key := range changes.Keys() {
					must(context.Set(key, changes.Get(key)))
				}
			}
			return r.valueOrThrow(chain(older, call.Argument(0)))
		})
		result, err := function(goja.Undefined(), subject, context, next)
		if err == nil && !passedOn && !property(result, "shortCircuit").ToBoolean() {
			err = invalidReturn(step, "true", "shortCircuit", result)
		}
		return result, err
	}
	return chain(r.hooks, r.vm.ToValue(subject))
}

func invalidReturn(step, want, name string, result goja.Value) error {
	return fault.New(fault.TypeError, "ERR_INVALID_RETURN_PROPERTY_VALUE",
		`Expected %s to be returned for the "%s" from the "%s" hook but got %s.`, want, name, step, describe(property(result, name)))
}

func (r *mirror) newHookContext(conditions []string, attributes goja.Value) *goja.Object {
	context := r.vm.NewObject()
	must(context.Set("conditions", newStringArray(r.vm, conditions)))
	must(context.Set("importAttributes", attributes))
	return context
}

// runResolveHooks returns the URL and the format that the hooks settle on.
func (r *mirror) runResolveHooks(specifier, parentURL string, context *goja.Object, resolve func(specifier string) (url string, err error)) (*hookedResolution, error) {
	must(context.Set("parentURL", goja.Undefined()))
	if parentURL != "" {
		must(context.Set("parentURL", parentURL))
	}
	result, err := r.runHooks("resolve", specifier, context, func(specifier string) (*goja.Object, error) {
		url, err := resolve(specifier)
		if err != nil {
			return nil, err
		}
		result := r.vm.NewObject()
		// Only require, which has no attributes, names the format.
		if strings.HasPrefix(specifier, corenames.Prefix) && isNullish(context.Get("importAttributes")) {
			must(result.Set("format", string(seam.Builtin)))
		}
		return result, result.Set("url", url)
	})
	if err != nil {
		return nil, err
	}
	if !goja.IsString(property(result, "url")) {
		return nil, invalidReturn("resolve", "a URL string", "url", result)
	}
	return &hookedResolution{url: property(result, "url").String(), format: seam.Format(stringOr(property(result, "format"), ""))}, nil
}

func (r *mirror) resolveWithHooks(request string, parent *Module, options resolveOptions) (*resolution, error) {
	parentURL := ""
	if parent != nil && parent.Filename() != "" {
		parentURL = r.urlOf(parent.Filename())
	}
	context := r.newHookContext(r.registry.requireConditions, goja.Undefined())
	hooked, err := r.runResolveHooks(request, parentURL, context, func(specifier string) (string, error) {
		conditions := property(context, "conditions")
		if list, ok := conditions.(*goja.Object); ok && isArray(list) {
			options.conditions = stringElements(list)
		} else if !goja.IsUndefined(conditions) {
			return "", fault.New(fault.TypeError, "ERR_INVALID_ARG_VALUE", "The property 'context.conditions' expected an array. Received %s", describe(conditions))
		}
		found, err := r.callResolveFilename(specifier, parent, options)
		if err != nil {
			return "", err
		}
		if found.builtin {
			return builtinURL(found.filename), nil
		}
		parent.dependOn(found)
		return r.urlOf(found.filename), nil
	})
	if err != nil {
		return nil, err
	}
	filename := r.filenameOf(hooked.url)
	if r.hooked == nil {
		r.hooked = map[string]*hookedResolution{}
	}
	r.hooked[filename] = hooked
	return r.invent(request, filename), nil
}

func builtinURL(name string) string {
	return corenames.Prefix + strings.TrimPrefix(name, corenames.Prefix)
}

// urlOf and filenameOf let a module that a hook invented go by its URL.
func (l *Loader) urlOf(filename string) string {
	if fileurl.Scheme(filename) != "" {
		return filename
	}
	return fileurl.FromPath(files.Join(l.dir, filename))
}

func (l *Loader) filenameOf(url string) string {
	if filename, _, err := fileurl.ToPath(url); err == nil {
		return filename
	}
	if name, ok := strings.CutPrefix(url, corenames.Prefix); ok && l.modules[name] != nil {
		return name
	}
	return url
}

// callLoadHooks returns a module's text and format: the file's, unless a hook says otherwise.
func (l *Loader) callLoadHooks(m *Module, filename string, declared seam.Format) (string, seam.Format, error) {
	if loaded := l.imported; l.isImporting(filename) {
		l.imported = nil
		return loaded.Text, loaded.Format, nil
	}
	r := l.mirror
	if !l.hasHooks() {
		content, err := l.read(m, filename)
		if err != nil {
			return "", "", err
		}
		return content.text, declared, nil
	}
	url := l.urlOf(filename)
	if hooked := r.hooked[filename]; hooked != nil {
		delete(r.hooked, filename)
		if url = hooked.url; hooked.format != "" {
			declared = hooked.format
		}
	}
	context := r.newHookContext(r.registry.requireConditions, goja.Undefined())
	return r.runLoadHooks(url, declared, context, func(url string) (string, seam.Format, error) {
		content, err := l.read(m, l.filenameOf(url))
		if err != nil {
			return "", "", err
		}
		return content.text, seam.Format(stringOr(context.Get("format"), "")), nil
	})
}

// loadBuiltinWithHooks lets a load hook supply a source in place of a built-in module.
func (r *mirror) loadBuiltinWithHooks(found *resolution, parent *Module) (goja.Value, error) {
	context := r.newHookContext(r.registry.requireConditions, goja.Undefined())
	text, declared, err := r.runLoadHooks(builtinURL(found.filename), seam.Builtin, context, func(string) (string, seam.Format, error) {
		return "", seam.Builtin, nil
	})
	if err != nil {
		return nil, err
	}
	if declared == seam.Builtin || declared == "" {
		return r.loadBuiltin(found.filename)
	}
	supplied := &resolution{request: found.request, filename: found.scriptName(), invented: true}
	if m := r.cached(supplied.filename); m != nil {
		return m.Exports(), nil
	}
	r.imported = &seam.Loaded{Source: seam.Source{Filename: supplied.filename, Text: text, Format: declared}}
	defer func() { r.imported = nil }()
	return r.loadNew(supplied, parent, false)
}

func (r *mirror) runLoadHooks(url string, declared seam.Format, context *goja.Object, load func(url string) (string, seam.Format, error)) (string, seam.Format, error) {
	must(context.Set("format", formatValue(r.vm, declared)))
	result, err := r.runHooks("load", url, context, func(url string) (*goja.Object, error) {
		text, declared, err := load(url)
		if err != nil {
			return nil, err
		}
		result := r.vm.NewObject()
		must(result.Set("format", formatValue(r.vm, declared)))
		if declared == seam.Builtin {
			return result, result.Set("source", goja.Null())
		}
		return result, result.Set("source", text)
	})
	if err != nil {
		return "", "", err
	}
	format, text := property(result, "format"), property(result, "source")
	if !goja.IsString(format) && !isNullish(format) {
		return "", "", invalidReturn("load", "a string", "format", result)
	}
	if declared == seam.Builtin && isNullish(text) {
		return "", declared, nil
	}
	declared = seam.Format(stringOr(format, ""))
	if goja.IsString(text) {
		return text.String(), declared, nil
	}
	var content []byte
	if object, ok := text.(*goja.Object); !ok || isArray(object) || r.vm.ExportTo(text, &content) != nil {
		return "", "", invalidReturn("load", "a string, an ArrayBuffer, or a TypedArray", "source", result)
	}
	return string(files.Text(content)), declared, nil
}
