package regexp

import (
	"slices"

	"github.com/cjs/cjs/internal/regexp/ucd"
)

// backreference returns the position beyond a copy of the captured text, or -1.
func backreference[U unit](m *Matcher, p *program, in *instruction, text []U, pos int) int {
	var captured []U
	for _, group := range p.references[in.arg] {
		if start, end := m.registers[2*group], m.registers[2*group+1]; start >= 0 && end >= 0 {
			captured = text[start:end]
			break
		}
	}
	start, end, next := pos, pos+len(captured), pos+len(captured)
	if in.back {
		start, end, next = pos-len(captured), pos, pos-len(captured)
	}
	if start < 0 || end > len(text) || p.unicode && insidePair(text, next) {
		return -1
	}
	m.fuel -= len(captured)
	if slices.Equal(captured, text[start:end]) || in.foldCase && equalFold(captured, text[start:end], p.unicode) {
		return next
	}
	return -1
}

func equalFold[U unit](a, b []U, unicode bool) bool {
	for pos := 0; pos < len(a); {
		x, next := read(a, pos, false, unicode)
		y, other := read(b, pos, false, unicode)
		if next != other || x != y && ucd.Canonicalize(x, unicode) != ucd.Canonicalize(y, unicode) {
			return false
		}
		pos = next
	}
	return true
}
