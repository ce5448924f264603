package binary

import (
	"encoding/binary"
	"slices"
)

// checkpointPeriod is a power of two.
const checkpointPeriod = 1 << 12

// body is a function's entry in the code section.
type body struct {
	locals, code []byte
	calls        bool
}

// withCheckpoints returns the code and global sections with a counter added, which each function that calls another steps.
// Once in a period it enters an empty loop.
func (m *Module) withCheckpoints() (code, globals vector) {
	const opLoop, opIf, opEqz, opAdd, opAnd, noResult = 0x03, 0x04, 0x45, 0x6a, 0x71, 0x40
	counter := AppendU32(nil, uint32(len(m.Globals)))
	checkpoint := slices.Concat(
		[]byte{OpGlobalGet}, counter, []byte{OpI32Const, 1, opAdd, OpGlobalSet}, counter,
		[]byte{OpGlobalGet}, counter, AppendSigned([]byte{OpI32Const}, checkpointPeriod-1),
		[]byte{opAnd, opEqz, opIf, noResult, opLoop, noResult, OpEnd, OpEnd})
	for _, b := range m.bodies {
		var prelude []byte
		if b.calls {
			prelude = checkpoint
		}
		code.add(appendSized(nil, slices.Concat(b.locals, prelude, b.code)))
	}
	for _, s := range m.sections {
		if s.id == globalSection {
			length, size := binary.Uvarint(s.content)
			globals = vector{uint32(length), slices.Clone(s.content[size:])}
		}
	}
	globals.add([]byte{byte(I32), 1, OpI32Const, 0, OpEnd})
	return code, globals
}
