package guards

import (
	"math"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/internal/gojafields"
)

var setLikePatches = ecma.NewPatches(
	takingSetLike("union"), takingSetLike("intersection"), takingSetLike("difference"), takingSetLike("symmetricDifference"),
	takingSetLike("isSubsetOf"), takingSetLike("isSupersetOf"), takingSetLike("isDisjointFrom"),
)

// takingSetLike bounds the argument's size, since goja takes Infinity for 0 and overflows on a large number.
func takingSetLike(name string) ecma.Patch {
	return ecma.Method(name, 1, func(r *ecma.Realm, call goja.FunctionCall, stock ecma.Call) goja.Value {
		if other, ok := call.Argument(0).(*goja.Object); ok && gojafields.Kind(other) != "Set" {
			call.Arguments = []goja.Value{boundedSetLike(r, other)}
		}
		return stock(call)
	})
}

// boundedSetLike reads each property of other only when goja asks, so that errors come in order.
func boundedSetLike(r *ecma.Realm, other *goja.Object) *goja.Object {
	bounded := r.VM.CreateObject(nil)
	r.DefineGetter(bounded, "size", func(goja.FunctionCall) goja.Value {
		return r.VM.ToValue(max(-1, min(ecma.Get(other, "size").ToNumber().ToFloat(), math.MaxInt32)))
	})
	for _, name := range [...]string{"has", "keys"} {
		r.DefineGetter(bounded, name, func(goja.FunctionCall) goja.Value {
			method := ecma.Callable(ecma.Get(other, name))
			if method == nil {
				return goja.Undefined()
			}
			return r.VM.ToValue(func(call goja.FunctionCall) goja.Value { return ecma.Invoke(method, other, call.Arguments...) })
		})
	}
	return bounded
}
