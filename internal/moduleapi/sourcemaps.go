package moduleapi

import (
	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/builtins/stacks"
	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/internal/jsvalue"
)

// defineSourceMaps adds the functions of require('module') that decide whether stacks follow source maps.
func (a *API) defineSourceMaps() {
	a.offer("getSourceMapsSupport", func(goja.FunctionCall) (goja.Value, error) {
		maps, support := stacks.Of(ecma.RealmOf(a.vm)).SourceMaps, a.vm.CreateObject(nil)
		jsvalue.Must(support.Set("enabled", maps.Enabled))
		jsvalue.Must(support.Set("nodeModules", maps.NodeModules))
		jsvalue.Must(support.Set("generatedCode", maps.GeneratedCode))
		return support, nil
	})
	a.offer("setSourceMapsSupport", func(call goja.FunctionCall) (goja.Value, error) {
		enabled := call.Argument(0)
		if !enabled.StrictEquals(a.vm.ToValue(enabled.ToBoolean())) {
			return nil, jsvalue.InvalidType("enabled", "boolean", enabled)
		}
		option := func(name string) bool { return jsvalue.Property(call.Argument(1), name).ToBoolean() }
		stacks.Of(ecma.RealmOf(a.vm)).SourceMaps = stacks.SourceMaps{Enabled: enabled.ToBoolean(), NodeModules: option("nodeModules"), GeneratedCode: option("generatedCode")}
		return goja.Undefined(), nil
	})
}
