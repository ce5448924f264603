package regexp

import (
	"cmp"
	"errors"
	"unsafe"
)

const (
	// fuelPerPoll is the work between polls, in instructions run and characters read.
	fuelPerPoll = 1 << 15
	// maxFrames bounds the stack at 192 MiB. A stack above keptFrames is not kept for the next match.
	maxFrames  = 1 << 24
	keptFrames = 1 << 14
)

var (
	errTooLong = errors.New("text is too long for a regular expression")
	// errThrashing makes a match start again with the memoizing program.
	errThrashing = errors.New("too much backtracking")
)

// Text is a subject. It is ASCII if Units is nil.
type Text struct {
	ASCII string
	Units []uint16
}

// Matcher holds the buffers that matches reuse. It is for one goroutine, and its zero value works.
type Matcher struct {
	// Poll, if set, is called about once in a millisecond of work. Its error ends the match.
	// It must not use the Matcher.
	Poll func() error

	registers []int
	stack     []frame
	// frameLimit lets a test lower maxFrames.
	frameLimit int
	memo       *memo
	fuel       int
	progress
}

// progress tells whether a match is doing more work than the input that it has seen warrants.
type progress struct {
	// allowance is the work permitted for each unit seen, or 0 for no limit.
	allowance                int
	origin, attempt, reached int
	work                     int64
}

// frame is a choice to return to, or a change to undo on the way to one.
type frame struct {
	// pc is the instruction to resume, or the complement of a register to restore to pos.
	pc, pos int32
	// bound is plainChoice, or else the instruction at pc made the frame and says what it means.
	bound int32
}

const plainChoice = -1

// Match finds the first match at start or, unless sticky, after it. It returns nil for a miss, or
// else the start and end of each group, with -1 for unset. They are valid until the next Match.
func (m *Matcher) Match(re *Regexp, subject Text, start int, sticky bool) (captures []int, err error) {
	if subject.Units != nil {
		return match(m, re, subject.Units, start, sticky)
	}
	return match(m, re, unsafe.Slice(unsafe.StringData(subject.ASCII), len(subject.ASCII)), start, sticky)
}

func match[U unit](m *Matcher, re *Regexp, text []U, start int, sticky bool) ([]int, error) {
	if len(text) >= unbounded {
		return nil, errTooLong
	}
	p := re.plain
	start = max(start, 0)
	last := len(text) - p.minLength
	if sticky {
		last = min(last, start)
	}
	if p.anchored {
		last = min(last, 0)
	}
	if !sticky {
		start = max(start, len(text)-p.tailLength)
	}
	// Node tries the start of the pair first, even when sticky.
	if p.unicode && insidePair(text, start) {
		start--
	}
	if m.fuel--; m.fuel >= 0 && (start > last || start == last && !p.code[0].first.has(bucketAt(text, start))) {
		return nil, nil
	}
	m.progress = progress{origin: start, attempt: start, reached: start}
	if m.fuel < 0 {
		if err := m.refuel(start); err != nil {
			return nil, err
		}
	}
	if re.memoizing != nil {
		m.allowance = 32 + len(p.code)
	}
	found, err := search(m, p, text, start, last)
	if err != nil && errors.Is(err, errThrashing) {
		if p, err = re.memoizing(); err == nil {
			m.allowance = 0
			found, err = search(m, p, text, m.attempt, last)
		}
	}
	if m.memo != nil {
		m.memo = nil
	}
	if len(m.stack) > keptFrames {
		m.stack = nil
	}
	if !found {
		return nil, err
	}
	return m.registers[:p.captures:p.captures], nil
}

func (m *Matcher) prepare(p *program) {
	if len(m.registers) < p.registers {
		m.registers = make([]int, p.registers)
	}
	m.fuel -= copy(m.registers, p.noCaptures) >> 4
}

// refuel polls, and checks on the progress of a match that is at pos.
func (m *Matcher) refuel(pos int) error {
	// The fuel that the match began with is not counted.
	m.work -= int64(m.fuel)
	work := m.work
	m.work += fuelPerPoll
	m.fuel = fuelPerPoll
	if m.Poll != nil {
		if err := m.Poll(); err != nil {
			return err
		}
	}
	m.origin, m.reached = min(m.origin, pos), max(m.reached, pos)
	if m.allowance > 0 && work > fuelPerPoll+int64(m.allowance)*int64(m.reached-m.origin) {
		return errThrashing
	}
	return nil
}

// service provides the fuel and the one free frame that an instruction may need.
func (m *Matcher) service(top, pos int) error {
	if m.fuel < 0 {
		if err := m.refuel(pos); err != nil {
			return err
		}
	}
	if top == len(m.stack) {
		return m.grow()
	}
	return nil
}

// grow makes the stack longer.
func (m *Matcher) grow() error {
	if len(m.stack) >= cmp.Or(m.frameLimit, maxFrames) {
		return ErrBacktrackLimit
	}
	stack := make([]frame, max(4*len(m.stack), 64))
	copy(stack, m.stack)
	m.stack = stack
	return nil
}

// set changes a register so that backtracking restores it, and returns the stack's new height.
func (m *Matcher) set(top int, register int32, value int) int {
	m.stack[top] = frame{pc: ^register, pos: int32(m.registers[register])}
	m.registers[register] = value
	return top + 1
}

// unset clears the captures of a loop's body for its next iteration.
func (m *Matcher) unset(top int, from, to int32) (int, error) {
	m.fuel -= int(to - from)
	for register := from; register < to; register++ {
		if m.registers[register] < 0 {
			continue
		}
		if top == len(m.stack) {
			if err := m.grow(); err != nil {
				return top, err
			}
		}
		top = m.set(top, register, -1)
	}
	return top, nil
}

// commit drops the choices above base, as a lookaround is atomic, but keeps what undoes its captures.
func (m *Matcher) commit(base, top, captures int) int {
	for _, f := range m.stack[base:top] {
		if f.pc < 0 && int(^f.pc) < captures {
			m.stack[base] = f
			base++
		}
	}
	return base
}

// unwind drops the choices above base, and undoes the changes.
func (m *Matcher) unwind(base, top int) {
	for top--; top >= base; top-- {
		if f := m.stack[top]; f.pc < 0 {
			m.registers[^f.pc] = int(f.pos)
		}
	}
}
