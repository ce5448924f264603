// Package json is JSON.parse and JSON.stringify. goja's are slow, lose lone surrogates, give a reviver
// no source text, have Go's error messages, and recurse until Go's stack overflows.
package json

import (
	"strings"

	"github.com/dop251/goja"
	"github.com/dop251/goja/unistring"

	"github.com/cjs/cjs/internal/ecma"
)

var (
	globalPatches = ecma.NewPatches(ecma.Within("JSON", methodPatches.Apply))
	methodPatches = ecma.NewPatches(ecma.Method("parse", 2, parse), ecma.Method("stringify", 3, stringify), ecma.Method("rawJSON", 1, rawJSON))
)

// Install patches a realm.
func Install(r *ecma.Realm) { globalPatches.Apply(r, r.VM.GlobalObject()) }

// pollEvery is how many values pass between looks for an interrupt.
const pollEvery = 1 << 14

// operations take keys as strings of the script's, since goja's API loses their lone surrogates.
type operations struct{ get, define, remove, keys ecma.Call }

var operationsSource = ecma.Program(`(({ defineProperty, deleteProperty }, { keys }) => [
	(object, key) => object[key],
	(object, key, value) => defineProperty(object, key, { __proto__: null, value, writable: true, enumerable: true, configurable: true }),
	deleteProperty,
	keys,
])(Reflect, Object)`)

func operationsOf(r *ecma.Realm) *operations {
	o := ecma.State[operations](r)
	if o.get == nil {
		list := r.Evaluate(operationsSource()).(*goja.Object)
		*o = operations{ecma.Callable(list.GetIdx(0)), ecma.Callable(list.GetIdx(1)), ecma.Callable(list.GetIdx(2)), ecma.Callable(list.GetIdx(3))}
	}
	return o
}

func (o *operations) appendKeys(names []unistring.String, object *goja.Object) []unistring.String {
	keys := ecma.Invoke(o.keys, goja.Undefined(), object).(*goja.Object)
	for i := range lengthOf(keys) {
		names = append(names, nameOf(keys.GetIdx(i).(goja.String)))
	}
	return names
}

func lengthOf(o *goja.Object) int64 { return ecma.ToLength(ecma.Get(o, "length")) }

func rawJSON(r *ecma.Realm, call goja.FunctionCall, stock ecma.Call) goja.Value {
	text := r.ToString(call.Argument(0))
	invalid := text.Length() == 0
	if !invalid {
		s := newScanner(r, text)
		if strings.ContainsRune(" \t\r\n[{", rune(s.peek())) {
			s.unexpected()
		}
		s.primitive()
		invalid = s.peek() != end
	}
	if invalid {
		panic(r.SyntaxError(r.ASCII("Invalid value for JSON.rawJSON")))
	}
	return ecma.Invoke(stock, call.This, text)
}
