package regexp

import (
	"strings"
	"sync/atomic"
	"unicode/utf8"

	"github.com/cjs/cjs/internal/regexp/parse"
)

// searchWindow is how many units are searched before the work is counted.
const searchWindow = 1 << 16

// searchPlan says where a match can begin.
type searchPlan struct {
	anchored  bool
	minLength int
	// tailLength is the furthest from the end of the text that a match can begin.
	tailLength int
	// prefix begins every match, and is searched for by its unit at the index rarest.
	prefix []uint16
	rarest int
	// leadingRun is the class of an unbounded loop that begins the pattern. When a match fails,
	// it has tried every end of that run, so none can begin later in it.
	leadingRun *class
	// filter is built by the first search that needs it. It changes no result.
	filter atomic.Pointer[startFilter]
}

func (p *program) planSearch(root *parse.Node) {
	p.anchored, p.minLength, p.tailLength = asserts(root, parse.TextStart), minLength(root), unbounded
	if p.anchored {
		return
	}
	if asserts(root, parse.TextEnd) {
		p.tailLength = maxLength(root)
	}
	pc := 0
	for p.code[pc].op == opSave {
		pc++
	}
	switch in := &p.code[pc]; in.op {
	case opLiteral:
		p.prefix = p.literals[in.arg : in.arg+min(in.min, 16)]
		for i, u := range p.prefix {
			if commonness(u) < commonness(p.prefix[p.rarest]) {
				p.rarest = i
			}
		}
		return
	case opGreedy, opPossessive, opLazy:
		// An empty match can lie inside a surrogate pair, where the run has no end.
		if in.max == unbounded && !p.backreferences && (p.minLength > 0 || !in.class.paired) {
			p.leadingRun = in.class
		}
	}
	for b := range p.code[0].first.all {
		if p.prefix != nil || b >= utf8.RuneSelf {
			p.prefix = nil
			break
		}
		p.prefix = []uint16{uint16(b)}
	}
}

// commonness is a guess at how often a unit occurs in prose and code.
func commonness(u uint16) int {
	if u >= utf8.RuneSelf {
		return -1
	}
	return strings.IndexByte("=\"/()\n.,bgfpmudhclrsnioate ", byte(u))
}

// candidate returns the first position up to last where a match might begin, or else last+1.
func candidate[U unit](p *program, text []U, pos, last int) int {
	if p.prefix != nil {
		return prefixCandidate(p, text, pos, last)
	}
	if filter := p.filter.Load(); filter != nil {
		return filteredCandidate(filter, text, pos, last)
	}
	first := &p.code[0].first
	for pos <= last && !first.has(bucketAt(text, pos)) {
		pos++
	}
	return pos
}

func prefixCandidate[U unit](p *program, text []U, pos, last int) int {
	prefix, rarest := p.prefix, p.rarest
	window := text[:min(last+rarest+1, len(text))]
search:
	for ; ; pos++ {
		pos = indexUnit(window, pos+rarest, prefix[rarest]) - rarest
		if pos > last || pos+len(prefix) > len(text) {
			return last + 1
		}
		for i, u := range prefix {
			if uint16(text[pos+i]) != u {
				continue search
			}
		}
		return pos
	}
}

// search tries each position from start to last, and leaves a match in the registers.
func search[U unit](m *Matcher, p *program, text []U, start, last int) (found bool, err error) {
	for attempts := 0; start <= last; {
		if m.fuel < 0 {
			if err := m.refuel(start); err != nil {
				return false, err
			}
		}
		if start < last {
			end := start + min(last-start, searchWindow)
			next := candidate(p, text, start, end)
			m.fuel -= (next - start) >> 1
			if start = next; start > end {
				continue
			}
		}
		if attempts++; attempts == 1 {
			// A failed attempt undoes its changes, so once is enough.
			m.prepare(p)
		} else if attempts == filterAfter && p.prefix == nil && p.filter.Load() == nil {
			p.filter.Store(newStartFilter(p))
		}
		m.registers[0], m.attempt = start, start
		if found, err := run(m, p, text, start); found || err != nil {
			return found, err
		}
		if p.leadingRun != nil && start < last {
			end, count := span(text, start, p.leadingRun, unbounded)
			start, m.fuel = end, m.fuel-count
		}
		start++
	}
	return false, nil
}
