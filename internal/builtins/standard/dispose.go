package standard

import (
	_ "embed"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
)

// Symbol.dispose and Symbol.asyncDispose are the same in every runtime, as goja's well-known symbols are.
var (
	SymDispose      = goja.NewSymbol("Symbol.dispose")
	SymAsyncDispose = goja.NewSymbol("Symbol.asyncDispose")
)

//go:embed stacks.js
var stacksSource string

var stacksScript = ecma.Program(stacksSource)

var disposalPatches = ecma.NewPatches(
	ecma.Within("Symbol", defineSymbols),
	ecma.Within("Iterator", func(r *ecma.Realm, _ *goja.Object) { r.Global("Symbol") }),
	missing("SuppressedError", func(r *ecma.Realm) goja.Value { return SuppressedError(r) }),
	stack("DisposableStack"),
	stack("AsyncDisposableStack"),
)

// defineSymbols also gives iterators their method, which no script could name before.
func defineSymbols(r *ecma.Realm, class *goja.Object) {
	for _, symbol := range [...]*goja.Symbol{SymDispose, SymAsyncDispose} {
		if key := symbol.String()[len("Symbol."):]; class.Get(key) == nil {
			_ = class.DefineDataProperty(key, symbol, goja.FLAG_FALSE, goja.FLAG_FALSE, goja.FLAG_FALSE) // a frozen object stays as it is
		}
	}
	dispose := r.NewFunction("[Symbol.dispose]", 0, func(call goja.FunctionCall) goja.Value {
		if finish := ecma.Get(call.This.ToObject(r.VM), "return"); !ecma.IsNullish(finish) {
			ecma.Invoke(r.Function(finish), call.This)
		}
		return goja.Undefined()
	})
	_ = r.IteratorPrototype().DefineDataPropertySymbol(SymDispose, dispose, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_FALSE)
}

type disposal struct{ suppressedError, stacks *goja.Object }

func stack(name string) ecma.Patch {
	return missing(name, func(r *ecma.Realm) goja.Value {
		made := ecma.State[disposal](r)
		if made.stacks == nil {
			made.stacks = run(r, stacksScript, SymDispose, SymAsyncDispose, SuppressedError(r)).ToObject(r.VM)
		}
		return made.stacks.Get(name)
	})
}

// SuppressedError returns the realm's constructor, whatever has become of the global.
func SuppressedError(r *ecma.Realm) *goja.Object {
	made := ecma.State[disposal](r)
	if made.suppressedError != nil {
		return made.suppressedError
	}
	errorPrototype := r.TypeError("").Prototype().Prototype()
	errorClass := errorPrototype.Get("constructor").ToObject(r.VM)
	construct, _ := goja.AssertConstructor(errorClass)
	prototype := r.VM.CreateObject(errorPrototype)
	build := func(args []goja.Value, newTarget *goja.Object) *goja.Object {
		call, own := goja.FunctionCall{Arguments: args}, ecma.PrototypeFor(newTarget, prototype)
		failure, err := construct(made.suppressedError, call.Argument(2))
		ecma.Must(err)
		ecma.Must(failure.SetPrototype(own))
		ecma.Define(failure, "error", call.Argument(0))
		ecma.Define(failure, "suppressed", call.Argument(1))
		return failure
	}
	made.suppressedError = r.NewConstructor("SuppressedError", 3, prototype, func(call goja.FunctionCall) goja.Value { return build(call.Arguments, nil) }, build)
	ecma.Must(made.suppressedError.SetPrototype(errorClass))
	ecma.Define(prototype, "name", r.ASCII("SuppressedError"))
	ecma.Define(prototype, "message", r.ASCII(""))
	return made.suppressedError
}
