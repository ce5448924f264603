package classes

import (
	"fmt"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
)

// errorClass is the name of one of WebAssembly's errors.
type errorClass string

const (
	compileError errorClass = "CompileError"
	linkError    errorClass = "LinkError"
	runtimeError errorClass = "RuntimeError"
)

// new returns an error to throw.
func (class errorClass) new(r *ecma.Realm, format string, args ...any) *goja.Object {
	return r.Construct(class.constructor(r), r.String(fmt.Sprintf(format, args...)))
}

func (class errorClass) constructor(r *ecma.Realm) *goja.Object {
	made := ecma.State[map[errorClass]*goja.Object](r)
	if *made == nil {
		*made = map[errorClass]*goja.Object{}
	}
	if (*made)[class] == nil {
		(*made)[class] = class.define(r)
	}
	return (*made)[class]
}

func (class errorClass) define(r *ecma.Realm) (constructor *goja.Object) {
	base := r.Global("Error")
	constructBase, _ := goja.AssertConstructor(base)
	construct := func(args []goja.Value, newTarget *goja.Object) *goja.Object {
		if newTarget == nil {
			newTarget = constructor
		}
		object, err := constructBase(newTarget, args...)
		ecma.Must(err)
		return object
	}
	prototype := r.VM.CreateObject(ecma.Get(base, "prototype").ToObject(r.VM))
	constructor = r.NewConstructor(string(class), 1, prototype, func(call goja.FunctionCall) goja.Value { return construct(call.Arguments, nil) }, construct)
	ecma.Must(constructor.SetPrototype(base))
	ecma.Define(prototype, "name", r.String(string(class)))
	ecma.Define(prototype, "message", r.String(""))
	return constructor
}

func (class errorClass) member() ecma.Patch {
	return ecma.Patch{Name: string(class), Make: func(r *ecma.Realm, _ goja.Value) ecma.Descriptor {
		return ecma.Descriptor{Value: class.constructor(r)}
	}}
}
