package moduleapi

import (
	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/fault"
	"github.com/cjs/cjs/internal/jsvalue"
)

func (a *API) defineLeftOut() {
	for _, name := range [...]string{"register", "stripTypeScriptTypes", "SourceMap", "syncBuiltinESMExports", "_preloadModules"} {
		a.offer(name, func(goja.FunctionCall) (goja.Value, error) {
			return nil, fault.New(fault.Error, "ERR_NOT_SUPPORTED", "module.%s is not supported", name)
		})
	}
	// These answer as Node does when it has no source map, or cannot cache on disk.
	for _, name := range [...]string{"findSourceMap", "getCompileCacheDir", "flushCompileCache"} {
		a.offer(name, func(goja.FunctionCall) (goja.Value, error) { return goja.Undefined(), nil })
	}
	statuses, constants := a.vm.CreateObject(nil), a.vm.CreateObject(nil)
	for status, name := range [...]string{"FAILED", "ENABLED", "ALREADY_ENABLED", "DISABLED"} {
		jsvalue.Must(statuses.Set(name, status))
	}
	jsvalue.Must(constants.Set("compileCacheStatus", statuses))
	jsvalue.Must(a.constructor.Set("constants", constants))
	a.offer("enableCompileCache", func(goja.FunctionCall) (goja.Value, error) {
		const failed = 0
		result := a.vm.NewObject()
		jsvalue.Must(result.Set("status", failed))
		return result, result.Set("message", "Programs are cached in memory only")
	})
}
