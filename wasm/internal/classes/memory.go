package classes

import (
	"slices"
	"weak"

	"github.com/dop251/goja"
	"github.com/tetratelabs/wazero/experimental"

	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/wasm/internal/binary"
)

const (
	pageSize = 1 << 16
	maxPages = 1 << 16
)

// A memory is what a WebAssembly.Memory holds.
type memory struct {
	export
	binary.Limits
	linear *linear

	buffer goja.ArrayBuffer
	object goja.Value // buffer as scripts see it, or nil until one asks
}

// linear is a memory as wazero sees it. The bytes are on Go's heap, so a view of them is never one of freed memory.
type linear struct {
	bytes   []byte
	most    uint64
	ledger  *ledger
	holding *holding
	memory  weak.Pointer[memory]
}

var memoryClass = definition[*memory]{
	name: "Memory",
	create: func(s *store, caller string, call goja.FunctionCall) *memory {
		descriptor := s.toDescriptor(caller, "memory", call.Argument(0))
		t := binary.MemoryType{Limits: s.toLimits(caller, descriptor, maxPages, maxPages), Shared: ecma.Get(descriptor, "shared").ToBoolean()}
		if t.Shared {
			panic(s.TypeError("%s: %s", caller, noSharedMemory))
		}
		var builder binary.Builder
		builder.Export("memory", binary.Memory, builder.Memory(t))
		in := s.generate(caller, &builder)
		in.memory.export = export{in, "memory", true}
		return in.memory
	},
	members: func(c *class[*memory]) {
		c.method("grow", 1, (*memory).grow)
		c.accessor("buffer", "WebAssembly.Memory.buffer", (*memory).arrayBuffer, nil)
	},
}

const noSharedMemory = "Shared memory, of the threads proposal, is not supported"

// defineMemory returns the allocator of the instance's own memory.
func (in *instance) defineMemory(caller string, t binary.MemoryType) experimental.MemoryAllocator {
	s, size := in.store, int64(t.Min)*pageSize
	if t.Shared {
		panic(linkError.new(s.Realm, "%s: %s", caller, noSharedMemory))
	}
	limit := ecma.State[Settings](s.Realm).MemoryLimit
	if !s.ledger.reserve(in.holding, size) {
		panic(s.RangeError("%s: Out of memory: %d more bytes would pass the MemoryLimit of %d", caller, size, limit))
	}
	in.memory = &memory{Limits: t.Limits}
	l := &linear{bytes: make([]byte, size), ledger: s.ledger, holding: in.holding, memory: weak.Make(in.memory)}
	in.memory.linear = l
	return experimental.MemoryAllocatorFunc(func(_, most uint64) experimental.LinearMemory {
		l.most = min(most, uint64(limit))
		return l
	})
}

// Reallocate returns nil past the limit.
func (l *linear) Reallocate(size uint64) []byte {
	more := int64(size) - int64(len(l.bytes))
	if more == 0 {
		return l.bytes
	}
	if !l.ledger.reserve(l.holding, more) {
		return nil
	}
	l.memory.Value().detach()
	if size > uint64(cap(l.bytes)) {
		// Spare room keeps growth by single pages from copying each time.
		l.bytes = append(make([]byte, 0, min(size+size/2, l.most)), l.bytes...)
	}
	l.bytes = l.bytes[:size]
	return l.bytes
}

// Free leaves the bytes to the collector.
func (*linear) Free() {}

func (m *memory) pages() uint32 { return uint32(len(m.linear.bytes) / pageSize) }

func (m *memory) arrayBuffer() goja.Value {
	if m.object == nil || m.buffer.Detached() {
		s := m.instance.store
		s.mustBeOpen()
		m.buffer = s.VM.NewArrayBuffer(slices.Clip(m.linear.bytes))
		m.object = s.VM.ToValue(m.buffer)
		s.forbidTransfer(m.object.(*goja.Object))
	}
	return m.object
}

// forbidTransfer leaves the detaching of a new buffer to its memory.
func (s *store) forbidTransfer(buffer *goja.Object) {
	if s.buffers == nil {
		s.buffers = ecma.NewSlot[bool](s.Realm)
		for _, name := range [...]string{"transfer", "transferToFixedLength"} {
			var stock ecma.Call
			stock = s.Replace(buffer.Prototype(), name, 0, func(call goja.FunctionCall) goja.Value {
				if _, ok := s.buffers.Get(call.This); ok {
					panic(s.TypeError("ArrayBuffer is not detachable and could not be cloned."))
				}
				return stock(call)
			})
		}
	}
	s.buffers.Set(buffer, true)
}

func (m *memory) detach() {
	if m.object != nil {
		m.buffer.Detach()
		m.object = nil
	}
}

func (m *memory) grow(call goja.FunctionCall) goja.Value {
	s := m.instance.store
	delta := s.toSize(call.Argument(0), "WebAssembly.Memory.grow(): Argument 0")
	s.mustBeOpen()
	if m.HasMax && delta > m.Max-m.pages() {
		panic(s.RangeError("WebAssembly.Memory.grow(): Maximum memory size exceeded"))
	}
	before, ok := m.instance.running.Memory().Grow(delta)
	if !ok {
		panic(s.RangeError("WebAssembly.Memory.grow(): Unable to grow instance memory"))
	}
	m.detach() // even if it grew by nothing
	return s.Int(int(before))
}
