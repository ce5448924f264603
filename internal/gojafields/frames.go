package gojafields

import (
	"reflect"
	"sort"
	"unsafe"

	"github.com/dop251/goja"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/unistring"
)

//nolint:unused // a copy of a layout needs all its fields
type vmContext struct {
	prg               *goja.Program
	stash, privEnv    unsafe.Pointer
	newTarget, result goja.Value
	pc, sb, args      int
}

type compiledProgram struct {
	code     []iface
	funcName unistring.String
	src      *file.File
	srcMap   []struct{ pc, srcPos int }
}

type stackFrame struct {
	prg      *goja.Program
	funcName unistring.String
	pc       int
}

// A field is where a struct of goja's keeps a T.
type field[T any] struct{ offset uintptr }

func (f field[T]) of(owner unsafe.Pointer) T { return *(*T)(unsafe.Add(owner, f.offset)) }

// find follows names through nested structs, and returns the field's type. It clears ok if that is not laid out as a T.
func (f *field[T]) find(ok *bool, owner reflect.Type, names ...string) reflect.Type {
	for *ok && (owner.Kind() == reflect.Pointer || owner.Kind() == reflect.Slice) {
		owner = owner.Elem()
	}
	for _, name := range names {
		if *ok = *ok && owner.Kind() == reflect.Struct; *ok {
			var found reflect.StructField
			found, *ok = owner.FieldByName(name)
			*ok = *ok && len(found.Index) == 1
			owner, f.offset = found.Type, f.offset+found.Offset
		}
	}
	*ok = *ok && sameLayout[T](owner)
	return owner
}

type machineLayout struct {
	known                          bool
	vm, runner, capability, waiter field[unsafe.Pointer]
	program                        field[*goja.Program]
	pc, sp, sb                     field[int]
	stack, suspendedStack          field[[]goja.Value]
	callStack                      field[[]vmContext]
	newTarget                      field[goja.Value]
	promise                        field[*goja.Object]
	reactions                      field[[]unsafe.Pointer]
	suspended                      field[vmContext]
}

var machine = probeMachine()

func probeMachine() (m machineLayout) {
	m.known = known.native != nil && sameLayout[compiledProgram](reflect.TypeFor[goja.Program]()) && sameLayout[stackFrame](reflect.TypeFor[goja.StackFrame]())
	ok := &m.known
	vm := m.vm.find(ok, reflect.TypeFor[goja.Runtime](), "vm")
	m.program.find(ok, vm, "prg")
	m.pc.find(ok, vm, "pc")
	m.sp.find(ok, vm, "sp")
	m.sb.find(ok, vm, "sb")
	m.stack.find(ok, vm, "stack")
	m.callStack.find(ok, vm, "callStack")
	m.newTarget.find(ok, vm, "newTarget")
	runner := m.runner.find(ok, vm, "curAsyncRunner")
	m.suspended.find(ok, runner, "gen", "ctx", "context")
	m.suspendedStack.find(ok, runner, "gen", "ctx", "stack")
	m.promise.find(ok, m.capability.find(ok, runner, "promiseCap"), "promise")
	waiter := m.waiter.find(ok, m.reactions.find(ok, reflect.TypeFor[goja.Promise](), "fulfillReactions"), "asyncRunner")
	m.known = m.known && waiter == runner
	return m
}

// FramesKnown reports whether a Frame has more than its StackFrame.
func FramesKnown() bool { return machine.known && scripted.known }

// Frame is a call under way. The StackFrame of a built-in's has no name.
type Frame struct {
	goja.StackFrame
	Callee    *goja.Object // nil for the top level of a script or an eval
	This      goja.Value   // nil if there is none, as for an arrow function
	NewTarget *goja.Object
	Native    bool
	Awaiting  bool // it is suspended until the frame before it ends
}

// AppendFrames appends the calls under way, innermost first. Where FramesKnown, it runs no script code.
func AppendFrames(frames []Frame, runtime *goja.Runtime) []Frame {
	if !FramesKnown() {
		for _, frame := range runtime.CaptureCallStack(0, nil) {
			frames = append(frames, Frame{StackFrame: frame, Native: frame.SrcName() == "<native>"})
		}
		return frames
	}
	vm := machine.vm.of(unsafe.Pointer(runtime))
	stack, callers := machine.stack.of(vm), machine.callStack.of(vm)
	call := &vmContext{prg: machine.program.of(vm), pc: machine.pc.of(vm), sb: machine.sb.of(vm), newTarget: machine.newTarget.of(vm)}
	for i := len(callers) - 1; ; i-- {
		if call.prg != nil || call.sb > 0 {
			frame := frameOf(call, stack, call.sb)
			if i >= 0 && callers[i].pc == fromGo && frame.Callee != nil && scripted.constructs(frame.Callee) {
				frame.NewTarget, _ = call.newTarget.(*goja.Object)
			}
			frames = append(frames, frame)
		}
		if i < 0 {
			return appendAwaiting(frames, machine.runner.of(vm))
		}
		call = &callers[i]
	}
}

