package moduleapi

import (
	"path"
	"strings"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/builtins/stacks"
	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/internal/files"
	"github.com/cjs/cjs/internal/gojafields"
	"github.com/cjs/cjs/internal/jsvalue"
	"github.com/cjs/cjs/internal/sourcemaps"
)

// foundMap is what findSourceMap gave for a file, which holds while the file has that text.
type foundMap struct {
	text  string
	value goja.Value
}

// defineSourceMaps adds the members of require('module') that turn source maps on, and find a loaded file's.
func (a *API) defineSourceMaps() {
	a.offer("findSourceMap", a.findSourceMap)
	gojafields.DefineLazily(a.constructor, "SourceMap", func() goja.Value { return a.sourceMapScript().Get("SourceMap") })
	a.offer("getSourceMapsSupport", func(goja.FunctionCall) (goja.Value, error) {
		maps, support := stacks.Of(ecma.RealmOf(a.vm)).SourceMaps, a.vm.CreateObject(nil)
		jsvalue.Must(support.Set("enabled", maps.Enabled))
		jsvalue.Must(support.Set("nodeModules", maps.NodeModules))
		jsvalue.Must(support.Set("generatedCode", maps.GeneratedCode))
		return support, nil
	})
	a.offer("setSourceMapsSupport", func(call goja.FunctionCall) (goja.Value, error) {
		enabled, options := a.mustBeBoolean(call.Argument(0), "enabled"), a.optionsArgument(call.Argument(1))
		option := func(name string) bool {
			value := jsvalue.Property(options, name)
			return !goja.IsUndefined(value) && a.mustBeBoolean(value, "options."+name)
		}
		stacks.Of(ecma.RealmOf(a.vm)).SourceMaps = stacks.SourceMaps{Enabled: enabled, NodeModules: option("nodeModules"), GeneratedCode: option("generatedCode")}
		return goja.Undefined(), nil
	})
}

func (a *API) findSourceMap(call goja.FunctionCall) (goja.Value, error) {
	name, support := jsvalue.StringOr(call.Argument(0), ""), stacks.Of(ecma.RealmOf(a.vm)).SourceMaps
	if !support.Enabled || !support.NodeModules && strings.Contains(name, "/node_modules/") {
		return goja.Undefined(), nil
	}
	filename := a.absolute(a.FilenameOf(name))
	generated := a.loader.LoadedText(filename)
	if found, ok := a.foundMaps[filename]; ok && found.text == generated {
		return found.value, nil
	}
	text, dir, err := a.readSourceMap(filename, sourcemaps.Reference(generated))
	if text == "" {
		return goja.Undefined(), err
	}
	var lengths []any
	for _, length := range sourcemaps.LineLengths(generated) {
		lengths = append(lengths, length)
	}
	value, err := jsvalue.Call(a.vm, a.sourceMapScript().Get("parse"), "parse", goja.Undefined(), text, dir, a.vm.NewArray(lengths...))
	if err != nil {
		return nil, err
	}
	if a.foundMaps == nil {
		a.foundMaps = map[string]foundMap{}
	}
	a.foundMaps[filename] = foundMap{generated, value}
	return value, nil
}

// readSourceMap returns the map that a file refers to, or "", and the folder that its sources are relative to.
func (a *API) readSourceMap(filename, reference string) (text, dir string, err error) {
	dir = files.DirOf(filename)
	if text, inline := sourcemaps.Inline(reference); inline || reference == "" {
		return text, dir, nil
	}
	if filename = sourcemaps.Locate(dir, reference); filename == "" {
		return "", "", nil
	}
	text, _, err = a.readIfPresent(filename)
	return text, path.Dir(filename), err
}
