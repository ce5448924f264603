// Package standard adds the standard built-ins that goja lacks. Each is made when a script first touches it.
package standard

import (
	_ "embed"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
)

// Install patches a realm.
func Install(r *ecma.Realm) {
	Supplement(r)
	bufferPatches.Apply(r, r.VM.GlobalObject())
	bigIntPatches.Apply(r, r.VM.GlobalObject())
}

// goja gives BigInt.prototype a function's properties, which makes every BigInt look like an empty list.
var bigIntPatches = ecma.NewPatches(ecma.Within("BigInt", func(_ *ecma.Realm, class *goja.Object) {
	if prototype, ok := class.Get("prototype").(*goja.Object); ok {
		_, _ = prototype.Delete("length"), prototype.Delete("name") // a frozen prototype stays as it is
	}
}))

type supplemented bool

// Supplement adds explicit resource management and Array.fromAsync, which change nothing that goja has.
// It does so once, however often it is called.
func Supplement(r *ecma.Realm) {
	if done := ecma.State[supplemented](r); !*done {
		*done = true
		disposalPatches.Apply(r, r.VM.GlobalObject())
		arrayPatches.Apply(r, r.VM.NewArray().Prototype().Get("constructor").ToObject(r.VM))
	}
}

//go:embed fromasync.js
var fromAsyncSource string

var (
	fromAsyncScript = ecma.Program(fromAsyncSource)
	arrayPatches    = ecma.NewPatches(missing("fromAsync", func(r *ecma.Realm) goja.Value {
		return run(r, fromAsyncScript, goja.SymAsyncIterator, goja.SymIterator, r.VM.ToValue(func(call goja.FunctionCall) goja.Value {
			_, ok := goja.AssertConstructor(call.Argument(0))
			return r.Bool(ok)
		}))
	}))
)

// missing is a Patch that leaves alone what the host has set.
func missing(name string, build func(*ecma.Realm) goja.Value) ecma.Patch {
	return ecma.Patch{Name: name, Make: func(r *ecma.Realm, stock goja.Value) ecma.Descriptor {
		if stock != nil {
			return ecma.Descriptor{}
		}
		return ecma.Descriptor{Value: build(r)}
	}}
}

// run calls the function that a script consists of.
func run(r *ecma.Realm, script func() *goja.Program, args ...goja.Value) goja.Value {
	return ecma.Invoke(ecma.Callable(r.Evaluate(script())), goja.Undefined(), args...)
}