func frameOf(call *vmContext, stack []goja.Value, base int) Frame {
	frame := Frame{Native: call.prg == nil}
	at := func(i int) goja.Value {
		if i < 0 || i >= len(stack) {
			return nil
		}
		return stack[i]
	}
	callee, _ := at(base - 1).(*goja.Object)
	if frame.Native {
		frame.Callee, frame.This = callee, at(base-2)
		return frame
	}
	*(*stackFrame)(unsafe.Pointer(&frame.StackFrame)) = stackFrame{call.prg, (*compiledProgram)(unsafe.Pointer(call.prg)).funcName, call.pc}
	if function := scripted.inside(callee); function != nil && function.prg == call.prg {
		frame.Callee, frame.This = callee, at(base)
	}
	return frame
}

func appendAwaiting(frames []Frame, runner unsafe.Pointer) []Frame {
	const most = 200 // functions can await each other in a circle
	for i := 0; runner != nil && i < most; i++ {
		promise, _ := machine.promise.of(machine.capability.of(runner)).Export().(*goja.Promise)
		if promise == nil {
			break
		}
		reactions := machine.reactions.of(unsafe.Pointer(promise))
		if len(reactions) != 1 {
			break
		}
		if runner = machine.waiter.of(reactions[0]); runner != nil {
			if call := machine.suspended.of(runner); call.prg != nil {
				call.pc-- // back to the await
				frame := frameOf(&call, machine.suspendedStack.of(runner), 1)
				frame.Awaiting = true
				frames = append(frames, frame)
			}
		}
	}
	return frames
}

// Source returns the text of the frame's file and the frame's offset in that, or "" if they are unknown.
func (f *Frame) Source() (text string, offset int) {
	if !machine.known || f.Native {
		return "", 0
	}
	frame := (*stackFrame)(unsafe.Pointer(&f.StackFrame))
	return sourceAt(frame.prg, frame.pc)
}

func sourceAt(prg *goja.Program, pc int) (text string, offset int) {
	program := (*compiledProgram)(unsafe.Pointer(prg))
	if program.src == nil {
		return "", 0
	}
	if i := sort.Search(len(program.srcMap), func(i int) bool { return program.srcMap[i].pc > pc }); i > 0 {
		offset = program.srcMap[i-1].srcPos
	}
	text = program.src.Source()
	return text, max(0, min(offset, len(text)))
}

// Step is the instruction that a runtime is executing.
type Step struct {
	program  *goja.Program
	pc       int
	operands []goja.Value
}

// CurrentStep reports false within a built-in function, or if the layout is unknown.
func CurrentStep(runtime *goja.Runtime) (Step, bool) {
	if !machine.known {
		return Step{}, false
	}
	vm := machine.vm.of(unsafe.Pointer(runtime))
	stack := machine.stack.of(vm)
	step := Step{machine.program.of(vm), machine.pc.of(vm), stack[:max(0, min(machine.sp.of(vm), len(stack)))]}
	return step, step.program != nil
}

// Instruction returns goja's name for the instruction so many ahead, and the property or the count that is part of it.
func (s Step) Instruction(ahead int) (name, property string, count int) {
	code := reflect.ValueOf(s.program).Elem().FieldByName("code")
	if s.pc < 0 || s.pc+ahead >= code.Len() {
		return "", "", 0
	}
	instruction := follow(code.Index(s.pc + ahead))
	switch {
	case !instruction.IsValid():
		return "", "", 0
	case instruction.Kind() == reflect.String:
		property = unistring.String(instruction.String()).String()
	case instruction.CanUint():
		count = int(instruction.Uint())
	}
	return instruction.Type().Name(), property, count
}

// Operand returns the value so far below the top of the stack, or nil.
func (s Step) Operand(depth int) goja.Value {
	if depth >= len(s.operands) {
		return nil
	}
	return s.operands[len(s.operands)-1-depth]
}

// Source is as a Frame's.
func (s Step) Source() (text string, offset int) { return sourceAt(s.program, s.pc) }
