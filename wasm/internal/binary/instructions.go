package binary

import "math"

// expression steps over instructions up to the end that closes them, and names the proposals among them.
func (p *parser) expression() {
	for depth := 1; depth > 0 && p.err == nil; {
		switch op := p.byte(); op {
		case 0x02, 0x03, 0x04: // block, loop, if
			p.blockType()
			depth++
		case 0x1f: // try_table
			p.blockType()
			p.each("catch count", math.MaxUint32, p.catchClause)
			depth++
		case OpEnd:
			depth--
		default:
			p.immediates(op)
		}
	}
}

func (p *parser) immediates(op byte) {
	switch op {
	case 0x00, 0x01, 0x05, 0x0a, 0x0f, 0x1a, 0x1b, 0xd1, 0xd4: // unreachable, nop, else, throw_ref, return, drop, select, null tests
	case 0x08, 0x0c, 0x0d, 0xd2, 0xd5, 0xd6, // throw, branches, ref.func
		0x20, 0x21, 0x22, 0x25, 0x26, 0x3f, 0x40: // locals, table.get and set, memory.size and grow
		p.u32()
	case OpGlobalGet, OpGlobalSet: // checked here, so that none can name the checkpoints' counter
		p.index("global", len(p.Globals))
	case OpCall, 0x12, 0x14, 0x15: // and return_call, call_ref, return_call_ref
		p.sawCall = true
		p.u32()
	case OpCallIndirect, 0x13: // and return_call_indirect
		p.sawCall = true
		p.u32()
		p.u32()
	case 0x0e: // br_table
		p.each("br_table count", math.MaxUint32, func() { p.u32() })
		p.u32()
	case 0x1c: // typed select
		p.each("select types", 1, func() { p.valueType() })
	case OpI32Const:
		p.leb(32, true)
	case OpI64Const:
		p.leb(64, true)
	case OpF32Const:
		p.bytes(4)
	case OpF64Const:
		p.bytes(8)
	case OpRefNull:
		p.heapType()
	case 0x06, 0x07, 0x09, 0x18, 0x19: // try, catch, rethrow, delegate, catch_all
		p.lacks(LegacyExceptions)
	case 0xd3, 0xfb: // ref.eq, and the prefix
		p.lacks(GarbageCollection)
	case 0xfc:
		p.bulkInstruction()
	case 0xfd:
		p.vectorInstruction()
	case 0xfe:
		p.atomicInstruction()
	default:
		if op >= 0x28 && op <= 0x3e { // loads and stores
			p.memoryArgument()
		} else if op < 0x45 || op > 0xc4 { // not arithmetic
			p.fail(p.at-1, "invalid opcode %#x", op)
		}
	}
}

func (p *parser) blockType() {
	const empty = 0x40
	switch first := p.peek(); {
	case first == empty:
		p.at++
	case first&0xc0 == 0x40: // a negative number
		p.valueType()
	default:
		if index := p.leb(33, true); index < 0 || index >= int64(len(p.Types)) {
			p.fail(p.at-1, "invalid block type %d", index)
		}
	}
}

func (p *parser) catchClause() {
	const catchAll = 2
	if p.byte() < catchAll {
		p.index("tag", len(p.Tags))
	}
	p.u32()
}

func (p *parser) memoryArgument() {
	const namesMemory = 0x40
	if alignment := p.u32(); alignment >= namesMemory && alignment < 2*namesMemory {
		p.lacks(MultiMemory)
	} else if alignment > 4 {
		p.fail(p.at-1, "invalid alignment %d", alignment)
	}
	p.u32()
}

func (p *parser) bulkInstruction() {
	switch op := p.u32(); {
	case op <= 7: // saturating conversions
	case op == 8, op == 10, op == 12, op == 14: // init and copy
		p.u32()
		p.u32()
	case op <= 17:
		p.u32()
	case op >= 19 && op <= 22:
		p.lacks(WideArithmetic)
	default:
		p.fail(p.at-1, "invalid numeric opcode %#x", op)
	}
}

func (p *parser) vectorInstruction() {
	switch op := p.u32(); {
	case op <= 11, op == 92, op == 93: // loads and stores
		p.memoryArgument()
	case op == 12, op == 13: // const, shuffle
		p.bytes(16)
	case op >= 21 && op <= 34: // lanes
		p.byte()
	case op >= 84 && op <= 91: // loads and stores of a lane
		p.memoryArgument()
		p.byte()
	case op >= 0x100 && op <= 0x113:
		p.lacks(RelaxedSIMD)
	case op > 0x113:
		p.fail(p.at-1, "invalid simd opcode %#x", op)
	}
}

func (p *parser) atomicInstruction() {
	const fence = 3
	if p.u32() == fence {
		p.byte()
	} else {
		p.memoryArgument()
	}
}
