// Package numbers makes Math, Number and Date give V8's answers. goja's Math is Go's, whose last digits differ even for
// log10(1e15), and goja has other digits for fractions in other radixes, and other spellings of dates.
package numbers

import (
	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/builtins/numbers/elementary"
	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/internal/gojafields"
)

// Install patches a realm.
func Install(r *ecma.Realm) {
	globalPatches.Apply(r, r.VM.GlobalObject())
	keyPatches.Apply(r, r.VM.GlobalObject())
	digitPatches.Apply(r, r.Int(0).ToObject(r.VM).Prototype())
}

var globalPatches = ecma.NewPatches(ecma.Within("Math", mathPatches.Apply), ecma.Within("Date", patchDate), parseIntPatch, ecma.Within("Number", shareParseInt))

// shareParseInt keeps Number.parseInt the same function as the global, which is patched in place where goja's layout is known.
func shareParseInt(r *ecma.Realm, class *goja.Object) {
	if parseInt := r.Global("parseInt"); parseInt != nil && gojafields.Body(class) == nil {
		ecma.Define(class, "parseInt", parseInt)
	}
}

var mathPatches = ecma.NewPatches(
	unary("acos", elementary.Acos), unary("acosh", elementary.Acosh), unary("asin", elementary.Asin), unary("asinh", elementary.Asinh),
	unary("atan", elementary.Atan), unary("cbrt", elementary.Cbrt), unary("cos", elementary.Cos), unary("cosh", elementary.Cosh),
	unary("exp", elementary.Exp), unary("log", elementary.Log), unary("log10", elementary.Log10), unary("log2", elementary.Log2),
	unary("sin", elementary.Sin), unary("sinh", elementary.Sinh), unary("tan", elementary.Tan), unary("tanh", elementary.Tanh),
	binary("atan2", elementary.Atan2), binary("pow", elementary.Pow),
	ecma.Method("hypot", 2, func(r *ecma.Realm, call goja.FunctionCall, _ ecma.Call) goja.Value {
		sides := make([]float64, 0, 4)
		for _, side := range call.Arguments {
			sides = append(sides, toFloat(side))
		}
		return r.VM.ToValue(elementary.Hypot(sides...))
	}),
)

// toFloat goes through ToNumber, which refuses a BigInt.
func toFloat(v goja.Value) float64 {
	if !goja.IsNumber(v) {
		v = v.ToNumber()
	}
	return v.ToFloat()
}

func unary(name string, function func(float64) float64) ecma.Patch {
	return ecma.Method(name, 1, func(r *ecma.Realm, call goja.FunctionCall, _ ecma.Call) goja.Value {
		return r.VM.ToValue(function(toFloat(call.Argument(0))))
	})
}

func binary(name string, function func(float64, float64) float64) ecma.Patch {
	return ecma.Method(name, 2, func(r *ecma.Realm, call goja.FunctionCall, _ ecma.Call) goja.Value {
		return r.VM.ToValue(function(toFloat(call.Argument(0)), toFloat(call.Argument(1))))
	})
}

// ToPrimitive is ToPrimitive, for a hint of "default" or "number".
func ToPrimitive(r *ecma.Realm, v goja.Value, hint string) goja.Value {
	object, ok := v.(*goja.Object)
	if !ok {
		return v
	}
	if convert := ecma.GetSymbol(object, goja.SymToPrimitive); !ecma.IsNullish(convert) {
		if result := ecma.Invoke(r.Function(convert), object, r.ASCII(hint)); !isObject(result) {
			return result
		}
	} else {
		for _, name := range [...]string{"valueOf", "toString"} {
			if convert := ecma.Callable(object.Get(name)); convert != nil {
				if result := ecma.Invoke(convert, object); !isObject(result) {
					return result
				}
			}
		}
	}
	panic(r.TypeError("Cannot convert object to primitive value"))
}

func isObject(v goja.Value) bool {
	_, ok := v.(*goja.Object)
	return ok
}
