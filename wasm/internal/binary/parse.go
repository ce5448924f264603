package binary

import "math"

// The limits of the JavaScript interface.
const (
	maxModuleSize = 1 << 30
	maxEntries    = 1_000_000
	maxSegments   = 100_000
	maxTables     = 100_000
	maxElements   = 10_000_000
	maxValues     = 1000
	maxLocals     = 50_000
	maxBodySize   = 7_654_321
)

// A few bytes declare thousands of locals, and the engine allocates for each.
// So a module may have this many, and one more for each of its bytes.
const spareLocals = 20 * maxLocals

type parser struct {
	reader
	Module
	importedFunctions int
	sawCall           bool
	localsLeft        int64
}

// Parse reads a module, and takes over source. Its error is an *Error.
// It follows every length to its end, so a module that it accepts asks no reader for more memory than its size warrants.
func Parse(source []byte) (*Module, error) {
	p := &parser{reader: reader{data: source}, localsLeft: spareLocals + int64(len(source))}
	if len(source) > maxModuleSize {
		p.fail(0, "buffer source exceeds maximum size of %d (is %d)", maxModuleSize, len(source))
	}
	p.expect("magic word", header[:4])
	p.expect("version", header[4:])
	for last := -1; p.more(); {
		id, size := p.byte(), p.u32()
		start := p.at
		if id != customSection {
			if rank(id) < 0 {
				p.fail(start, "unknown section code #0x%02x", id)
			} else if rank(id) <= last {
				p.fail(start, "unexpected section (code %d)", id)
			}
			last = rank(id)
		}
		p.within("section", size, func() { p.section(id) })
		if id != customSection {
			p.sections = append(p.sections, section{id, source[start:p.at]})
		}
	}
	if declared := len(p.Functions) - p.importedFunctions; declared != len(p.bodies) {
		p.fail(p.at, "function body count %d mismatch (%d expected)", len(p.bodies), declared)
	}
	if p.err != nil {
		return nil, p.err
	}
	return &p.Module, nil
}

func (p *parser) expect(what, want string) {
	if found := p.bytes(uint32(len(want))); p.err == nil && string(found) != want {
		p.fail(p.at-len(want), "expected %s % x, found % x", what, want, found)
	}
}

func (p *parser) section(id byte) {
	switch id {
	case customSection:
		name := p.name()
		p.Customs = append(p.Customs, Custom{name, p.bytes(uint32(len(p.data) - p.at))})
	case typeSection:
		p.each("types count", maxEntries, p.typeGroup)
	case importSection:
		p.each("imports count", maxEntries, p.importEntry)
		p.importedFunctions = len(p.Functions)
	case functionSection:
		p.each("functions count", maxEntries, p.function)
	case tableSection:
		p.each("table count", maxTables, p.tableDefinition)
	case memorySection:
		p.each("memory count", maxTables, p.memory)
	case tagSection:
		p.each("tag count", maxEntries, p.tag)
	case globalSection:
		p.each("globals count", maxEntries, func() { p.global(); p.expression() })
	case exportSection:
		p.each("exports count", maxEntries, p.exportEntry)
	case startSection:
		p.Start = new(p.index("function", len(p.Functions)))
	case elementSection:
		p.each("segment count", maxElements, p.elementSegment)
	case dataCountSection:
		p.index("data segment", maxSegments+1)
	case codeSection:
		p.each("functions count", maxEntries, p.body)
	case dataSection:
		p.each("data segments count", maxSegments, p.dataSegment)
	}
}

func (p *parser) kind() Kind {
	kind := Kind(p.byte())
	if kind > Tag {
		p.fail(p.at-1, "invalid import or export kind 0x%02x", byte(kind))
		return Function
	}
	return kind
}

func (p *parser) importEntry() {
	module, name := p.name(), p.name()
	start := p.at
	kind := p.kind()
	[...]func(){p.function, p.table, p.memory, p.global, p.tag}[kind]()
	if p.err == nil {
		p.Imports = append(p.Imports, Import{module, name, p.Extern(kind, uint32(p.Count(kind)-1)), p.data[start:p.at]})
	}
}

func (p *parser) exportEntry() {
	name, kind := p.name(), p.kind()
	if index := p.index(kind.String(), p.Count(kind)); p.err == nil {
		p.Exports = append(p.Exports, Export{name, p.Extern(kind, index)})
	}
}

// Count returns the size of an index space.
func (m *Module) Count(kind Kind) int {
	return [...]int{len(m.Functions), len(m.Tables), len(m.Memories), len(m.Globals), len(m.Tags)}[kind]
}

// Extern describes an entry of an index space.
func (m *Module) Extern(kind Kind, index uint32) Extern {
	e := Extern{Kind: kind, Index: index}
	switch kind {
	case Function:
		e.Function = m.Types[m.Functions[index]]
	case Table:
		e.Table = m.Tables[index]
	case Memory:
		e.Memory = m.Memories[index]
	case Global:
		e.Global = m.Globals[index]
	case Tag:
		e.Function = m.Types[m.Tags[index]]
	}
	return e
}

func (p *parser) tableDefinition() {
	const withInitializer = 0x40
	if p.peek() != withInitializer {
		p.table()
		return
	}
	p.expect("table prefix", "\x40\x00")
	p.table()
	p.expression()
}

func (p *parser) elementSegment() {
	const inactive, explicit, expressions = 1, 2, 4
	flags := p.index("segment flag", 8)
	var segment Segment
	if flags&inactive == 0 {
		if flags&explicit != 0 {
			segment.Table = p.index("table", len(p.Tables))
		}
		segment.Offset = p.constant()
	}
	element := func() { p.index("function", len(p.Functions)) }
	if flags&expressions != 0 {
		element = p.expression
	}
	if flags&(inactive|explicit) != 0 {
		if flags&expressions == 0 {
			p.expect("element kind", "\x00")
		} else if p.referenceType() == ExternRef {
			element = func() { segment.Externs = append(segment.Externs, p.constant()) }
		}
	}
	if segment.Length = p.each("number of elements", maxElements, element); flags&inactive == 0 {
		p.Segments = append(p.Segments, segment)
	}
}

func (p *parser) dataSegment() {
	const passive, explicit = 1, 2
	flags := p.index("segment flag", 3)
	if flags == explicit {
		p.index("memory", len(p.Memories))
	}
	if flags != passive {
		p.expression()
	}
	p.bytes(p.u32())
}

func (p *parser) body() {
	size := p.u32()
	if size > maxBodySize {
		p.fail(p.at, "size %d > maximum function size (%d)", size, maxBodySize)
	}
	p.within("function body", size, func() {
		start, locals := p.at, int64(0)
		p.each("local decls count", math.MaxUint32, func() {
			locals += int64(p.u32())
			p.valueType()
		})
		if p.localsLeft -= locals; locals > maxLocals || p.localsLeft < 0 {
			p.fail(p.at, "local count too large")
		}
		code := p.at
		p.sawCall = false
		p.expression()
		p.bodies = append(p.bodies, body{p.data[start:code], p.data[code:], p.sawCall})
	})
}
