package numbers

import (
	"math/big"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/builtins/numbers/elementary"
	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/internal/syntax"
)

var powerHelper, scratch = ecma.NewHidden(syntax.PowerHelper), ecma.NewHidden(syntax.Scratch)

// maxBigIntBits is V8's limit.
const maxBigIntBits = 1 << 30

// InstallPower supplies what ** is compiled to, and the variable that rewrites share. Every runtime needs it.
func InstallPower(r *ecma.Realm) {
	scratch.Set(r.VM, goja.Undefined())
	powerHelper.Set(r.VM, r.VM.ToValue(func(call goja.FunctionCall) goja.Value {
		base, exponent := toNumeric(r, call.Argument(0)), toNumeric(r, call.Argument(1))
		switch {
		case goja.IsBigInt(base) != goja.IsBigInt(exponent):
			panic(r.TypeError("Cannot mix BigInt and other types, use explicit conversions"))
		case goja.IsBigInt(base):
			return r.VM.ToValue(bigPower(r, base.Export().(*big.Int), exponent.Export().(*big.Int)))
		}
		return r.VM.ToValue(elementary.Pow(base.ToFloat(), exponent.ToFloat()))
	}))
}

func toNumeric(r *ecma.Realm, v goja.Value) goja.Value {
	if v = ToPrimitive(r, v, "number"); goja.IsNumber(v) || goja.IsBigInt(v) {
		return v
	}
	return v.ToNumber()
}

func bigPower(r *ecma.Realm, base, exponent *big.Int) *big.Int {
	if exponent.Sign() < 0 {
		panic(r.RangeError("Exponent must be non-negative"))
	}
	if bits := int64(base.BitLen() - 1); bits > 0 && (exponent.BitLen() > 30 || bits*exponent.Int64() >= maxBigIntBits) {
		panic(r.RangeError("Maximum BigInt size exceeded"))
	}
	return new(big.Int).Exp(base, exponent, nil)
}
