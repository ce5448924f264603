package stacks

import (
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/internal/gojafields"
)

// trace is the stack of one object. It lets go of its frames, and so of their receivers, at the first read.
type trace struct {
	goja.Value // the stack; nil until it is read or set
	frames     []gojafields.Frame
	code       string // to show in the heading
}

// record leaves out the call of builtin, and all frames down to the innermost call of above.
// Either may be nil. With mustFind, it keeps no frame if above is not running.
func (t *Tracer) record(builtin, above *goja.Object, mustFind bool) *trace {
	if t.errorClass == nil {
		return &trace{}
	}
	limit := t.errorClass.Get("stackTraceLimit")
	if limit == nil || !goja.IsNumber(limit) {
		return &trace{Value: goja.Undefined()}
	}
	return &trace{frames: t.visibleFrames(limit.ToInteger(), builtin, above, mustFind)}
}

func (t *Tracer) visibleFrames(limit int64, builtin, above *goja.Object, mustFind bool) []gojafields.Frame {
	if limit <= 0 {
		return nil
	}
	all := gojafields.AppendFrames(t.scratch, t.realm.VM)
	frames := all
	if len(frames) > 0 && frames[0].Native && (mustFind || frames[0].Callee == builtin) {
		frames = frames[1:]
	}
	if above != nil && above != builtin {
		frames = below(frames, above, mustFind)
	}
	kept := make([]gojafields.Frame, 0, min(limit, int64(len(frames))))
	for i := 0; i < len(frames) && len(kept) < cap(kept); i++ {
		if frames[i].Native && isShownBuiltin(frames[i:]) || !frames[i].Native && !isHidden(&frames[i]) {
			kept = append(kept, frames[i])
		}
	}
	const mostScratch = 256
	if clear(all); cap(all) <= mostScratch {
		t.scratch = all[:0]
	}
	return kept
}

func below(frames []gojafields.Frame, function *goja.Object, mustFind bool) []gojafields.Frame {
	if !gojafields.FramesKnown() {
		// Only names can be compared, so one that matches none hides none.
		name := ecma.Get(function, "name").String()
		return frames[1+slices.IndexFunc(frames, func(f gojafields.Frame) bool { return !f.Native && f.FuncName() == name }):]
	}
	for i := range frames {
		// A class that declares no constructor has no frame, but those of its parents name it.
		if frames[i].Callee == function || frames[i].NewTarget == function && !constructsFurther(frames[i+1:], function) {
			return frames[i+1:]
		}
	}
	if _, scripted := gojafields.FunctionOf(function); scripted && mustFind {
		return nil
	}
	return frames
}

// constructsFurther reports whether the next frames belong to the same new.
func constructsFurther(frames []gojafields.Frame, class *goja.Object) bool {
	return len(frames) > 0 && frames[0].NewTarget == class || slices.ContainsFunc(frames, func(f gojafields.Frame) bool { return f.Callee == class })
}

func isHidden(frame *gojafields.Frame) bool { return isMachinery(frame.SrcName()) }

// isMachinery reports whether frames of a file have no counterpart in Node's stacks.
func isMachinery(filename string) bool {
	return strings.HasPrefix(filename, "cjs:") || strings.HasPrefix(filename, "node:internal/engine/") || strings.HasPrefix(filename, "node:internal/errors/")
}

// isShownBuiltin reports whether V8 would show the first of frames, which is a function in Go.
func isShownBuiltin(frames []gojafields.Frame) bool {
	if len(frames) < 2 || frames[0].Callee == nil || gojafields.Body(frames[0].Callee) == nil {
		return false
	}
	if caller := &frames[1]; isHidden(caller) || strings.HasPrefix(caller.SrcName(), "node:") {
		return false
	}
	switch name := ownName(frames[0].Callee); name {
	case "", "call", "apply", "construct", "eval", "require":
		return false
	default:
		return name[0] == '[' || !strings.Contains(name, ".") // else Go named it
	}
}

func ownName(function *goja.Object) string {
	if name := gojafields.OwnData(function, "name"); name != nil && goja.IsString(name) {
		return name.String()
	}
	return ""
}

func (t *Tracer) captureStackTrace(target, above goja.Value) {
	object, ok := target.(*goja.Object)
	if !ok {
		panic(t.realm.TypeError("Invalid argument %s", ecma.Describe(target)))
	}
	var function *goja.Object
	if _, ok := goja.AssertFunction(above); ok {
		function = above.(*goja.Object)
	}
	t.attach(object, t.record(nil, function, true))
}

// attach gives an object its stack property.
func (t *Tracer) attach(object *goja.Object, stack *trace) {
	if t.getter == nil {
		t.getter, t.setter = t.realm.NewFunction("", 0, t.getStack), t.realm.NewFunction("", 1, t.setStack)
		t.traces = ecma.NewSlot[*trace](t.realm)
	}
	if !gojafields.PreemptStack(object, t.getter, t.setter) {
		// goja writes its own stack before it lets go of it, which would run a subclass's getters too early.
		if !gojafields.FramesKnown() && object.ClassName() == "Error" {
			if prototype := object.Prototype(); object.SetPrototype(nil) == nil {
				defer func() { _ = object.SetPrototype(prototype) }()
			}
		}
		ecma.Must(object.DefineAccessorProperty("stack", t.getter, t.setter, goja.FLAG_TRUE, goja.FLAG_FALSE))
	}
	if !gojafields.AttachTrace(object, stack) {
		t.traces.Set(object, stack)
	}
}

// traceOf finds the nearest object with a trace among a receiver and its prototypes.
func (t *Tracer) traceOf(receiver goja.Value) (*goja.Object, *trace) {
	for object, _ := receiver.(*goja.Object); object != nil; object = object.Prototype() {
		if stack, ok := gojafields.TraceOf(object).(*trace); ok {
			return object, stack
		}
		if stack, ok := t.traces.Get(object); ok {
			return object, stack
		}
		if isProxy(object) {
			break
		}
	}
	return nil, nil
}

// ShowCode puts a code in the heading of a new error's stack, as Node does for its own.
func (t *Tracer) ShowCode(failure *goja.Object, code string) {
	if t.traces == nil {
		return
	}
	if _, stack := t.traceOf(failure); stack != nil {
		stack.code = code
	}
}

func (t *Tracer) getStack(call goja.FunctionCall) goja.Value {
	owner, stack := t.traceOf(call.This)
	if stack == nil {
		return goja.Undefined()
	}
	if stack.Value == nil {
		*stack = trace{Value: t.format(owner, stack)}
	}
	return stack.Value
}

func (t *Tracer) setStack(call goja.FunctionCall) goja.Value {
	if _, stack := t.traceOf(call.This); stack != nil {
		*stack = trace{Value: call.Argument(0)}
	}
	return goja.Undefined()
}
