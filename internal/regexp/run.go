package regexp

import "unicode/utf8"

// run tries a match at pos. It is one long function because a call for each instruction would
// cost more than most instructions do.
func run[U unit](m *Matcher, p *program, text []U, pos int) (found bool, err error) {
	code := p.code
	var pc, top, bound int
	var in *instruction
next:
	m.fuel--
	if m.fuel < 0 || top == len(m.stack) {
		if err := m.service(top, pos); err != nil {
			return false, err
		}
	}
	in = &code[pc]
	pc++
	switch in.op {
	case opUnit:
		if uint(pos) < uint(len(text)) && int32(text[pos]) == in.arg {
			pos++
			goto next
		}
	case opLiteral:
		literal := p.literals[in.arg : in.arg+in.min]
		start, end := pos, pos+len(literal)
		if in.back {
			start, end = pos-len(literal), pos
		}
		if start < 0 || end > len(text) {
			goto fail
		}
		for i, u := range text[start:end] {
			if uint16(u) != literal[i] {
				m.fuel -= i
				goto fail
			}
		}
		m.fuel -= len(literal)
		pos = start + end - pos
		goto next
	case opClass:
		if b := bucketAt(text, pos); in.first.has(b) {
			if b < utf8.RuneSelf {
				pos++
				goto next
			}
			if after := step(text, pos, in.class, false); after >= 0 {
				pos = after
				goto next
			}
		}
	case opPeek:
		if (step(text, pos, in.class, in.back) >= 0) != in.negated {
			goto next
		}
	case opGreedy, opPossessive:
		end, count := pos, 0
		if in.class.first.has(bucketAt(text, pos)) {
			end, count = span(text, pos, in.class, int(in.max))
			m.fuel -= count
		}
		if count < int(in.min) {
			pos = end
			goto fail
		}
		if in.op == opPossessive || count == int(in.min) {
			pos = end
			goto next
		}
		if bound = pos + int(in.min); end-pos != count {
			bound, _ = span(text, pos, in.class, int(in.min))
		}
		pos, m.reached = end, max(m.reached, end)
		goto giveBack
	case opLazy:
		if in.min > 0 {
			var count int
			pos, count = span(text, pos, in.class, int(in.min))
			if m.fuel -= count; count < int(in.min) {
				goto fail
			}
		}
		bound = int(in.max - in.min)
		goto takeMore
	case opBackward:
		var count int
		bound, count = spanBack(text, pos, in.class, int(in.min))
		if m.fuel -= count; count < int(in.min) {
			goto fail
		}
		pos, count = spanBack(text, bound, in.class, int(in.max-in.min))
		m.fuel -= count
		goto giveBackBehind
	case opSplit:
		b := bucketAt(text, pos)
		for !code[pc].first.has(b) {
			if pc = int(in.target); code[pc].op != opSplit {
				goto next
			}
			m.fuel--
			in = &code[pc]
			pc++
		}
		if code[in.target].first.has(b) {
			m.stack[top] = frame{in.target, int32(pos), plainChoice}
			top++
		}
		goto next
	case opSplitJump:
		if b := bucketAt(text, pos); code[in.target].first.has(b) {
			if code[pc].first.has(b) {
				m.stack[top] = frame{int32(pc), int32(pos), plainChoice}
				top++
			}
			pc = int(in.target)
		}
		goto next
	case opSwitch:
		pc = int(p.switches[in.arg][bucketAt(text, pos)])
		goto next
	case opJump:
		pc = int(in.target)
		goto next
	case opSave:
		top = m.set(top, in.arg, pos)
		goto next
	case opClear:
		if top, err = m.unset(top, in.min, in.max); err != nil {
			return false, err
		}
		goto next
	case opLoopEnter:
		top = m.set(top, in.arg, 0)
		goto next
	case opLoop:
		count, b := m.registers[in.arg], bucketAt(text, pos)
		switch {
		case count < int(in.min):
		case count == int(in.max) || !code[pc].first.has(b):
			pc = int(in.target)
		case !code[in.target].first.has(b):
		case in.lazy:
			m.stack[top] = frame{int32(pc), int32(pos), plainChoice}
			top, pc = top+1, int(in.target)
		default:
			m.stack[top] = frame{in.target, int32(pos), plainChoice}
			top++
		}
		goto next
	case opLoopEnd:
		pc = int(in.target)
		loop := &code[pc]
		count := m.registers[loop.arg]
		optional := count >= int(loop.min)
		if optional && loop.mayBeEmpty && m.registers[loop.arg+1] == pos {
			goto fail
		}
		if !optional || loop.max != unbounded {
			top = m.set(top, loop.arg, count+1)
		}
		goto next
	case opLook:
		if in.negated && !code[pc].first.has(bucketAt(text, pos)) {
			pc = int(in.target)
			goto next
		}
		// These need no undoing, as nothing backtracks into a lookaround that has ended.
		m.registers[in.arg], m.registers[in.arg+1] = top, pos
		if in.negated {
			m.stack[top] = frame{in.target, int32(pos), plainChoice}
			top++
		}
		goto next
	case opLookEnd:
		look := &code[in.target]
		base := m.registers[look.arg]
		m.reached = max(m.reached, pos)
		if !look.negated {
			top, pos = m.commit(base, top, p.captures), m.registers[look.arg+1]
			goto next
		}
		m.unwind(base, top)
		top = base
	case opBackreference:
		if after := backreference(m, p, in, text, pos); after >= 0 {
			pos = after
			goto next
		}
	case opTextStart:
		if pos == 0 {
			goto next
		}
	case opTextEnd:
		if pos == len(text) {
			goto next
		}
	case opLineStart:
		if pos == 0 || isLineTerminator(text[pos-1]) {
			goto next
		}
	case opLineEnd:
		if pos == len(text) || isLineTerminator(text[pos]) {
			goto next
		}
	case opWordBoundary:
		if (isWordAt(text, pos-1, in.foldCase) != isWordAt(text, pos, in.foldCase)) != in.negated {
			goto next
		}
	case opMemo:
		word, bit := m.failure(p, in.arg, pos)
		if *word&bit != 0 {
			goto fail
		}
		if p.memoPoints[in.arg].inLook {
			m.stack[top] = frame{int32(pc - 1), int32(pos), 0}
			top++
		} else {
			*word |= bit
		}
		goto next
	case opMatch:
		m.registers[1] = pos
		return true, nil
	}

fail:
	m.reached = max(m.reached, pos)
	for top > 0 {
		top--
		f := &m.stack[top]
		if f.pc < 0 {
			m.registers[^f.pc] = int(f.pos)
			continue
		}
		pc, pos, bound = int(f.pc), int(f.pos), int(f.bound)
		if bound == plainChoice {
			goto next
		}
		in = &code[pc]
		pc++
		switch in.op {
		case opGreedy:
			pos--
			goto giveBack
		case opLazy:
			if pos = step(text, pos, in.class, false); pos >= 0 {
				bound--
				goto takeMore
			}
		case opBackward:
			_, pos = read(text, pos, false, in.class.paired)
			goto giveBackBehind
		case opMemo:
			word, bit := m.failure(p, in.arg, pos)
			*word |= bit
		}
	}
	return false, nil

giveBack: // in is an opGreedy, which may end anywhere from pos down to bound.
	for follow := &code[pc].first; !follow.has(bucketAt(text, pos)) || in.class.paired && pos > bound && insidePair(text, pos); {
		if pos--; pos < bound {
			goto fail
		}
	}
	if pos > bound {
		m.stack[top] = frame{int32(pc - 1), int32(pos), int32(bound)}
		top++
	}
	goto next

takeMore: // in is an opLazy, which may take bound more characters.
	for follow := &code[pc].first; ; bound-- {
		b := bucketAt(text, pos)
		if follow.has(b) {
			break
		}
		if bound == 0 || !in.class.first.has(b) {
			goto fail
		}
		m.fuel--
		if b < utf8.RuneSelf {
			pos++
		} else if pos = step(text, pos, in.class, false); pos < 0 {
			goto fail
		}
	}
	if bound > 0 {
		m.stack[top] = frame{int32(pc - 1), int32(pos), int32(bound)}
		top++
	}
	goto next

giveBackBehind: // in is an opBackward, which may end anywhere from pos up to bound.
	if pos < bound {
		m.stack[top] = frame{int32(pc - 1), int32(pos), int32(bound)}
		top++
	}
	goto next
}
