// Package stacks gives errors V8's stacks and messages.
//
// goja writes error.stack in a format of its own, with Go's names in it, and has no stackTraceLimit,
// captureStackTrace or prepareStackTrace. As in Node, making an error only records the frames:
// the first read of its stack writes the text, heading included.
package stacks

import (
	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/internal/fault"
	"github.com/cjs/cjs/internal/gojafields"
)

// Files is what the loader knows about the files on a stack.
type Files interface {
	// ScriptName returns an ES module's URL, and any other filename as it is.
	ScriptName(filename string) string
	// Original follows a file's source map from a line and a column in bytes.
	Original(filename string, line, column int) (fault.Place, bool)
}

// SourceMaps says which frames show their original place.
type SourceMaps struct{ Enabled, NodeModules, GeneratedCode bool }

// Tracer makes one runtime's stacks.
type Tracer struct {
	Files      Files // may be nil
	SourceMaps SourceMaps

	realm          *ecma.Realm
	errorClass     *goja.Object
	getter, setter *goja.Object
	stockFormatter *goja.Object
	formatting     bool
	writeHeading   ecma.Call
	scratch        []gojafields.Frame
	traces         *ecma.Slot[*trace] // of objects that cannot hold their own
	sites          *ecma.Slot[*site]
	sitePrototype  *goja.Object
}

// Of returns a realm's Tracer.
func Of(r *ecma.Realm) *Tracer {
	t := ecma.State[Tracer](r)
	if t.realm == nil {
		t.realm, t.errorClass = r, r.Global("Error")
	}
	return t
}

// Install patches a realm.
func Install(r *ecma.Realm) {
	t := Of(r)
	// goja makes errors of these classes without touching the globals.
	for _, name := range [...]string{"Error", "TypeError", "RangeError", "SyntaxError", "ReferenceError", "URIError", "GoError"} {
		t.hook(name, r.Global(name))
	}
	if gojafields.FramesKnown() {
		rareClasses.Apply(r, r.VM.GlobalObject())
		if t.errorClass != nil {
			functionPatches.Apply(r, t.errorClass.Prototype())
		}
	} else {
		t.hook("EvalError", r.Global("EvalError"))
		t.hook("AggregateError", r.Global("AggregateError"))
	}
	statics.Apply(r, t.errorClass)
}

// InstallStatics adds captureStackTrace and its settings to a realm that keeps goja's errors.
func InstallStatics(r *ecma.Realm) {
	if t := Of(r); t.errorClass != nil && t.errorClass.Get("stackTraceLimit") == nil {
		statics.Apply(r, t.errorClass)
	}
}

var rareClasses = ecma.NewPatches(
	ecma.Within("EvalError", func(r *ecma.Realm, class *goja.Object) { Of(r).hook("EvalError", class) }),
	ecma.Within("AggregateError", func(r *ecma.Realm, class *goja.Object) { Of(r).hook("AggregateError", class) }),
)

var statics = ecma.NewPatches(
	ecma.Method("captureStackTrace", 2, func(r *ecma.Realm, call goja.FunctionCall, _ ecma.Call) goja.Value {
		Of(r).captureStackTrace(call.Argument(0), call.Argument(1))
		return goja.Undefined()
	}),
	ecma.Patch{Name: "stackTraceLimit", Make: func(r *ecma.Realm, _ goja.Value) ecma.Descriptor {
		return ecma.Descriptor{Value: r.Int(10), Enumerable: true}
	}},
	ecma.Patch{Name: "prepareStackTrace", Make: func(r *ecma.Realm, _ goja.Value) ecma.Descriptor {
		t := Of(r)
		t.stockFormatter = r.NewFunction("ErrorPrepareStackTrace", 2, t.formatSites)
		return ecma.Descriptor{Value: t.stockFormatter}
	}},
)

// hook makes a class record the frames of its errors.
func (t *Tracer) hook(name string, class *goja.Object) {
	if class == nil {
		return
	}
	var stock ecma.Construct
	construct := func(args []goja.Value, newTarget *goja.Object) *goja.Object {
		if newTarget == class && len(args) == 1 && goja.IsString(args[0]) { // which is how goja makes its own
			if message := t.reword(args[0].String()); message != "" {
				args = []goja.Value{t.realm.String(message)}
			}
		}
		made := stock(args, newTarget)
		t.attach(made, t.record(class, newTarget, false))
		return made
	}
	call := func(call goja.FunctionCall) goja.Value { return construct(call.Arguments, nil) }
	if stock = gojafields.SwapConstruct(class, construct); stock != nil {
		gojafields.SwapCall(class, call)
	} else if guarded, ok := goja.AssertConstructor(class); ok {
		stock = func(args []goja.Value, newTarget *goja.Object) *goja.Object {
			made, err := guarded(newTarget, args...)
			ecma.Must(err)
			return made
		}
		t.replace(name, class, call, construct)
	}
}

// replace puts a new constructor in the place of one that cannot be hooked. The errors that goja itself throws then keep its stacks.
func (t *Tracer) replace(name string, stock *goja.Object, call ecma.Call, construct ecma.Construct) {
	prototype, ok := stock.Get("prototype").(*goja.Object)
	if !ok {
		return
	}
	class := t.realm.NewConstructor(name, int(ecma.Get(stock, "length").ToInteger()), prototype, call, construct)
	if stock == t.errorClass {
		t.errorClass = class
		ecma.Define(class, "isError", ecma.Get(stock, "isError"))
	} else if t.errorClass != nil {
		ecma.Must(class.SetPrototype(t.errorClass))
	}
	ecma.Define(t.realm.VM.GlobalObject(), name, class)
}

// goja's getter gives undefined for every sloppy function.
var functionPatches = ecma.NewPatches(ecma.Patch{Name: "caller", Make: func(r *ecma.Realm, stock goja.Value) ecma.Descriptor {
	thrower, ok := stock.(*goja.Object)
	if !ok {
		return ecma.Descriptor{}
	}
	return ecma.Descriptor{Setter: thrower, Getter: r.NewFunction("caller", 0, func(call goja.FunctionCall) goja.Value {
		callee, _ := call.This.(*goja.Object)
		if function, _ := gojafields.FunctionOf(callee); function.Strict || !function.Plain {
			return ecma.Invoke(r.Function(thrower), call.This)
		}
		return callerOf(r.VM, callee)
	})}
}})

func callerOf(vm *goja.Runtime, callee *goja.Object) goja.Value {
	found := false
	for _, frame := range gojafields.AppendFrames(nil, vm) {
		function, scripted := gojafields.FunctionOf(frame.Callee)
		switch {
		case !found:
			found = frame.Callee == callee
		case !scripted || isHidden(&frame):
		case function.Strict || frame.Awaiting:
			return goja.Null()
		default:
			return frame.Callee
		}
	}
	return goja.Null()
}
