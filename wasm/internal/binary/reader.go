package binary

import (
	"fmt"
	"unicode/utf8"
)

// Error is a fault in a module, or a use of a proposal that the engine lacks.
type Error struct {
	Message string
	Offset  int
	// Proposal is "" for a fault.
	Proposal Proposal
}

func (e *Error) Error() string { return fmt.Sprintf("%s @+%d", e.Message, e.Offset) }

// Proposal names an extension of WebAssembly.
type Proposal string

// What wazero lacks.
const (
	GarbageCollection Proposal = "garbage collection (GC)"
	LegacyExceptions  Proposal = "legacy exception handling"
	Memory64          Proposal = "memory64"
	MultiMemory       Proposal = "multi-memory"
	RelaxedSIMD       Proposal = "relaxed SIMD"
	WideArithmetic    Proposal = "wide arithmetic"
	CustomPageSizes   Proposal = "custom page sizes"
)

// reader reads data from at. After its first error it is at the end, and gives zeros.
type reader struct {
	data []byte
	at   int
	err  *Error
}

func (r *reader) more() bool { return r.err == nil && r.at < len(r.data) }

func (r *reader) fail(offset int, format string, args ...any) {
	if r.err == nil {
		r.err = &Error{Message: fmt.Sprintf(format, args...), Offset: offset}
	}
}

func (r *reader) lacks(proposal Proposal) {
	if r.err == nil {
		r.fail(r.at-1, "the module uses the %s proposal, which is not supported", proposal)
		r.err.Proposal = proposal
	}
}

func (r *reader) peek() byte {
	if !r.more() {
		return 0
	}
	return r.data[r.at]
}

func (r *reader) byte() byte {
	if !r.more() {
		r.fail(r.at, "expected 1 byte, fell off end")
		return 0
	}
	r.at++
	return r.data[r.at-1]
}

func (r *reader) bytes(n uint32) []byte {
	if r.err != nil || int64(n) > int64(len(r.data)-r.at) {
		r.fail(r.at, "expected %d bytes, fell off end", n)
		return nil
	}
	r.at += int(n)
	return r.data[r.at-int(n) : r.at : r.at]
}

// leb reads a number of at most the given bits.
func (r *reader) leb(bits int, signed bool) int64 {
	var value int64
	for shift := 0; shift < bits; shift += 7 {
		b := r.byte()
		group := int64(b & 0x7f)
		if b >= 0x80 {
			value |= group << shift
			continue
		}
		spare := bits - shift
		if signed {
			group, spare = int64(int8(b<<1)>>1), spare-1
		}
		if rest := group >> spare; rest != 0 && rest != -1 {
			r.fail(r.at-1, "extra bits in varint")
			return 0
		}
		return value | group<<shift
	}
	r.fail(r.at-1, "length overflow while decoding a number")
	return 0
}

func (r *reader) u32() uint32 { return uint32(r.leb(32, false)) }

// each reads a vector. An element takes a byte at least, so no length can ask for more than the module holds.
func (r *reader) each(what string, limit uint32, element func()) uint32 {
	start := r.at
	n := r.u32()
	if n > limit {
		r.fail(start, "%s of %d exceeds internal limit of %d", what, n, limit)
	}
	for i := uint32(0); i < n && r.err == nil; i++ {
		element()
	}
	return n
}

// within has read consume exactly the next size bytes.
func (r *reader) within(what string, size uint32, read func()) {
	start, whole := r.at, r.data
	if r.bytes(size); r.err != nil {
		return
	}
	r.data, r.at = whole[:r.at], start
	if read(); r.more() {
		r.fail(r.at, "%s was shorter than expected size (%d bytes expected, %d decoded)", what, size, r.at-start)
	}
	r.data = whole
}

func (r *reader) name() string {
	text := r.bytes(r.u32())
	if !utf8.Valid(text) {
		r.fail(r.at-len(text), "no valid UTF-8 string")
	}
	return string(text)
}

// index reads an index into a space of the given size.
func (r *reader) index(what string, size int) uint32 {
	start := r.at
	i := r.u32()
	if int64(i) >= int64(size) {
		r.fail(start, "%s index %d out of bounds (%d entries)", what, i, size)
	}
	return i
}
