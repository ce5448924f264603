package regexp

import "math/bits"

// filterAfter is how many attempts one search must fail for a startFilter to be worth building.
const filterAfter = 4

// startFilter rules out most positions by the units before, at and after them. Each way that a
// match can begin has a bit, which must be set in all three tables. Ways may share a bit.
type startFilter struct {
	// before has the start of the text in the place of endOfText.
	before, at, after [buckets]uint32
}

// assertion is what a way has asked of the unit before its start.
type assertion uint8

const (
	noAssertion assertion = iota
	atTextStart
	atLineStart
	atWordBoundary
)

// way is a path through a program that has read nothing yet.
type way struct {
	pc int32
	assertion
}

func newStartFilter(p *program) *startFilter {
	var f startFilter
	seen, bit := make([]uint8, len(p.code)), uint32(1)
	for ways := []way{{}}; len(ways) > 0; {
		w := ways[len(ways)-1]
		ways = ways[:len(ways)-1]
		if seen[w.pc]&(1<<w.assertion) != 0 {
			continue
		}
		seen[w.pc] |= 1 << w.assertion
		in, next := &p.code[w.pc], way{w.pc + 1, w.assertion}
		target := way{in.target, w.assertion}
		switch in.op {
		case opSplit, opSplitJump, opLoop:
			ways = append(ways, target)
		case opJump, opLoopEnd:
			next = target
		case opLook:
			if in.negated || in.back {
				next = target
			}
		case opTextStart:
			next.assertion = atTextStart
		case opLineStart:
			next.assertion = atLineStart
		case opWordBoundary:
			if !in.negated && w.assertion == noAssertion {
				next.assertion = atWordBoundary
			}
		case opUnit, opLiteral, opClass, opGreedy, opPossessive, opLazy, opBackward, opBackreference, opLookEnd, opMatch:
			at, after := p.firstTwo(w.pc)
			mark(&f.before, w.before(&at), bit)
			mark(&f.at, at.and(&p.code[0].first), bit)
			mark(&f.after, after, bit)
			bit = bits.RotateLeft32(bit, 1)
			if in.class == nil || in.op == opClass || in.min > 0 {
				continue
			}
		}
		ways = append(ways, next)
	}
	return &f
}

// firstTwo returns what can be at the position and after it, if the instruction at pc reads there.
func (p *program) firstTwo(pc int32) (at, after unitSet) {
	in := &p.code[pc]
	switch in.op {
	case opLiteral:
		after.add(bucket(p.literals[in.arg+1]))
		return in.first, after
	case opUnit:
		return in.first, p.code[pc+1].first
	case opClass, opGreedy, opPossessive, opLazy:
		if in.min <= 1 {
			after = p.code[pc+1].first
		}
		if in.max > 1 {
			after = after.or(&in.class.first)
		}
		if in.class.paired {
			after.addRange(firstTrail, lastTrail)
		}
		return in.class.first, after
	}
	return anything(), anything()
}

// before returns what can precede a unit of at.
func (a assertion) before(at *unitSet) (before unitSet) {
	switch a {
	case atLineStart:
		before = lineTerminators()
		fallthrough
	case atTextStart:
		before.add(endOfText)
		return before
	case atWordBoundary:
		if at.and(&unitSet{wordDigits, wordLetters}) == *at {
			return unitSet{^uint64(wordDigits), ^uint64(wordLetters), ^uint64(0), ^uint64(0)}
		}
	}
	return anything()
}

func mark(table *[buckets]uint32, set unitSet, bit uint32) {
	for b := range set.all {
		table[b] |= bit
	}
}

// filteredCandidate is candidate with a startFilter.
func filteredCandidate[U unit](f *startFilter, text []U, pos, last int) int {
	at := bucketAt(text, pos)
	ways := f.before[bucketAt(text, pos-1)]
	for ; pos <= last; pos++ {
		after := bucketAt(text, pos+1)
		if ways&f.at[at]&f.after[after] != 0 {
			break
		}
		ways, at = f.before[at], after
	}
	return pos
}
