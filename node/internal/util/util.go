// Package util is the Go side of the util module.
package util

import (
	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/builtins/guards"
	"github.com/cjs/cjs/internal/builtins/standard"
	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/internal/realm"
)

// Bindings returns the Go side of the module.
func Bindings(r *realm.Realm) realm.Bindings {
	vm := r.VM
	return realm.Bindings{
		"kindOf": func(call goja.FunctionCall) goja.Value {
			kind := kindOf(ecma.RealmOf(vm), call.Argument(0))
			if kind == "ArrayBuffer" && standard.IsShared(ecma.RealmOf(vm), call.Argument(0)) {
				kind = "SharedArrayBuffer"
			}
			return vm.ToValue(kind)
		},
		"cloneShared": func(call goja.FunctionCall) goja.Value {
			return standard.CloneShared(ecma.RealmOf(vm), call.Argument(0))
		},
		"width": func(call goja.FunctionCall) goja.Value { return vm.ToValue(columns(call.Argument(0).String())) },
		"stripEscapes": func(call goja.FunctionCall) goja.Value {
			return vm.ToValue(stripEscapes(call.Argument(0).String()))
		},
		"namedKeys": func(call goja.FunctionCall) goja.Value {
			return namedKeys(vm, call.Argument(0).ToObject(vm), call.Argument(1).ToBoolean())
		},
		"endOfHole": func(call goja.FunctionCall) goja.Value {
			return endOfHole(vm, call.Argument(0).ToObject(vm), int(call.Argument(1).ToInteger()))
		},
		"commonPrefix": func(call goja.FunctionCall) goja.Value {
			return vm.ToValue(commonPrefix(r, r.Bytes(call.Argument(0)), r.Bytes(call.Argument(1))))
		},
		"preview": func(call goja.FunctionCall) goja.Value {
			return preview(vm, call.Argument(0).ToObject(vm), call.Argument(1).ToInteger())
		},
		"promiseState": func(call goja.FunctionCall) goja.Value {
			promise, ok := call.Argument(0).Export().(*goja.Promise)
			if !ok || promise.State() == goja.PromiseStatePending {
				return goja.Undefined()
			}
			return vm.NewArray(promise.State() == goja.PromiseStateRejected, promise.Result())
		},
		"proxyParts": func(call goja.FunctionCall) goja.Value {
			proxy, ok := call.Argument(0).Export().(goja.Proxy)
			if !ok || proxy.Target() == nil {
				return goja.Undefined()
			}
			return vm.NewArray(proxy.Target(), guards.HandlerOf(proxy))
		},
	}
}
