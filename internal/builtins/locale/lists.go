package locale

import (
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
)

// lists are those being formatted. One that contains itself is empty there.
type lists struct {
	open      []*goja.Object
	installed bool
}

// formatList hands the locales and options to each element, which goja does not.
func formatList(r *ecma.Realm, call goja.FunctionCall, _ ecma.Call) goja.Value {
	list := call.This.ToObject(r.VM)
	return formatElements(r, call, list, ecma.ToLength(ecma.Get(list, "length")))
}

func formatElements(r *ecma.Realm, call goja.FunctionCall, list *goja.Object, length int64) goja.Value {
	state, nesting := ecma.State[lists](r), ecma.State[ecma.Nesting](r)
	if slices.Contains(state.open, list) {
		return r.ASCII("")
	}
	if length > ecma.MaxStringLength {
		panic(r.RangeError("Invalid string length"))
	}
	defer nesting.Restore(nesting.Depth)
	nesting.Enter(r)
	state.open = append(state.open, list)
	defer func() { state.open = slices.Delete(state.open, len(state.open)-1, len(state.open)) }()
	text, comma, format := ecma.Builder{Realm: r}, r.ASCII(","), ecma.Callable(r.Evaluate(formatElement()))
	for i := range length {
		if i > 0 {
			text.Add(comma)
		}
		text.Add(r.ToString(ecma.Invoke(format, goja.Undefined(), ecma.GetIndex(list, i), call.Argument(0), call.Argument(1))))
	}
	return text.String()
}

var formatElement = ecma.Program(`(element, locales, options) => element == null ? '' : element.toLocaleString(locales, options)`)

// typedArrays notes that the prototype which they all share is patched.
type typedArrays struct{ patched bool }

func typedArrayPatches() (patches []ecma.Patch) {
	shared := ecma.NewPatches(ecma.Method("toLocaleString", 0, formatTypedArray))
	for kind := range strings.FieldsSeq("Int8 Uint8 Uint8Clamped Int16 Uint16 Int32 Uint32 Float32 Float64 BigInt64 BigUint64") {
		patches = append(patches, ecma.Within(kind+"Array", func(r *ecma.Realm, constructor *goja.Object) {
			if state := ecma.State[typedArrays](r); !state.patched {
				state.patched = true
				shared.Apply(r, prototypeOf(constructor.Prototype()))
			}
		}))
	}
	return patches
}

func formatTypedArray(r *ecma.Realm, call goja.FunctionCall, stock ecma.Call) goja.Value {
	if len(call.Arguments) == 0 {
		return stock(call)
	}
	return formatList(r, call, stock)
}
