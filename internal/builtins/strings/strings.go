// Package strings replaces the String methods that lexers and builders lean on. goja copies each slice of a string that
// is not ASCII, and all of a string that is read between appends, so such loops take quadratic time.
//
// Each method takes a string primitive itself, and leaves any other receiver to goja.
package strings

import (
	"slices"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/internal/gojafields"
)

// Install patches String.prototype, where goja's layout is known.
func Install(r *ecma.Realm) {
	if gojafields.RopesKnown() {
		patches.Apply(r, r.ASCII("").ToObject(r.VM).Prototype())
	}
}

var patches = ecma.NewPatches(
	cutting("slice", 2, slice), cutting("substring", 2, substring), cutting("substr", 2, substr), cutting("charAt", 1, charAt),
	cutting("trim", 0, trim), cutting("trimStart", 0, trimStart), cutting("trimEnd", 0, trimEnd),
	reading("at"), reading("charCodeAt"), reading("codePointAt"),
	reading("indexOf"), reading("lastIndexOf"), reading("includes"), reading("startsWith"), reading("endsWith"),
	ecma.Method("split", 2, split), ecma.Method("concat", 1, concat),
)

// cutting is a method that gives a part of the string, and bounds says which.
//
//go:noinline
func cutting(name string, length int, bounds func(s goja.String, call goja.FunctionCall) (from, to int)) ecma.Patch {
	return ecma.Method(name, length, func(r *ecma.Realm, call goja.FunctionCall, stock ecma.Call) goja.Value {
		s, ok := call.This.(goja.String)
		if !ok {
			return stock(call)
		}
		flat := r.Flatten(s)
		return flat.Slice(bounds(flat.Readable(), call))
	})
}

// reading is a method of goja's that only reads characters, and never gives its receiver back.
//
//go:noinline
func reading(name string) ecma.Patch {
	return ecma.Method(name, 1, func(r *ecma.Realm, call goja.FunctionCall, stock ecma.Call) goja.Value {
		if rope, ok := gojafields.AsRope(call.This); ok {
			call.This = r.Flatten(rope).Readable()
		}
		return stock(call)
	})
}

// split spares a copy of the rest of a text to a lexer that asks for its first line.
func split(r *ecma.Realm, call goja.FunctionCall, stock ecma.Call) goja.Value {
	rope, ok := gojafields.AsRope(call.This)
	if !ok || !goja.IsString(call.Argument(0)) {
		return stock(call)
	}
	call.This = r.Flatten(rope).Readable()
	parts := stock(call).(*goja.Object)
	if all := gojafields.PlainElements(parts); len(all) == 1 && all[0].(goja.String).Length() == rope.Length() {
		return r.Array([]goja.Value{rope}) // in place of the stand-in
	}
	return parts
}

// concat makes a rope of long strings, as + does. Compilers write template literals as calls of it.
func concat(r *ecma.Realm, call goja.FunctionCall, stock ecma.Call) goja.Value {
	joined, ok := call.This.(goja.String)
	if !ok || !isLong(joined) && !slices.ContainsFunc(call.Arguments, isLong) {
		return stock(call)
	}
	for _, argument := range call.Arguments {
		next := r.ToString(argument)
		if joined.Length()+next.Length() > ecma.MaxStringLength {
			panic(r.RangeError("Invalid string length"))
		}
		joined = joined.Concat(next)
	}
	return joined
}

func isLong(v goja.Value) bool {
	s, ok := v.(goja.String)
	return ok && s.Length() >= 256
}
