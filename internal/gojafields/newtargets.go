package gojafields

import (
	"unsafe"

	"github.com/dop251/goja"
)

// fromGo is the pc of the frame under a call from Go, as every new is. A call from a script inherits its caller's newTarget.
const fromGo = -2

// DropInheritedTarget clears new.target in the function that called the running built-in, unless that is being constructed.
// It does nothing if it cannot.
func DropInheritedTarget(runtime *goja.Runtime) {
	if !machine.known {
		return
	}
	callers := machine.callStack.of(machine.vm.of(unsafe.Pointer(runtime)))
	if last := len(callers) - 1; last > 0 && callers[last-1].pc != fromGo {
		callers[last].newTarget = nil
	}
}
