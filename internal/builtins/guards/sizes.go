package guards

import (
	"math"
	"math/big"
	"reflect"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
)

const (
	maxBufferBytes = min(1<<33, math.MaxInt) // Go cannot survive an allocation that fails, so this stands for one
	maxBigIntBits  = 1 << 30
)

func checkStringLength(r *ecma.Realm, length float64) {
	if length > ecma.MaxStringLength {
		panic(r.RangeError("Invalid string length"))
	}
}

func thisString(r *ecma.Realm, call goja.FunctionCall, stock ecma.Call) goja.String {
	if call.This == nil || ecma.IsNullish(call.This) {
		stock(call) // which throws
	}
	if text, ok := call.This.(goja.String); ok {
		return text
	}
	return r.ToString(call.This)
}

func repeat(r *ecma.Realm, call goja.FunctionCall, stock ecma.Call) goja.Value {
	text, count := thisString(r, call, stock), call.Argument(0).ToNumber()
	times := math.Trunc(count.ToFloat())
	if times < 0 || math.IsInf(times, 0) {
		panic(r.RangeError("Invalid count value: %s", count.String()))
	}
	checkStringLength(r, times*float64(text.Length()))
	return ecma.Invoke(stock, text, count)
}

func pad(r *ecma.Realm, call goja.FunctionCall, stock ecma.Call) goja.Value {
	if goja.IsNumber(call.Argument(0)) && call.Argument(0).ToFloat() <= ecma.MaxStringLength {
		return stock(call)
	}
	text, length, filler := thisString(r, call, stock), call.Argument(0).ToNumber(), call.Argument(1)
	if length.ToFloat() > ecma.MaxStringLength {
		if !goja.IsUndefined(filler) && r.ToString(filler).Length() == 0 {
			return text
		}
		checkStringLength(r, length.ToFloat())
	}
	return ecma.Invoke(stock, text, length, filler)
}

func concat(r *ecma.Realm, call goja.FunctionCall, stock ecma.Call) goja.Value {
	length := stringLength(call.This)
	for _, argument := range call.Arguments {
		length += stringLength(argument)
	}
	checkStringLength(r, length)
	return stock(call)
}

func stringLength(value goja.Value) float64 {
	if text, ok := value.(goja.String); ok {
		return float64(text.Length())
	}
	return 0
}

// truncation is for asIntN and asUintN, where goja makes 2 ** bits even if the value fits.
func truncation(name string, signed bool) ecma.Patch {
	return ecma.Method(name, 2, func(r *ecma.Realm, call goja.FunctionCall, stock ecma.Call) goja.Value {
		bits, value := call.Argument(0).ToNumber(), call.Argument(1)
		if size := bits.ToFloat(); size > maxBigIntBits && size <= ecma.MaxSafeInteger && goja.IsBigInt(value) {
			if !signed && value.Export().(*big.Int).Sign() < 0 {
				panic(r.RangeError("Maximum BigInt size exceeded"))
			}
			return value
		}
		return ecma.Invoke(stock, call.This, bits, value)
	})
}

// typedArrays notes that the constructor which they all extend is patched.
type typedArrays struct{ patched bool }

var typedArrayPatches = ecma.NewPatches(ecma.Method("from", 1, func(r *ecma.Realm, call goja.FunctionCall, stock ecma.Call) goja.Value {
	if peekLength(r, call.Argument(0)) > maxBufferBytes {
		panic(r.RangeError("Array buffer allocation failed"))
	}
	return stock(mappingHoles(r, call))
}), ecma.Within("prototype", ecma.NewPatches(ecma.Method("copyWithin", 2, copyWithin)).Apply))

// copyWithin stops at the end of a typed array. goja's writes on, into the rest of the buffer.
func copyWithin(r *ecma.Realm, call goja.FunctionCall, stock ecma.Call) goja.Value {
	ecma.Invoke(stock, call.This, r.Int(0), r.Int(0), r.Int(0)) // which checks the receiver
	length := reflect.ValueOf(call.This.Export()).Len()
	target, start, end := ecma.Position(call.Argument(0), length), ecma.Position(call.Argument(1), length), length
	if !goja.IsUndefined(call.Argument(2)) {
		end = ecma.Position(call.Argument(2), length)
	}
	return ecma.Invoke(stock, call.This, r.Int(target), r.Int(start), r.Int(min(end, start+length-target)))
}

func bufferPatches() []ecma.Patch {
	patches := []ecma.Patch{bufferPatch("ArrayBuffer", 1)}
	for log, kinds := range [][]string{{"Int8", "Uint8", "Uint8Clamped"}, {"Int16", "Uint16"}, {"Int32", "Uint32", "Float32"}, {"Float64", "BigInt64", "BigUint64"}} {
		for _, kind := range kinds {
			patches = append(patches, bufferPatch(kind+"Array", 1<<log))
		}
	}
	return patches
}

func bufferPatch(name string, elementSize int64) ecma.Patch {
	return ecma.Within(name, func(r *ecma.Realm, constructor *goja.Object) {
		if state := ecma.State[typedArrays](r); !state.patched && name != "ArrayBuffer" {
			state.patched = true
			typedArrayPatches.Apply(r, constructor.Prototype())
		}
		r.ConvertArguments(name, constructor, func(args []goja.Value) []goja.Value {
			if len(args) == 0 {
				return args
			}
			length := peekLength(r, args[0])
			if goja.IsNumber(args[0]) || goja.IsString(args[0]) {
				length = ecma.ToInteger(args[0])
			} else if name == "ArrayBuffer" || length < 0 {
				length = 0
			}
			switch invalid := length < 0 || length > ecma.MaxSafeInteger; {
			case invalid && name == "ArrayBuffer":
				panic(r.RangeError("Invalid array buffer length"))
			case invalid:
				panic(r.RangeError("Invalid typed array length: %s", ecma.Describe(args[0])))
			case length > maxBufferBytes/elementSize:
				panic(r.RangeError("Array buffer allocation failed"))
			}
			return args
		})
	})
}
