// Package wazerofields reaches what wazero's API leaves out, through the fields of its module instance.
// The tests of package wasm fail if a release of wazero changes them.
package wazerofields

import (
	"reflect"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/tetratelabs/wazero/api"
)

func field(module api.Module, name string) reflect.Value {
	return reflect.ValueOf(module).Elem().FieldByName(name)
}

// Functions are all those of an instance, exported or not.
type Functions interface {
	// NewFunction returns a caller with a stack of its own, for one call at a time.
	NewFunction(index uint32) api.Function
	// FunctionInstanceReference returns a funcref, which is good while the instance is reachable.
	FunctionInstanceReference(index uint32) uintptr
}

// FunctionsOf returns an instance's functions.
func FunctionsOf(module api.Module) Functions { return field(module, "Engine").Interface().(Functions) }

// Target is the machine code and the instance that a funcref points to. The compiler makes a new funcref for each ref.func.
type Target [2]uintptr

// TargetOf takes a funcref that is not null.
func TargetOf(reference uint64) Target {
	address := uintptr(reference)
	return **(**Target)(unsafe.Pointer(&address)) //nolint:gosec // A funcref is a pointer.
}

// Initialize sets an instance's first global, even an immutable one, also as constant expressions see it.
func Initialize(module api.Module, bits uint64) {
	global := field(module, "Globals").Index(0)
	global.Elem().FieldByName("Val").SetUint(bits)
	global.Interface().(interface{ SetValue(low, high uint64) }).SetValue(bits, 0)
}

// A Brake ends the calls into an instance at their next loop. Unlike wazero's end of a context, it can be undone.
type Brake struct{ closed *atomic.Uint64 }

// Brakes serves the instances of one wazero runtime, which share their compiled code.
type Brakes struct{ mutex sync.Mutex }

// Of returns an instance's brake, and must come before its first call. From then on the compiler
// starts no goroutine to watch each call's context, which would cost more than the rest of a short call.
func (b *Brakes) Of(module api.Module) Brake {
	if compiled := field(module, "Engine").Elem().Elem().FieldByName("parent"); compiled.IsValid() { // The interpreter has none.
		watches := (*bool)(compiled.Elem().FieldByName("ensureTermination").Addr().UnsafePointer())
		b.mutex.Lock()
		defer b.mutex.Unlock()
		if *watches { // Other instances may be reading it.
			*watches = false
		}
	}
	return Brake{field(module, "Closed").Addr().Interface().(*atomic.Uint64)}
}

// braked says that the instance is closed with nothing left to release, under an exit code that Close never sets.
const braked = 1<<32 | 1

// Apply is for any goroutine.
func (b Brake) Apply() { b.closed.CompareAndSwap(0, braked) }

// Release lets the instance take calls again.
func (b Brake) Release() { b.closed.CompareAndSwap(braked, 0) }
