package moduleapi

import (
	_ "embed"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/jsvalue"
	"github.com/cjs/cjs/internal/sourcemaps"
)

//go:embed sourcemap.js
var sourceMapSource string

// sourceMapScript returns the exports of sourcemap.js, which has the class SourceMap.
func (a *API) sourceMapScript() *goja.Object {
	if a.sourceMapExports != nil {
		return a.sourceMapExports
	}
	run, err := a.loader.Embedded("node:internal/source_map", func() (string, error) { return "'use strict';" + sourceMapSource, nil }, "exports", "checkObject", "decode", "sourceURL")
	a.check(err)
	checkObject := a.newFunction("checkObject", func(call goja.FunctionCall) (goja.Value, error) {
		return goja.Undefined(), checkObject(call.Argument(0), call.Argument(1).String())
	})
	exports := a.vm.NewObject()
	_, err = run(goja.Undefined(), exports, checkObject, a.newFunction("decode", a.decodeMappings), a.vm.ToValue(sourcemaps.SourceURL))
	a.check(err)
	a.sourceMapExports = exports
	return a.sourceMapExports
}

// decodeMappings takes the sections of an index map, and returns a function that finds a position's segment.
func (a *API) decodeMappings(call goja.FunctionCall) (goja.Value, error) {
	var sections []sourcemaps.Section
	for _, section := range jsvalue.Elements(call.Argument(0)) {
		offset := jsvalue.Property(section, "offset")
		sections = append(sections, sourcemaps.Section{
			Mappings: a.mustBeString(jsvalue.Property(jsvalue.Property(section, "map"), "mappings"), "payload.mappings"),
			Line:     int(jsvalue.Property(offset, "line").ToInteger()), Column: int(jsvalue.Property(offset, "column").ToInteger()),
		})
	}
	segments := sourcemaps.Decode(sections)
	return jsvalue.NewFunction(a.vm, "find", func(call goja.FunctionCall) goja.Value {
		switch s, ok := segments.Find(call.Argument(0).ToFloat(), call.Argument(1).ToFloat()); {
		case !ok:
			return goja.Undefined()
		case !s.Mapped:
			return a.vm.NewArray(s.Line, s.Column, s.Section)
		default:
			return a.vm.NewArray(s.Line, s.Column, s.Section, s.Source, s.OriginalLine, s.OriginalColumn, s.Name)
		}
	}), nil
}
