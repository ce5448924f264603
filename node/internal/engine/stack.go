package engine

import (
	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/builtins/stacks"
	"github.com/cjs/cjs/internal/ecma"
)

// callers lists frames as [function, script, line, column]. If mapped is undefined, it follows source maps only where they are enabled.
func callers(vm *goja.Runtime, limit int64, mapped goja.Value) goja.Value {
	r := ecma.RealmOf(vm)
	tracer := stacks.Of(r)
	var list []goja.Value
	for _, caller := range tracer.Callers(limit, mapped.ToBoolean() || goja.IsUndefined(mapped) && tracer.SourceMaps.Enabled) {
		list = append(list, vm.NewArray(caller.Function, caller.Script, caller.Line, caller.Column))
	}
	return r.Array(list)
}

// sourceMaps reports whether stacks follow source maps, after setting that unless enabled is undefined.
func sourceMaps(vm *goja.Runtime, enabled goja.Value) goja.Value {
	tracer := stacks.Of(ecma.RealmOf(vm))
	if on := enabled.ToBoolean(); !goja.IsUndefined(enabled) {
		tracer.SourceMaps = stacks.SourceMaps{Enabled: on, NodeModules: on, GeneratedCode: on}
	}
	return vm.ToValue(tracer.SourceMaps.Enabled)
}
