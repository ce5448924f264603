package regexp

import "unsafe"

type opcode uint8

// The instructions, with the fields that each uses. Those that read text go backwards if back is set.
const (
	opUnit          opcode = iota // the unit arg, forwards
	opLiteral                     // literals[arg:arg+min]
	opClass                       // one character of class, forwards
	opPeek                        // a character of class is next, or is not if negated
	opGreedy                      // from min to max characters of class, forwards
	opPossessive                  // opGreedy where giving characters back cannot help
	opLazy                        // opGreedy, but the fewest first
	opBackward                    // from min to max characters of class, backwards, the most first
	opSplit                       // the next instruction, or else target
	opSplitJump                   // target, or else the next instruction
	opSwitch                      // go to the first alternative that switches[arg] allows
	opJump                        // go to target
	opSave                        // put the position in register arg
	opClear                       // unset the registers from min up to max
	opLoopEnter                   // zero the count in register arg
	opLoop                        // the next instruction from min to max times, lazy or not, then target
	opLoopEnd                     // count an iteration of the opLoop at target
	opLook                        // a lookaround, negated or not, with registers arg and arg+1. What follows it is at target
	opLookEnd                     // the body of the opLook at target has matched
	opBackreference               // whichever of references[arg] is set, with foldCase or not
	opTextStart
	opTextEnd
	opLineStart
	opLineEnd
	opWordBoundary // negated or not, with foldCase or not
	opMemo         // fail if memoPoints[arg] has failed here before
	opMatch
)

type instruction struct {
	op                            opcode
	back, negated, lazy, foldCase bool
	// mayBeEmpty means that an opLoop keeps the start of its iteration in register arg+1.
	mayBeEmpty            bool
	arg, target, min, max int32
	class                 *class
	// first holds whatever can be next in the text when a match from this instruction succeeds.
	first unitSet
}

// program is a pattern in the form that the matcher runs. Its registers begin with the captures.
type program struct {
	code       []instruction
	literals   []uint16
	switches   []*[buckets]int32
	references [][]int
	memoPoints []memoPoint
	// noCaptures is all -1, as copying is quicker than filling.
	noCaptures []int

	captures, registers     int
	unicode, backreferences bool

	searchPlan
}

func (p *program) size() int64 {
	size := int(unsafe.Sizeof(*p)) + cap(p.code)*int(unsafe.Sizeof(instruction{})) +
		2*cap(p.literals) + 8*p.captures + 4*buckets*len(p.switches)
	if !p.anchored {
		size += int(unsafe.Sizeof(startFilter{}))
	}
	for i := range p.code {
		if class := p.code[i].class; class != nil {
			size += int(unsafe.Sizeof(*class)) + 8*len(class.high)
		}
	}
	return int64(size)
}
