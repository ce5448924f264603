// Package binary reads and writes WebAssembly's binary format. It checks a module's form, and leaves its types to the engine.
package binary

import (
	"fmt"
	"slices"
)

// Module is what a module says of itself. It shares the bytes that were parsed, and must not be changed.
type Module struct {
	Types   []FunctionType
	Imports []Import
	Exports []Export
	Customs []Custom
	// Segments are the active element segments.
	Segments []Segment
	// Start is the index of the start function, or nil.
	Start *uint32

	// The index spaces, in each of which the imports come first. Functions and Tags hold indexes of Types.
	Functions []uint32
	Tables    []TableType
	Memories  []MemoryType
	Globals   []GlobalType
	Tags      []uint32

	sections []section
	bodies   []body
}

// Kind is the sort of thing that is imported or exported.
type Kind byte

// The kinds, by their codes.
const (
	Function Kind = iota
	Table
	Memory
	Global
	Tag
)

// String returns the name that scripts see.
func (k Kind) String() string { return [...]string{"function", "table", "memory", "global", "tag"}[k] }

// Extern is an entry of an index space, with the one type that its Kind calls for.
type Extern struct {
	Kind  Kind
	Index uint32

	Function FunctionType // also of a tag
	Table    TableType
	Memory   MemoryType
	Global   GlobalType
}

// Import is something that a module needs.
type Import struct {
	Module, Name string
	Extern

	description []byte
}

// Export is something that a module offers.
type Export struct {
	Name string
	Extern
}

// Custom is a custom section.
type Custom struct {
	Name string
	Data []byte
}

// FunctionType is a signature.
type FunctionType struct{ Params, Results []ValueType }

// Equal reports whether both are spelled the same.
func (t FunctionType) Equal(other FunctionType) bool {
	return slices.Equal(t.Params, other.Params) && slices.Equal(t.Results, other.Results)
}

// Limits is a size, in pages or elements.
type Limits struct {
	Min, Max uint32
	HasMax   bool
}

// TableType describes a table.
type TableType struct {
	Element ValueType
	Limits
}

// MemoryType describes a memory.
type MemoryType struct {
	Limits
	Shared bool
}

// GlobalType describes a global.
type GlobalType struct {
	Type    ValueType
	Mutable bool
}

// ValueType is a type's code. A typed reference has its heap type above that, as a signed number.
type ValueType int32

// The types that take one byte.
const (
	I32       ValueType = 0x7f
	I64       ValueType = 0x7e
	F32       ValueType = 0x7d
	F64       ValueType = 0x7c
	V128      ValueType = 0x7b
	FuncRef   ValueType = 0x70
	ExternRef ValueType = 0x6f
	ExnRef    ValueType = 0x69

	nullablePrefix    ValueType = 0x63
	nonNullablePrefix ValueType = 0x64
)

// IsReference reports whether t is neither a number nor a vector.
func (t ValueType) IsReference() bool { return t&0xff < V128 }

// IsTyped reports whether t is a reference that excludes null or names a signature.
func (t ValueType) IsTyped() bool { return t&0xff == nullablePrefix || t&0xff == nonNullablePrefix }

// String returns the name in the text format.
func (t ValueType) String() string {
	if !t.IsTyped() {
		return map[ValueType]string{
			I32: "i32", I64: "i64", F32: "f32", F64: "f64", V128: "v128",
			FuncRef: "funcref", ExternRef: "externref", ExnRef: "exnref",
		}[t]
	}
	heap := fmt.Sprint(int32(t >> 8))
	if t < 0 {
		name := (t >> 8 & 0x7f).String()
		heap = name[:len(name)-len("ref")]
	}
	if t&0xff == nullablePrefix {
		return "(ref null " + heap + ")"
	}
	return "(ref " + heap + ")"
}

const header = "\x00asm\x01\x00\x00\x00"

type section struct {
	id      byte
	content []byte
}

const (
	customSection byte = iota
	typeSection
	importSection
	functionSection
	tableSection
	memorySection
	globalSection
	exportSection
	startSection
	elementSection
	codeSection
	dataSection
	dataCountSection
	tagSection
)

// rank returns a section's place in a module, or -1.
func rank(id byte) int {
	return slices.Index([]byte{
		typeSection, importSection, functionSection, tableSection, memorySection, tagSection, globalSection,
		exportSection, startSection, elementSection, dataCountSection, codeSection, dataSection,
	}, id)
}
