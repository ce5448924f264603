package moduleapi

import (
	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/fault"
	"github.com/cjs/cjs/internal/jsvalue"
)

func (a *API) defineLeftOut() {
	// Its hooks are asynchronous and yet hold up the thread that imports, so they need a thread of their own.
	a.offer("register", func(goja.FunctionCall) (goja.Value, error) {
		return nil, fault.New(fault.Error, "ERR_NOT_SUPPORTED", "module.register is not supported, since its hooks need a second thread. Use module.registerHooks")
	})
	// These answer as Node does when it cannot cache on disk.
	for _, name := range [...]string{"getCompileCacheDir", "flushCompileCache"} {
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
