// Package arrays replaces those methods of arrays that are slow in goja.
//
// goja's fast paths for shift, unshift, slice and splice never apply, as they do not recognize its own Array.prototype.
// So these, push and concat turn every index into a string to look it up there. And its pop miscounts the elements,
// which keeps indexOf, includes and apply off their fast paths from then on.
//
// Each method handles dense arrays, and leaves all else to goja's.
package arrays

import (
	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/internal/gojafields"
)

var patches = ecma.NewPatches(
	ecma.Within("constructor", func(r *ecma.Realm, array *goja.Object) { ecma.State[intrinsics](r).array = array }),
	ecma.Method("push", 1, push), ecma.Method("pop", 0, pop), ecma.Method("shift", 0, shift), ecma.Method("unshift", 1, unshift),
	ecma.Method("splice", 2, splice), ecma.Method("slice", 2, slice), ecma.Method("concat", 1, concat),
	ecma.Method("sort", 1, sort), ecma.Method("toSorted", 1, toSorted),
)

const maxElements = 1 << 27 // about V8's longest dense array

type intrinsics struct{ array *goja.Object }

// Install patches a realm.
func Install(r *ecma.Realm) {
	if gojafields.DenseKnown() {
		patches.Apply(r, r.VM.NewArray().Prototype())
	}
}

// movable returns an array whose elements and holes can be moved without a script noticing.
func movable(value goja.Value) (gojafields.Dense, bool) {
	array, ok := gojafields.DenseOf(value)
	return array, ok && gojafields.InheritsNoElements(value.(*goja.Object))
}

// copyable is movable for a method that makes an array of the same species, which must be Array.
func copyable(r *ecma.Realm, value goja.Value) (gojafields.Dense, bool) {
	array, ok := gojafields.DenseOf(value)
	if !ok {
		return array, false
	}
	constructor, _ := array.Constructor().(*goja.Object)
	if constructor == nil || constructor != ecma.State[intrinsics](r).array || constructor.GetSymbol(goja.SymSpecies) != goja.Value(constructor) {
		return array, false
	}
	return movable(value)
}
