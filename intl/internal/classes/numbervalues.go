package classes

import (
	"math/big"
	"reflect"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/builtins/numbers"
	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/intl/internal/number"
)

// mathematicalValue is ToIntlMathematicalValue.
func mathematicalValue(r *ecma.Realm, value goja.Value) number.Decimal {
	switch value = numbers.ToPrimitive(r, value, "number"); {
	case goja.IsString(value):
		return number.FromText(value.String())
	case goja.IsBigInt(value):
		return number.FromBigInt(value.Export().(*big.Int))
	}
	return number.FromFloat(value.ToFloat())
}

var (
	numberMethods = ecma.NewPatches(ecma.Method("toLocaleString", 0, numberToLocaleString))
	bigIntMethods = ecma.NewPatches(ecma.Method("toLocaleString", 0, bigIntToLocaleString))
)

func installNumberMethods(r *ecma.Realm) {
	numberMethods.Apply(r, r.Int(0).ToObject(r.VM).Prototype())
	bigIntMethods.Apply(r, r.VM.ToValue(new(big.Int)).ToObject(r.VM).Prototype())
}

func numberToLocaleString(r *ecma.Realm, call goja.FunctionCall, _ ecma.Call) goja.Value {
	const method = "Number.prototype.toLocaleString"
	this := call.This
	if object, ok := this.(*goja.Object); ok && object.ClassName() == "Number" {
		if this = r.Int(0); object != r.Int(0).ToObject(r.VM).Prototype() { // which goja gives no value
			this = r.VM.ToValue(object.Export()).ToNumber()
		}
	}
	if !goja.IsNumber(this) {
		panic(r.TypeError("%s requires that 'this' be a Number", method))
	}
	return r.String(numberFormatFor(r, method, call).format.Text(number.FromFloat(this.ToFloat())))
}

func bigIntToLocaleString(r *ecma.Realm, call goja.FunctionCall, _ ecma.Call) goja.Value {
	const method = "BigInt.prototype.toLocaleString"
	// The type is asked first, since exporting a plain object would run its getters.
	if call.This == nil || call.This.ExportType() != reflect.TypeFor[*big.Int]() {
		panic(r.TypeError("%s requires that 'this' be a BigInt", method))
	}
	return r.String(numberFormatFor(r, method, call).format.Text(number.FromBigInt(call.This.Export().(*big.Int))))
}
