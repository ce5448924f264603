package binary

const (
	functionForm = 0x60
	groupForm    = 0x4e
	hasMaxFlag   = 1
	sharedFlag   = 2
)

func (p *parser) typeGroup() {
	if p.peek() != groupForm {
		p.functionType()
		return
	}
	p.at++
	p.each("recursive group size", maxEntries, p.functionType)
}

func (p *parser) functionType() {
	switch form := p.byte(); form {
	case functionForm:
		var t FunctionType
		p.each("param count", maxValues, func() { t.Params = append(t.Params, p.valueType()) })
		p.each("return count", maxValues, func() { t.Results = append(t.Results, p.valueType()) })
		p.Types = append(p.Types, t)
	case 0x4f, 0x50, 0x5e, 0x5f: // sub final, sub, array, struct
		p.lacks(GarbageCollection)
	default:
		p.fail(p.at-1, "unknown type form: %d", form)
	}
}

func (p *parser) valueType() ValueType {
	switch t := ValueType(p.byte()); t {
	case I32, I64, F32, F64, V128:
		return t
	case nullablePrefix, nonNullablePrefix:
		heap := p.heapType()
		if heap < 0 && t == nullablePrefix {
			return heap & 0x7f
		}
		return heap<<8 | t
	default:
		p.checkAbstract(t)
		return t
	}
}

func (p *parser) heapType() ValueType {
	heap := p.leb(33, true)
	if heap < -0x40 || heap >= maxEntries {
		p.fail(p.at-1, "invalid heap type %d", heap)
	} else if heap < 0 {
		p.checkAbstract(ValueType(heap & 0x7f))
	}
	return ValueType(heap)
}

func (p *parser) checkAbstract(t ValueType) {
	switch {
	case t == FuncRef, t == ExternRef, t == ExnRef:
	case t >= 0x6a && t <= 0x74: // from arrayref to nullexnref
		p.lacks(GarbageCollection)
	default:
		p.fail(p.at-1, "invalid value type %#x", int32(t))
	}
}

func (p *parser) referenceType() ValueType {
	t := p.valueType()
	if !t.IsReference() {
		p.fail(p.at-1, "only reference types can be used as table types")
	}
	return t
}

func (p *parser) limits(kind Kind) (limits Limits, shared bool) {
	flags := p.byte()
	switch {
	case flags > 0xf, kind == Table && flags&^4 > hasMaxFlag:
		p.fail(p.at-1, "invalid %s limits flags", kind)
	case flags&4 != 0:
		p.lacks(Memory64)
	case flags&8 != 0:
		p.lacks(CustomPageSizes)
	}
	if limits.Min, limits.HasMax = p.u32(), flags&hasMaxFlag != 0; limits.HasMax {
		limits.Max = p.u32()
	}
	return limits, flags&sharedFlag != 0
}

func (p *parser) function() { p.Functions = append(p.Functions, p.index("type", len(p.Types))) }

func (p *parser) table() {
	t := TableType{Element: p.referenceType()}
	start := p.at + 1 // after the flags
	if t.Limits, _ = p.limits(Table); t.Min > maxElements {
		p.fail(start, "initial table size (%d elements) is larger than implementation limit (%d elements)", t.Min, maxElements)
	}
	p.Tables = append(p.Tables, t)
}

func (p *parser) memory() {
	limits, shared := p.limits(Memory)
	if p.Memories = append(p.Memories, MemoryType{limits, shared}); len(p.Memories) > 1 {
		p.lacks(MultiMemory)
	}
}

func (p *parser) global() {
	t, mutability := p.valueType(), p.byte()
	if mutability > 1 {
		p.fail(p.at-1, "invalid global flags %#x", mutability)
	}
	p.Globals = append(p.Globals, GlobalType{t, mutability == 1})
}

func (p *parser) tag() {
	if attribute := p.byte(); attribute != 0 {
		p.fail(p.at-1, "exception attribute %d not supported", attribute)
	}
	p.Tags = append(p.Tags, p.index("type", len(p.Types)))
}
