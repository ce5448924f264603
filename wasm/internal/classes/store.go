package classes

import (
	"maps"
	"weak"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/internal/seam"
	"github.com/cjs/cjs/wasm/internal/engine"
	"github.com/cjs/cjs/wasm/internal/wazerofields"
)

// A store is what the instances of one runtime have in common.
type store struct {
	*ecma.Realm
	host      seam.NodeHost
	ledger    *ledger
	functions *ecma.Slot[*function]
	buffers   *ecma.Slot[bool] // marks those of memories
	toBigInt  ecma.Call
	freeze    ecma.Call
	engine    *engine.Engine

	lastExtern uint64 // the newest externref
	depth      int    // of the calls into modules that are in progress
	thrown     any    // what an imported function panicked with, on its way through wazero
	braked     bool   // a call was once stopped by its context
	closed     bool
}

func storeOf(r *ecma.Realm) *store {
	s := ecma.State[store](r)
	if s.Realm == nil {
		settings := ecma.State[Settings](r)
		*s = store{
			Realm: r, host: seam.Of(settings.Loader).Node(), functions: ecma.NewSlot[*function](r),
			engine: engineOf(r), freeze: ecma.Callable(ecma.Get(r.Global("Object"), "freeze")),
			ledger: &ledger{room: settings.MemoryLimit, holdings: map[*holding]weak.Pointer[instance]{}},
		}
		ecma.State[ecma.Closing](r).Add(s.close)
	}
	return s
}

// close frees every instance. If calls are in progress, it waits for the outermost to end.
func (s *store) close() {
	if s.closed = true; s.depth > 0 {
		return
	}
	for _, in := range s.ledger.sweep() {
		in.free()
	}
}

func (s *store) mustBeOpen() {
	if s.closed {
		panic(runtimeError.new(s.Realm, "The runtime is closed, and its WebAssembly instances are freed"))
	}
}

// A family is the instances that can pass references to each other. wazero joins them
// by pointers that the collector cannot see, so they live and die together, with the externrefs that they were given.
type family struct {
	members []*instance

	externs  map[uint64]goja.Value
	externOf map[goja.Value]uint64

	indexed     int // how many members are in byReference and byTarget
	byReference map[uint64]place
	byTarget    map[wazerofields.Target]place
}

// A place is a function's index in an instance.
type place struct {
	instance *instance
	index    uint32
}

func newFamily(first *instance) *family {
	return &family{members: []*instance{first}, externs: map[uint64]goja.Value{}, externOf: map[goja.Value]uint64{}}
}

// join makes one family of two.
func (f *family) join(other *family) {
	if f == other {
		return
	}
	if len(f.members)+len(f.externs) < len(other.members)+len(other.externs) {
		f, other = other, f
	}
	for _, in := range other.members {
		in.family = f
	}
	f.members = append(f.members, other.members...)
	maps.Copy(f.externs, other.externs)
	maps.Copy(f.externOf, other.externOf)
}

// function returns what a funcref refers to.
func (f *family) function(reference uint64) *function {
	if f.byReference == nil {
		f.byReference, f.byTarget = map[uint64]place{}, map[wazerofields.Target]place{}
	}
	for ; f.indexed < len(f.members); f.indexed++ {
		f.members[f.indexed].index()
	}
	at, ok := f.byReference[reference]
	if !ok {
		if at, ok = f.byTarget[wazerofields.TargetOf(reference)]; !ok {
			panic("wasm: a funcref belongs to no instance of its family")
		}
	}
	return at.instance.function(at.index)
}

// index tells the family of the instance's functions. An import has but one funcref, so it needs no target.
func (in *instance) index() {
	if in.code == nil {
		return
	}
	for i := range uint32(len(in.module.Binary.Functions)) {
		reference := uint64(in.code.FunctionInstanceReference(i))
		in.family.byReference[reference] = place{in, i}
		if i >= in.importedFunctions {
			in.family.byTarget[wazerofields.TargetOf(reference)] = place{in, i}
		}
	}
}
