package moduleapi

import (
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/corenames"
	"github.com/cjs/cjs/internal/fault"
	"github.com/cjs/cjs/internal/files"
	"github.com/cjs/cjs/internal/jsvalue"
	"github.com/cjs/cjs/internal/seam"
)

// hook is one call of module.registerHooks: functions by the name of their step.
type hook map[string]goja.Callable

// hookedResolution is what the resolve hooks said of a module, kept for the load hooks.
type hookedResolution struct {
	url        string
	format     seam.Format
	attributes map[string]string // nil unless they gave some
}

func (a *API) registerHooks(call goja.FunctionCall) (goja.Value, error) {
	added, handle := hook{}, a.vm.NewObject()
	for _, step := range [...]string{"resolve", "load"} {
		value := jsvalue.Property(call.Argument(0).ToObject(a.vm), step)
		if function, ok := goja.AssertFunction(value); ok {
			added[step] = function
		} else if value.ToBoolean() {
			return nil, jsvalue.InvalidType("hooks."+step, "function", value)
		}
		jsvalue.Must(handle.Set(step, value))
	}
	a.hooks = append(slices.Clip(a.hooks), &added)
	deregister := jsvalue.NewFunction(a.vm, "deregister", func(goja.FunctionCall) goja.Value {
		a.hooks = slices.DeleteFunc(slices.Clone(a.hooks), func(other *hook) bool { return other == &added })
		return goja.Undefined()
	})
	return handle, handle.DefineDataProperty("deregister", deregister, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_FALSE)
}

// HasHooks reports whether module.registerHooks has any in place.
func (a *API) HasHooks() bool { return len(a.hooks) > 0 }

// runHooks calls the hooks of one step, newest first, with last as the end of the chain.
// What a hook passes to next is merged into context.
func (a *API) runHooks(step, subject string, context *goja.Object, last func(subject string) (*goja.Object, error)) (goja.Value, error) {
	var chain func(hooks []*hook, subject goja.Value) (goja.Value, error)
	chain = func(hooks []*hook, subject goja.Value) (goja.Value, error) {
		if len(hooks) == 0 {
			return last(a.mustBeString(subject, "specifier"))
		}
		function, older := (*hooks[len(hooks)-1])[step], hooks[:len(hooks)-1]
		if function == nil {
			return chain(older, subject)
		}
		passedOn := false
		next := a.newFunction("next", func(call goja.FunctionCall) (goja.Value, error) {
			passedOn = true
			if changes, ok := call.Argument(1).(*goja.Object); ok {
				for _, key := range changes.Keys() {
					jsvalue.Must(context.Set(key, changes.Get(key)))
				}
			}
			return chain(older, call.Argument(0))
		})
		result, err := function(goja.Undefined(), subject, context, next)
		if err == nil && !passedOn && !jsvalue.Property(result, "shortCircuit").ToBoolean() {
			err = invalidReturn(step, "true", "shortCircuit", result)
		}
		return result, err
	}
	return chain(a.hooks, a.vm.ToValue(subject))
}

func invalidReturn(step, want, name string, result goja.Value) error {
	return fault.New(fault.TypeError, "ERR_INVALID_RETURN_PROPERTY_VALUE",
		`Expected %s to be returned for the "%s" from the "%s" hook but got %s.`, want, name, step, jsvalue.Describe(jsvalue.Property(result, name)))
}

func (a *API) newHookContext(conditions []string, attributes goja.Value) *goja.Object {
	context := a.vm.NewObject()
	jsvalue.Must(context.Set("conditions", jsvalue.NewStringArray(a.vm, conditions)))
	jsvalue.Must(context.Set("importAttributes", attributes))
	return context
}

// runResolveHooks returns the URL and the format that the hooks settle on.
func (a *API) runResolveHooks(specifier, parentURL string, context *goja.Object, resolve func(specifier string) (url string, err error)) (hookedResolution, error) {
	jsvalue.Must(context.Set("parentURL", goja.Undefined()))
	if parentURL != "" {
		jsvalue.Must(context.Set("parentURL", parentURL))
	}
	result, err := a.runHooks("resolve", specifier, context, func(specifier string) (*goja.Object, error) {
		url, err := resolve(specifier)
		if err != nil {
			return nil, err
		}
		result := a.vm.NewObject()
		// Only require, which has no attributes, names the format.
		if strings.HasPrefix(specifier, corenames.Prefix) && jsvalue.IsNullish(context.Get("importAttributes")) {
			jsvalue.Must(result.Set("format", string(seam.Builtin)))
		}
		return result, result.Set("url", url)
	})
	if err != nil {
		return hookedResolution{}, err
	}
	if !goja.IsString(jsvalue.Property(result, "url")) {
		return hookedResolution{}, invalidReturn("resolve", "a URL string", "url", result)
	}
	return hookedResolution{
		url: jsvalue.Property(result, "url").String(), format: seam.Format(jsvalue.StringOr(jsvalue.Property(result, "format"), "")),
		attributes: attributesIn(result),
	}, nil
}

func (a *API) runLoadHooks(url string, declared seam.Format, context *goja.Object, load func(url string) (string, seam.Format, error)) (string, seam.Format, error) {
	jsvalue.Must(context.Set("format", a.formatValue(declared)))
	result, err := a.runHooks("load", url, context, func(url string) (*goja.Object, error) {
		text, declared, err := load(url)
		if err != nil {
			return nil, err
		}
		result := a.vm.NewObject()
		jsvalue.Must(result.Set("format", a.formatValue(declared)))
		if declared == seam.Builtin {
			return result, result.Set("source", goja.Null())
		}
		if declared == seam.Wasm {
			content, err := a.vm.New(a.vm.Get("Uint8Array"), a.vm.ToValue(a.vm.NewArrayBuffer([]byte(text))))
			if err != nil {
				return nil, err
			}
			return result, result.Set("source", content)
		}
		return result, result.Set("source", text)
	})
	if err != nil {
		return "", "", err
	}
	format, text := jsvalue.Property(result, "format"), jsvalue.Property(result, "source")
	if !goja.IsString(format) && !jsvalue.IsNullish(format) {
		return "", "", invalidReturn("load", "a string", "format", result)
	}
	if declared == seam.Builtin && jsvalue.IsNullish(text) {
		return "", declared, nil
	}
	declared = seam.Format(jsvalue.StringOr(format, ""))
	if goja.IsString(text) && declared == seam.Wasm {
		return "", "", invalidReturn("load", "an ArrayBuffer or a TypedArray", "source", result)
	}
	if goja.IsString(text) {
		return text.String(), declared, nil
	}
	var content []byte
	if object, ok := text.(*goja.Object); !ok || jsvalue.IsArray(object) || a.vm.ExportTo(text, &content) != nil {
		return "", "", invalidReturn("load", "a string, an ArrayBuffer, or a TypedArray", "source", result)
	}
	if declared == seam.Wasm {
		return string(content), declared, nil
	}
	return string(files.Text(content)), declared, nil
}
