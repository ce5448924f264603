package cjs

import (
	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/builtins/stacks"
	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/internal/fault"
)

func (l *Loader) tracer() *stacks.Tracer { return stacks.Of(ecma.RealmOf(l.vm)) }

// stackFiles tells error.stack about a Loader's files.
type stackFiles struct{ loader *Loader }

func (f stackFiles) ScriptName(filename string) string {
	if l := f.loader; l.linker != nil && filename != "" {
		if url := l.urlOf(filename); l.linker.Has(url) {
			return url
		}
	}
	return filename
}

func (f stackFiles) Original(filename string, line, column int) (fault.Place, bool) {
	rec := f.loader.records[filename]
	if rec == nil || rec.source == nil {
		return fault.Place{}, false
	}
	generated := fault.PlaceAt(filename, rec.source.text, line, column)
	origin := f.loader.original(generated, rec.source)
	return origin, origin != generated
}

// defineSourceMapsSupport adds the functions of require('module') that decide whether stacks follow source maps.
func (r *mirror) defineSourceMapsSupport() {
	r.define(r.constructor, "getSourceMapsSupport", func(goja.FunctionCall) (goja.Value, error) {
		maps, support := r.tracer().SourceMaps, r.vm.CreateObject(nil)
		must(support.Set("enabled", maps.Enabled))
		must(support.Set("nodeModules", maps.NodeModules))
		must(support.Set("generatedCode", maps.GeneratedCode))
		return support, nil
	})
	r.define(r.constructor, "setSourceMapsSupport", func(call goja.FunctionCall) (goja.Value, error) {
		enabled := call.Argument(0)
		if !enabled.StrictEquals(r.vm.ToValue(enabled.ToBoolean())) {
			return nil, invalidType("enabled", "boolean", enabled)
		}
		option := func(name string) bool { return property(call.Argument(1), name).ToBoolean() }
		r.tracer().SourceMaps = stacks.SourceMaps{Enabled: enabled.ToBoolean(), NodeModules: option("nodeModules"), GeneratedCode: option("generatedCode")}
		return goja.Undefined(), nil
	})
}
