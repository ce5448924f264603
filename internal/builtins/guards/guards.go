// Package guards turns accidents into the errors that Node throws. In goja, recursion within built-ins overflows
// Go's stack and an absurd size exhausts memory, and either ends the process. It also keeps goja's stack from a proxy's traps,
// and an array's holes from code that takes them for values.
package guards

import (
	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/internal/gojafields"
	"github.com/cjs/cjs/internal/syntax"
)

var (
	globalPatches = ecma.NewPatches(append(bufferPatches(),
		ecma.Within("Array", ecma.NewPatches(ecma.Method("from", 1, from)).Apply),
		setPatch("Set"), setPatch("WeakSet"),
		ecma.Within("Reflect", ecma.NewPatches(
			listMethod("apply", 3, 2, maxArguments), listMethod("construct", 2, 1, maxArguments), ecma.Method("get", 2, reflectGet),
		).Apply),
		ecma.Within("BigInt", ecma.NewPatches(truncation("asIntN", true), truncation("asUintN", false)).Apply),
		ecma.Patch{Name: "Proxy", Make: patchProxy},
	)...)
	arrayPatches = ecma.NewPatches(
		ecma.Method("flat", 0, flat), ecma.Method("join", 1, join), ecma.Method("fill", 1, fill), counted("toString"),
		listMethod("toSorted", 1, receiver, maxElements), listMethod("toReversed", 0, receiver, maxElements), listMethod("with", 2, receiver, maxElements),
		ecma.Method("toSpliced", 2, toSpliced), ecma.Method("includes", 1, includes),
		finder("find", forwards, giveElement), finder("findIndex", forwards, giveIndex),
		finder("findLast", backwards, giveElement), finder("findLastIndex", backwards, giveIndex),
	)
	stringPatches   = ecma.NewPatches(ecma.Method("repeat", 1, repeat), ecma.Method("padStart", 1, pad), ecma.Method("padEnd", 1, pad), ecma.Method("concat", 1, concat))
	functionPatches = ecma.NewPatches(listMethod("apply", 2, 1, maxArguments))
	toStringPatches = ecma.NewPatches(counted("toString"))
	objectPatches   = ecma.NewPatches(counted("toLocaleString"))
	nextPatches     = ecma.NewPatches(ecma.Method("next", 1, callCounted))

	delegationHelper  = ecma.NewHidden(syntax.DelegationHelper)
	generatorFunction = ecma.Program("(function* () {})")
)

// Install patches a realm.
func Install(r *ecma.Realm) {
	if !gojafields.PlainKnown() {
		ecma.State[slowPeek](r).ownValue = ecma.Callable(r.Evaluate(ownValueReader()))
	}
	globalPatches.Apply(r, r.VM.GlobalObject())
	array, helper := r.VM.NewArray().Prototype(), supplyHelper(r, !gojafields.NextMethodsKnown())
	if !gojafields.NextMethodsKnown() {
		nextPatches.Apply(r, generatorPrototype(r)) // now, before a script can hold the old one
	}
	arrayPatches.Apply(r, array)
	objectPatches.Apply(r, array.Prototype())
	stringPatches.Apply(r, r.ASCII("").ToObject(r.VM).Prototype())
	functionPatches.Apply(r, helper.Prototype())
	for _, name := range [...]string{"Error", "RegExp"} {
		if constructor := r.Global(name); constructor != nil {
			prototype, _ := constructor.Get("prototype").(*goja.Object)
			toStringPatches.Apply(r, prototype)
		}
	}
}

// KeepStock supplies only the helper, for a runtime that keeps goja's built-ins.
func KeepStock(r *ecma.Realm) { supplyHelper(r, true) }

func supplyHelper(r *ecma.Realm, done bool) *goja.Object {
	helper := r.VM.ToValue(func(call goja.FunctionCall) goja.Value {
		if !done {
			if next, ok := generatorPrototype(r).Get("next").(*goja.Object); ok {
				countDelegation(r, next)
			}
			done = true
		}
		return call.Argument(0)
	}).(*goja.Object)
	delegationHelper.Set(r.VM, helper)
	return helper
}

func generatorPrototype(r *ecma.Realm) *goja.Object {
	return r.Evaluate(generatorFunction()).(*goja.Object).Get("prototype").(*goja.Object).Prototype()
}

// counted is for a method that can reach itself with no script between.
func counted(name string) ecma.Patch { return ecma.Method(name, 0, callCounted) }

func callCounted(r *ecma.Realm, call goja.FunctionCall, stock ecma.Call) goja.Value {
	nesting := ecma.State[ecma.Nesting](r)
	defer nesting.Restore(nesting.Depth)
	nesting.Enter(r)
	return stock(call)
}

// countDelegation bounds yield*, which calls the inner generator's next after the outer one's frame has gone.
func countDelegation(r *ecma.Realm, next *goja.Object) {
	nesting := ecma.State[ecma.Nesting](r)
	gojafields.WrapNext(next, func(stock ecma.Call) ecma.Call {
		return func(call goja.FunctionCall) goja.Value {
			defer nesting.Restore(nesting.Depth)
			nesting.Enter(r)
			return stock(call)
		}
	}, func(stock gojafields.Advance) gojafields.Advance {
		return func(sent goja.Value) (goja.Value, bool) {
			defer nesting.Restore(nesting.Depth)
			nesting.Enter(r)
			return stock(sent)
		}
	})
}
