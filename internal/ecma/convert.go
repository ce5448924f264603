package ecma

import (
	"math"

	"github.com/dop251/goja"
)

// MaxStringLength is V8's limit, in UTF-16 units.
const MaxStringLength = 1<<29 - 24

// MaxSafeInteger is the largest length.
const MaxSafeInteger = 1<<53 - 1

// IsNullish reports whether v is undefined or null.
func IsNullish(v goja.Value) bool { return goja.IsUndefined(v) || goja.IsNull(v) }

// Get reads a property. goja's own gives nil for one that is missing.
func Get(o *goja.Object, name string) goja.Value { return orUndefined(o.Get(name)) }

// GetSymbol is Get for a symbol.
func GetSymbol(o *goja.Object, key *goja.Symbol) goja.Value { return orUndefined(o.GetSymbol(key)) }

// GetIndex is Get for an index.
func GetIndex(o *goja.Object, index int64) goja.Value { return orUndefined(o.GetIdx(index)) }

func orUndefined(v goja.Value) goja.Value {
	if v == nil {
		return goja.Undefined()
	}
	return v
}

// ToString converts as a template literal does.
func (r *Realm) ToString(v goja.Value) goja.String {
	switch primitive := v.ToString().(type) {
	case goja.String:
		return primitive
	case *goja.Symbol:
		panic(r.TypeError("Cannot convert a Symbol value to a string"))
	default:
		return r.ASCII(primitive.String())
	}
}

// ToInteger is ToIntegerOrInfinity, with the infinities as the ends of int64.
func ToInteger(v goja.Value) int64 { return v.ToNumber().ToInteger() }

// ToLength converts to a length of an array-like.
func ToLength(v goja.Value) int64 { return min(max(ToInteger(v), 0), MaxSafeInteger) }

// Position resolves an index that counts from the end if it is negative.
func Position(index goja.Value, length int) int {
	relative := ToInteger(index)
	if relative < 0 {
		return int(max(int64(length)+relative, 0))
	}
	return int(min(relative, int64(length)))
}

// ToUint32 converts as v >>> 0 does.
func ToUint32(v goja.Value) uint32 {
	number := v.ToNumber().ToFloat()
	if math.IsNaN(number) || math.IsInf(number, 0) {
		return 0
	}
	return uint32(int64(math.Mod(number, 1<<32)))
}

// Describe shows a value in a message, and runs no script code.
func Describe(v goja.Value) string {
	switch v := v.(type) {
	case *goja.Object:
		return "[object " + v.ClassName() + "]"
	case *goja.Symbol:
		return "Symbol(" + v.String() + ")"
	}
	return v.String()
}

// Builder builds a string, and throws before that would be longer than any can be.
type Builder struct {
	Realm  *Realm
	text   goja.StringBuilder
	length int
}

// Add appends a string.
func (b *Builder) Add(s goja.String) { b.AddRange(s, 0, s.Length()) }

// AddRange appends a part of a string.
func (b *Builder) AddRange(s goja.String, from, to int) {
	if from >= to {
		return
	}
	if b.length += to - from; b.length > MaxStringLength {
		panic(b.Realm.RangeError("Invalid string length"))
	}
	b.text.WriteSubstring(s, from, to)
}

// String returns what was built.
func (b *Builder) String() goja.String { return b.text.String() }
