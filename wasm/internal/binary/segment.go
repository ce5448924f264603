package binary

// Segment is what a module writes to a table when it is instantiated.
type Segment struct {
	Table, Length uint32
	Offset        Constant
	// Externs are the elements, if they are externrefs.
	Externs []Constant
}

// Constant is a constant expression of type i32 or externref.
type Constant []byte

func (p *parser) constant() Constant {
	start := p.at
	p.expression()
	return p.data[start:p.at]
}

// Evaluate takes an expression that the engine found valid. Of an i32, only the low bits count.
func (c Constant) Evaluate(global func(index uint32) uint64) uint64 {
	const opAdd, opSubtract, opMultiply = 0x6a, 0x6b, 0x6c
	var stack []uint64
	for r := (reader{data: c}); ; {
		switch op, top := r.byte(), len(stack)-1; op {
		case OpI32Const:
			stack = append(stack, uint64(r.leb(32, true)))
		case OpGlobalGet:
			stack = append(stack, global(r.u32()))
		case OpRefNull:
			return 0
		case opAdd:
			stack = append(stack[:top-1], stack[top-1]+stack[top])
		case opSubtract:
			stack = append(stack[:top-1], stack[top-1]-stack[top])
		case opMultiply:
			stack = append(stack[:top-1], stack[top-1]*stack[top])
		default: // the end
			return stack[top]
		}
	}
}
