package parse

import "unicode/utf16"

// end is what a scanner reads past the last character.
const end rune = -1

type scanner struct {
	text []uint16
	pos  int
	err  Error
}

// fail keeps the first error and drops the text, so that every loop ends without checking for one.
func (s *scanner) fail(err Error) {
	if s.err == "" {
		s.err = err
	}
	s.text = nil
}

// at returns the UTF-16 unit that is offset units ahead.
func (s *scanner) at(offset int) rune {
	if i := uint(s.pos + offset); i < uint(len(s.text)) {
		return rune(s.text[i])
	}
	return end
}

func (s *scanner) peek() rune { return s.at(0) }

// sees reports whether a and b come next.
func (s *scanner) sees(a, b rune) bool { return s.at(0) == a && s.at(1) == b }

func (s *scanner) eat(c rune) bool {
	if s.peek() != c {
		return false
	}
	s.pos++
	return true
}

// next reads a unit, or with joinPairs a code point.
func (s *scanner) next(joinPairs bool) rune {
	c := s.peek()
	s.pos++
	if joinPairs && isLead(c) && isTrail(s.peek()) {
		c = utf16.DecodeRune(c, s.peek())
		s.pos++
	}
	return c
}

// decimal reads digits, and returns at most infinity.
func (s *scanner) decimal() int {
	var value int64
	for ; isDigit(s.peek()); s.pos++ {
		value = min(value*10+int64(s.peek()-'0'), infinity)
	}
	return int(value)
}

// hex reads exactly that many digits, or else nothing.
func (s *scanner) hex(digits int) (value rune, ok bool) {
	for i := range digits {
		digit := hexValue(s.at(i))
		if digit < 0 {
			return 0, false
		}
		value = value<<4 | digit
	}
	s.pos += digits
	return value, true
}

func hexValue(c rune) rune {
	switch lower := c | 0x20; {
	case isDigit(c):
		return c - '0'
	case 'a' <= lower && lower <= 'f':
		return lower - 'a' + 10
	}
	return -1
}

func isDigit(c rune) bool  { return '0' <= c && c <= '9' }
func isOctal(c rune) bool  { return '0' <= c && c <= '7' }
func isLetter(c rune) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }
func isWord(c rune) bool   { return isLetter(c) || isDigit(c) || c == '_' }
func isLead(c rune) bool   { return 0xD800 <= c && c <= 0xDBFF }
func isTrail(c rune) bool  { return 0xDC00 <= c && c <= 0xDFFF }
