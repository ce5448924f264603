// Package ecma is the specification's abstract operations on goja, for built-ins written in Go.
// As in goja's own built-ins, what fails throws, by panicking.
//
// Functions that make closures or errors are not inlined, as each caller would add a copy to the binary.
package ecma

import (
	"fmt"
	"reflect"
	"sync"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/gojafields"
)

// Realm is a runtime, with the constructors that it had before any script could replace them.
type Realm struct {
	VM *goja.Runtime

	rangeError, syntaxError goja.Value
	functionToString        goja.Value
	idle                    Call
	flattener               gojafields.Flattener
	states                  map[reflect.Type]any
}

var realmVariable = NewHidden("%realm")

// NewRealm must be called before scripts run, and once for a runtime.
func NewRealm(vm *goja.Runtime) *Realm {
	r := &Realm{VM: vm, rangeError: vm.GlobalObject().Get("RangeError"), syntaxError: vm.GlobalObject().Get("SyntaxError")}
	if function, ok := r.rangeError.(*goja.Object); ok {
		r.functionToString = function.Get("toString")
	}
	realmVariable.Set(vm, Wrap(vm, r))
	return r
}

// SourceOf returns a function's text, even if a script has replaced Function.prototype.toString.
func (r *Realm) SourceOf(function goja.Value) goja.Value {
	return Invoke(r.Function(r.functionToString), function)
}

// RealmOf returns what NewRealm made for vm, or nil.
func RealmOf(vm *goja.Runtime) *Realm {
	r, _ := Unwrap[*Realm](realmVariable.Get(vm))
	return r
}

// State returns the realm's one T, which starts as zero. It is where Patches keep what belongs to a runtime.
func State[T any](r *Realm) *T {
	state, ok := r.states[reflect.TypeFor[T]()].(*T)
	if !ok {
		if state = new(T); r.states == nil {
			r.states = map[reflect.Type]any{}
		}
		r.states[reflect.TypeFor[T]()] = state
	}
	return state
}

// Global returns a global object by name, or nil if the host has removed it.
func (r *Realm) Global(name string) *goja.Object {
	object, _ := r.VM.GlobalObject().Get(name).(*goja.Object)
	return object
}

// TypeError returns an error to throw.
func (r *Realm) TypeError(format string, args ...any) *goja.Object {
	return r.VM.NewTypeError("%s", fmt.Sprintf(format, args...))
}

// RangeError returns an error to throw.
func (r *Realm) RangeError(format string, args ...any) *goja.Object {
	return r.Construct(r.rangeError, r.VM.ToValue(fmt.Sprintf(format, args...)))
}

// SyntaxError returns an error to throw.
//
//go:noinline
func (r *Realm) SyntaxError(message goja.Value) *goja.Object {
	return r.Construct(r.syntaxError, message)
}

// Must throws err, if there is one.
func Must(err error) {
	if err != nil {
		panic(err)
	}
}

// Evaluate runs a program from within a built-in.
func (r *Realm) Evaluate(program *goja.Program) goja.Value {
	value, err := r.VM.RunProgram(program)
	Must(err)
	return value
}

// Program compiles a part of a built-in, once for all runtimes. Stacks leave its frames out.
//
//go:noinline
func Program(source string) func() *goja.Program {
	return sync.OnceValue(func() *goja.Program { return goja.MustCompile(HiddenFile, source, true) })
}

// HiddenFile is the filename of every Program.
const HiddenFile = "cjs:builtin"

var idleFunction = Program("() => {}")

// Poll throws if the runtime has been interrupted, which goja notices only in a script. Long loops call it now and then.
func (r *Realm) Poll() {
	if r.idle == nil {
		r.idle = Callable(r.Evaluate(idleFunction()))
	}
	r.idle(goja.FunctionCall{})
}

// Int returns a number.
func (r *Realm) Int(n int) goja.Value { return r.VM.ToValue(n) }

// Bool returns a boolean.
func (r *Realm) Bool(b bool) goja.Value { return r.VM.ToValue(b) }

// ASCII returns a string of bytes that are all ASCII.
func (r *Realm) ASCII(text string) goja.String { return gojafields.ASCII(r.VM, text) }

// String returns a string of any text.
func (r *Realm) String(text string) goja.String { return r.VM.ToValue(text).(goja.String) }

// Flatten returns a string in one piece, to be read or sliced.
func (r *Realm) Flatten(s goja.String) gojafields.Flat { return r.flattener.Flatten(s) }

// Array returns an array that takes over elements.
func (r *Realm) Array(elements []goja.Value) *goja.Object { return gojafields.NewArray(r.VM, elements) }
