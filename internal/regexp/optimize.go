package regexp

const maxPasses = 8

// optimize works out what each instruction can begin with, so that the matcher never records a
// choice that is bound to fail.
func (p *program) optimize() {
	loops := false
	for pc := len(p.code) - 1; pc >= 0; pc-- {
		in := &p.code[pc]
		switch in.op {
		case opJump, opSplit, opSplitJump, opLoopEnd:
			loops = loops || int(in.target) <= pc
		}
		if in.op == opJump && p.code[in.target].op == opJump {
			in.target = p.code[in.target].target
		}
		in.first = p.firstAt(pc)
	}
	// The end of a loop depends on its head, which a backward pass reaches later.
	for pass, changed := 1, loops; changed && pass <= maxPasses; pass++ {
		changed = false
		if pass == maxPasses {
			// Each level of nested loops can need a pass. Sets that are too large only cost speed.
			for pc := range p.code {
				p.code[pc].first = anything()
			}
		}
		for pc := len(p.code) - 1; pc >= 0; pc-- {
			if first := p.firstAt(pc); first != p.code[pc].first {
				p.code[pc].first, changed = first, true
			}
		}
	}
	for pc := range p.code {
		switch in := &p.code[pc]; in.op {
		case opGreedy, opLazy:
			if in.class.first.and(&p.code[pc+1].first) == (unitSet{}) {
				in.op = opPossessive
			}
		case opSwitch:
			p.fillSwitch(pc)
		}
	}
}

func (p *program) firstAt(pc int) (first unitSet) {
	in := &p.code[pc]
	switch in.op {
	case opMatch, opLookEnd, opBackreference, opBackward:
		return anything()
	case opUnit:
		first.add(bucket(uint16(in.arg)))
		return first
	case opLiteral:
		if in.back {
			return anything()
		}
		first.add(bucket(p.literals[in.arg]))
		return first
	case opClass:
		return in.class.first
	case opJump, opLoopEnd:
		return p.code[in.target].first
	}
	next := &p.code[pc+1].first
	switch in.op {
	case opGreedy, opPossessive, opLazy:
		if in.min > 0 {
			return in.class.first
		}
		return next.or(&in.class.first)
	case opSplit, opSplitJump, opLoop:
		return next.or(&p.code[in.target].first)
	case opLoopEnter:
		if loop := &p.code[pc+1]; loop.min > 0 {
			return p.code[pc+2].first
		}
	case opPeek:
		switch {
		case in.back:
		case in.negated:
			return unitSet{next[0] &^ in.class.first[0], next[1] &^ in.class.first[1], next[2], next[3]}
		default:
			return next.and(&in.class.first)
		}
	case opLook:
		if in.negated {
			return p.code[in.target].first
		}
		return next.and(&p.code[in.target].first)
	case opLineEnd:
		first = lineTerminators()
		fallthrough
	case opTextEnd:
		first.add(endOfText)
		return next.and(&first)
	}
	return *next
}

// fillSwitch points each bucket at the opSplit of its first alternative, or at the last alternative.
func (p *program) fillSwitch(pc int) {
	table, left, at := p.switches[p.code[pc].arg], anything(), int32(pc+1)
	for remaining := p.code[pc].max; remaining > 0; remaining-- {
		taken := left
		if remaining > 1 {
			taken = left.and(&p.code[at+1].first)
		}
		for b := range taken.all {
			table[b] = at
		}
		for word := range left {
			left[word] &^= taken[word]
		}
		at = p.code[at].target
	}
}
