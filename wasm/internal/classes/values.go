package classes

import (
	"math"
	"math/big"
	"slices"

	"github.com/dop251/goja"
	"github.com/tetratelabs/wazero/api"

	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/wasm/internal/binary"
)

const notFunction = "function-typed object must be null (if nullable) or a Wasm function object"

// crosses reports whether scripts can give and take values of a type.
func crosses(t binary.ValueType) bool { return t != binary.V128 && t != binary.ExnRef && !t.IsTyped() }

// obstacle returns the first type of a signature that does not cross, or 0.
func obstacle(signature binary.FunctionType) binary.ValueType {
	for _, t := range slices.Concat(signature.Params, signature.Results) {
		if !crosses(t) {
			return t
		}
	}
	return 0
}

// cannotCross returns the error for a value that cannot have a type.
func (s *store) cannotCross(t binary.ValueType) *goja.Object {
	if t.IsTyped() {
		return s.TypeError("Passing a typed reference, %s, to or from JavaScript is not supported", t)
	}
	return s.TypeError("type incompatibility when transforming from/to JS")
}

// toScript is ToJSValue.
func (in *instance) toScript(t binary.ValueType, bits uint64) goja.Value {
	vm := in.store.VM
	switch t {
	case binary.I32:
		return vm.ToValue(int64(api.DecodeI32(bits)))
	case binary.I64:
		return vm.ToValue(big.NewInt(int64(bits)))
	case binary.F32:
		return vm.ToValue(float64(api.DecodeF32(bits)))
	case binary.F64:
		return vm.ToValue(api.DecodeF64(bits))
	case binary.ExternRef:
		if bits == 0 {
			return goja.Null()
		}
		return in.family.externs[bits]
	case binary.FuncRef:
		if bits == 0 {
			return goja.Null()
		}
		return in.family.function(bits).object()
	default:
		panic(in.store.cannotCross(t))
	}
}

// fromScript is ToWebAssemblyValue.
func (in *instance) fromScript(t binary.ValueType, v goja.Value) uint64 {
	s := in.store
	switch t {
	case binary.I32:
		return uint64(ecma.ToUint32(s.toNumber(v)))
	case binary.I64:
		return s.toInt64(v)
	case binary.F32:
		return api.EncodeF32(float32(s.toNumber(v).ToFloat()))
	case binary.F64:
		return api.EncodeF64(s.toNumber(v).ToFloat())
	case binary.ExternRef:
		return in.externRef(v)
	case binary.FuncRef:
		if goja.IsNull(v) {
			return 0
		}
		if f, ok := s.functions.Get(v); ok {
			s.mustBeOpen()
			in.family.join(f.instance.family)
			return f.reference()
		}
	}
	panic(s.cannotCross(t))
}

// fits reports false for what cannot be a funcref, for callers that have words of their own for that.
func (s *store) fits(t binary.ValueType, v goja.Value) bool {
	if t != binary.FuncRef || goja.IsNull(v) {
		return true
	}
	_, ok := s.functions.Get(v)
	return ok
}

// argumentOrDefault gives DefaultValue for an argument that is missing.
func argumentOrDefault(t binary.ValueType, arguments []goja.Value, i int) goja.Value {
	switch {
	case i < len(arguments):
		return arguments[i]
	case t == binary.ExternRef:
		return goja.Undefined()
	}
	return goja.Null()
}

func (in *instance) externRef(v goja.Value) uint64 {
	if goja.IsNull(v) {
		return 0
	}
	key := v
	if text, ok := v.(goja.String); ok {
		key = keyOf(text)
	}
	if reference, ok := in.family.externOf[key]; ok {
		return reference
	}
	in.store.lastExtern++
	reference := in.store.lastExtern
	in.family.externs[reference], in.family.externOf[key] = v, reference
	return reference
}

// A stringKey stands for a string in a map, as not all of goja's can be compared.
type stringKey struct {
	goja.Value
	units string
}

func keyOf(text goja.String) stringKey {
	units := make([]byte, 0, 2*text.Length())
	for i := range text.Length() {
		unit := text.CharAt(i)
		units = append(units, byte(unit), byte(unit>>8))
	}
	return stringKey{units: string(units)}
}

func (s *store) toNumber(v goja.Value) goja.Value {
	if goja.IsBigInt(v) {
		panic(s.TypeError("Cannot convert a BigInt value to a number"))
	}
	return v.ToNumber()
}

// goja exports no ToBigInt, but a typed array applies it.
var toBigInt64 = ecma.Program(`(cell => value => (cell[0] = value, cell[0]))(new BigInt64Array(1))`)

func (s *store) toInt64(v goja.Value) uint64 {
	if goja.IsBigInt(v) {
		if n := v.Export().(*big.Int); n.IsInt64() {
			return uint64(n.Int64())
		}
	}
	if s.toBigInt == nil {
		s.toBigInt = ecma.Callable(s.Evaluate(toBigInt64()))
	}
	return uint64(ecma.Invoke(s.toBigInt, goja.Undefined(), v).Export().(*big.Int).Int64())
}

// toSize converts to Web IDL's [EnforceRange] unsigned long. what starts the message.
func (s *store) toSize(v goja.Value, what string) uint32 {
	switch n := math.Trunc(s.toNumber(v).ToFloat()); {
	case math.IsNaN(n) || math.IsInf(n, 0):
		panic(s.TypeError("%s must be convertible to a valid number", what))
	case n < 0:
		panic(s.TypeError("%s must be non-negative", what))
	case n > math.MaxUint32:
		panic(s.TypeError("%s must be in the unsigned long range", what))
	default:
		return uint32(n)
	}
}

// toLimits reads the sizes in the descriptor of a memory or a table.
func (s *store) toLimits(caller string, descriptor *goja.Object, mostInitial, mostMaximum uint32) (limits binary.Limits) {
	if address := ecma.Get(descriptor, "address"); !goja.IsUndefined(address) {
		if name := s.ToString(address).String(); name != "i32" {
			panic(s.TypeError("%s: The address type '%s' is not supported: only 'i32' is, without memory64", caller, name))
		}
	}
	read := func(name string, least, most uint32) (uint32, bool) {
		v := ecma.Get(descriptor, name)
		if goja.IsUndefined(v) {
			return 0, false
		}
		n := s.toSize(v, caller+": Property '"+name+"'")
		if n < least {
			panic(s.RangeError("%s: Property '%s': value %d is below the lower bound %d", caller, name, n, least))
		}
		if n > most {
			panic(s.RangeError("%s: Property '%s': value %d is above the upper bound %d", caller, name, n, most))
		}
		return n, true
	}
	var given bool
	if limits.Min, given = read("initial", 0, mostInitial); !given {
		panic(s.TypeError("%s: Property 'initial' is required", caller))
	}
	limits.Max, limits.HasMax = read("maximum", limits.Min, mostMaximum)
	return limits
}

func (s *store) toDescriptor(caller, kind string, v goja.Value) *goja.Object {
	descriptor, ok := v.(*goja.Object)
	if !ok {
		panic(s.TypeError("%s: Argument 0 must be a %s descriptor", caller, kind))
	}
	return descriptor
}
