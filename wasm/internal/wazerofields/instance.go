// Package wazerofields reaches what wazero's API leaves out, through the fields of its module instance.
// A program can link any later release of wazero, so [Check] must pass before the rest is used.
package wazerofields

import (
	"context"
	"reflect"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"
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

// Global returns the bits of a global, exported or not.
func Global(module api.Module, index uint32) uint64 {
	return module.(experimental.InternalModule).Global(int(index)).Get()
}

// Elements returns a table's references, which are good until it grows.
func Elements(module api.Module, table uint32) []uintptr {
	return tableField(module, table, "References").Interface().([]uintptr)
}

// LimitTable lowers a table's maximum to most, unless it is below that.
func LimitTable(module api.Module, table, most uint32) {
	if limit := tableField(module, table, "Max").Addr().Interface().(**uint32); *limit == nil || **limit > most {
		*limit = &most
	}
}

func tableField(module api.Module, table uint32, name string) reflect.Value {
	return field(module, "Tables").Index(int(table)).Elem().FieldByName(name)
}

// A Closer closes an instance, and leaves its memory to the others that have it.
type Closer struct{ Module api.Module }

// Close hides the memory from wazero, which would take away its allocator even if it is imported.
func (c Closer) Close(ctx context.Context) error {
	field(c.Module, "MemoryInstance").SetZero()
	return c.Module.Close(ctx)
}

// A Brake ends the calls into an instance at their next loop. Unlike wazero's end of a context, it can be undone.
type Brake struct{ closed *atomic.Uint64 }

// Brakes serves the instances of one wazero runtime, which share their compiled code.
type Brakes struct{ mutex sync.Mutex }

// Of returns an instance's brake, and must come before its first call. From then on the compiler
// starts no goroutine to watch each call's context, which would cost more than the rest of a short call.
func (b *Brakes) Of(module api.Module) Brake {
	if flag := watchFlag(module); flag.Kind() == reflect.Bool { // Without it, calls are only slower.
		watches := (*bool)(flag.Addr().UnsafePointer())
		b.mutex.Lock()
		defer b.mutex.Unlock()
		if *watches { // Other instances may be reading it.
			*watches = false
		}
	}
	return Brake{field(module, "Closed").Addr().Interface().(*atomic.Uint64)}
}

// watchFlag returns the zero Value for the interpreter.
func watchFlag(module api.Module) reflect.Value {
	compiled := reflect.Indirect(engineField(module, "parent"))
	if compiled.Kind() != reflect.Struct {
		return reflect.Value{}
	}
	return compiled.FieldByName("ensureTermination")
}

func engineField(module api.Module, name string) reflect.Value {
	return field(module, "Engine").Elem().Elem().FieldByName(name)
}

// braked says that the instance is closed with nothing left to release, under an exit code that Close never sets.
const braked = 1<<32 | 1

// Apply is for any goroutine.
func (b Brake) Apply() { b.closed.CompareAndSwap(0, braked) }

// Release lets the instance take calls again.
func (b Brake) Release() { b.closed.CompareAndSwap(braked, 0) }
