package regexp

import (
	"bytes"
	"math/bits"
	"unicode/utf8"
	"unsafe"
)

// searchWindow is how many units are searched before the work is counted.
const searchWindow = 1 << 16

// searchPlan says where a match can begin.
type searchPlan struct {
	anchored  bool
	minLength int
	// prefix begins every match. narrowPrefix is the same as bytes, if it is ASCII.
	prefix       []uint16
	narrowPrefix []byte
	// leadingRun is the class of an unbounded loop that begins the pattern. When a match fails,
	// it has tried every end of that run, so none can begin later in it.
	leadingRun *class
}

func (p *program) planSearch(anchored bool, minLength int) {
	p.anchored, p.minLength = anchored, minLength
	if anchored {
		return
	}
	pc := 0
	for p.code[pc].op == opSave {
		pc++
	}
	switch in := &p.code[pc]; in.op {
	case opLiteral:
		p.prefix = p.literals[in.arg : in.arg+min(in.min, 16)]
	case opGreedy, opPossessive, opLazy:
		// An empty match can lie inside a surrogate pair, where the run has no end.
		if in.max == unbounded && !p.backreferences && (minLength > 0 || !in.class.paired) {
			p.leadingRun = in.class
		}
	}
	first := &p.code[0].first
	if p.prefix == nil && first[2]|first[3] == 0 && bits.OnesCount64(first[0])+bits.OnesCount64(first[1]) == 1 {
		only := bits.TrailingZeros64(first[0])
		if first[0] == 0 {
			only += bits.TrailingZeros64(first[1])
		}
		p.prefix = []uint16{uint16(only)}
	}
	for _, u := range p.prefix {
		if u >= utf8.RuneSelf {
			p.narrowPrefix = nil
			break
		}
		p.narrowPrefix = append(p.narrowPrefix, byte(u))
	}
}

// candidate returns the first position up to last where a match might begin, or else last+1.
func candidate[U unit](p *program, text []U, pos, last int) int {
	first := &p.code[0].first
	if first.has(bucketAt(text, pos)) {
		return pos
	}
	width := int(unsafe.Sizeof(U(0)))
	prefix := p.narrowPrefix
	if width > 1 {
		prefix = asBytes(p.prefix)
	}
	if len(prefix) > 0 {
		window := asBytes(text[:min(last+len(p.prefix), len(text))])
		for pos <= last {
			offset := bytes.Index(window[pos*width:], prefix)
			if offset < 0 {
				break
			}
			if pos += offset / width; offset%width == 0 {
				return pos
			}
			pos++
		}
		return last + 1
	}
	for window := text[:min(last+1, len(text))]; uint(pos) < uint(len(window)); pos++ {
		if first.has(bucket(window[pos])) {
			return pos
		}
	}
	if pos == len(text) && first.has(endOfText) {
		return pos
	}
	return last + 1
}

func asBytes[U unit](units []U) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(units))), len(units)*int(unsafe.Sizeof(U(0))))
}

// search tries each position from start to last, and leaves a match in the registers.
func search[U unit](m *Matcher, p *program, text []U, start, last int) (found bool, err error) {
	ready := false
	for start <= last {
		if m.fuel < 0 {
			if err := m.refuel(start); err != nil {
				return false, err
			}
		}
		end := min(last, start+searchWindow)
		next := candidate(p, text, start, end)
		m.fuel -= 1 + (next-start)>>2
		if start = next; start > end {
			continue
		}
		if !ready {
			// A failed attempt undoes its changes, so once is enough.
			m.prepare(p)
			ready = true
		}
		m.registers[0], m.attempt = start, start
		if found, err := run(m, p, text, start); found || err != nil {
			return found, err
		}
		if p.leadingRun != nil && start < last {
			start, _ = span(text, start, p.leadingRun, unbounded)
		}
		start++
	}
	return false, nil
}
