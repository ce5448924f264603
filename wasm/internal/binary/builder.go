package binary

import "encoding/binary"

// The instructions that generated modules use. Those from OpTableGrow on follow OpBulk.
const (
	OpUnreachable  = 0x00
	OpEnd          = 0x0b
	OpCall         = 0x10
	OpCallIndirect = 0x11
	OpDrop         = 0x1a
	OpLocalGet     = 0x20
	OpGlobalGet    = 0x23
	OpGlobalSet    = 0x24
	OpTableGet     = 0x25
	OpTableSet     = 0x26
	OpMemorySize   = 0x3f
	OpMemoryGrow   = 0x40
	OpI32Const     = 0x41
	OpI64Const     = 0x42
	OpF32Const     = 0x43
	OpF64Const     = 0x44
	OpRefNull      = 0xd0
	OpRefIsNull    = 0xd1
	OpRefFunc      = 0xd2
	OpBulk         = 0xfc
	OpTableGrow    = 15
	OpTableSize    = 16
	OpTableFill    = 17
)

// Builder writes a small module. Its zero value is an empty one. Methods return the index of what they add,
// so the imports of a kind must be added before its definitions.
type Builder struct {
	vectors [tagSection + 1]vector
	counts  [Tag + 1]uint32
}

type vector struct {
	length  uint32
	entries []byte
}

func (v *vector) add(entry []byte) uint32 {
	v.entries = append(v.entries, entry...)
	v.length++
	return v.length - 1
}

func (v *vector) bytes() []byte { return append(AppendU32(nil, v.length), v.entries...) }

// Type adds a signature.
func (b *Builder) Type(t FunctionType) uint32 {
	entry := []byte{functionForm}
	for _, types := range [][]ValueType{t.Params, t.Results} {
		entry = AppendU32(entry, uint32(len(types)))
		for _, t := range types {
			entry = appendType(entry, t)
		}
	}
	return b.vectors[typeSection].add(entry)
}

// Import adds an import of the kind and type of e, whose Index is ignored.
func (b *Builder) Import(module, name string, e Extern) uint32 {
	entry := append(appendSized(appendSized(nil, module), name), byte(e.Kind))
	return b.add(importSection, e.Kind, b.describe(entry, e))
}

// Table defines a table.
func (b *Builder) Table(t TableType) uint32 {
	return b.add(tableSection, Table, b.describe(nil, Extern{Kind: Table, Table: t}))
}

// Memory defines a memory.
func (b *Builder) Memory(t MemoryType) uint32 {
	return b.add(memorySection, Memory, b.describe(nil, Extern{Kind: Memory, Memory: t}))
}

// Global defines a global that starts as zero or null.
func (b *Builder) Global(t GlobalType) uint32 {
	entry := b.describe(nil, Extern{Kind: Global, Global: t})
	return b.add(globalSection, Global, append(appendZero(entry, t.Type), OpEnd))
}

// Tag defines a tag.
func (b *Builder) Tag(t FunctionType) uint32 {
	return b.add(tagSection, Tag, b.describe(nil, Extern{Kind: Tag, Function: t}))
}

// Function defines a function with no locals. The body's last OpEnd is added.
func (b *Builder) Function(t FunctionType, body ...byte) uint32 {
	b.vectors[codeSection].add(appendSized(nil, append(append([]byte{0}, body...), OpEnd)))
	return b.add(functionSection, Function, AppendU32(nil, b.Type(t)))
}

// Export adds an export. An exported function may be named by OpRefFunc.
func (b *Builder) Export(name string, kind Kind, index uint32) {
	b.vectors[exportSection].add(appendExport(nil, name, kind, index))
}

// Bytes returns the module.
func (b *Builder) Bytes() []byte {
	var sections []section
	for id, v := range b.vectors {
		if v.length > 0 {
			sections = append(sections, section{byte(id), v.bytes()})
		}
	}
	return encode(sections)
}

func (b *Builder) add(id byte, kind Kind, entry []byte) uint32 {
	b.vectors[id].add(entry)
	b.counts[kind]++
	return b.counts[kind] - 1
}

func (b *Builder) describe(out []byte, e Extern) []byte {
	switch e.Kind {
	case Table:
		return appendLimits(appendType(out, e.Table.Element), e.Table.Limits, false)
	case Memory:
		return appendLimits(out, e.Memory.Limits, e.Memory.Shared)
	case Global:
		return append(appendType(out, e.Global.Type), flag(e.Global.Mutable, 1))
	case Tag:
		return AppendU32(append(out, 0), b.Type(e.Function))
	default:
		return AppendU32(out, b.Type(e.Function))
	}
}

// AppendU32 appends an index or a length.
func AppendU32(out []byte, n uint32) []byte { return binary.AppendUvarint(out, uint64(n)) }

// AppendSigned appends the operand of OpI32Const or OpI64Const.
func AppendSigned(out []byte, n int64) []byte {
	for ; n < -0x40 || n >= 0x40; n >>= 7 {
		out = append(out, byte(n)|0x80)
	}
	return append(out, byte(n)&0x7f)
}

func appendSized[T string | []byte](out []byte, content T) []byte {
	return append(AppendU32(out, uint32(len(content))), content...)
}

func appendExport(out []byte, name string, kind Kind, index uint32) []byte {
	return AppendU32(append(appendSized(out, name), byte(kind)), index)
}

func appendType(out []byte, t ValueType) []byte {
	if out = append(out, byte(t)); t.IsTyped() {
		return AppendSigned(out, int64(t>>8))
	}
	return out
}

func appendLimits(out []byte, limits Limits, shared bool) []byte {
	out = AppendU32(append(out, flag(limits.HasMax, hasMaxFlag)|flag(shared, sharedFlag)), limits.Min)
	if limits.HasMax {
		return AppendU32(out, limits.Max)
	}
	return out
}

func appendZero(out []byte, t ValueType) []byte {
	switch t {
	case I32:
		return append(out, OpI32Const, 0)
	case I64:
		return append(out, OpI64Const, 0)
	case F32:
		return append(append(out, OpF32Const), make([]byte, 4)...)
	case F64:
		return append(append(out, OpF64Const), make([]byte, 8)...)
	case V128:
		return append(append(out, 0xfd, 12), make([]byte, 16)...)
	default:
		return append(out, OpRefNull, byte(t))
	}
}

func flag(set bool, bit byte) byte {
	if set {
		return bit
	}
	return 0
}
