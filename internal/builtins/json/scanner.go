package json

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/dop251/goja"
	"github.com/dop251/goja/unistring"

	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/internal/gojafields"
)

// end is the character after the last.
const end = -1

// A scanner reads JSON's tokens from a string where it lies, and throws V8's errors.
type scanner struct {
	*ecma.Realm
	source  goja.String
	ascii   string
	units   []uint16
	at      int
	scratch []uint16
	recent  [64]unistring.String // names, which objects of one shape then share
}

func newScanner(r *ecma.Realm, source goja.String) *scanner {
	s := &scanner{Realm: r, source: source}
	s.ascii, s.units = gojafields.Text(source)
	return s
}

func (s *scanner) char(i int) int {
	if i < len(s.ascii) {
		return int(s.ascii[i])
	}
	if i < len(s.units) {
		return int(s.units[i])
	}
	return end
}

func (s *scanner) peek() int { return s.char(s.at) }

// token skips white space, and returns the character after it.
func (s *scanner) token() int {
	for ; ; s.at++ {
		if c := s.peek(); c != ' ' && c != '\n' && c != '\t' && c != '\r' {
			return c
		}
	}
}

func (s *scanner) expect(c int, problem string) {
	if s.token() != c {
		s.fail(problem)
	}
	s.at++
}

func isDigit(c int) bool { return c >= '0' && c <= '9' }

func (s *scanner) primitive() goja.Value {
	switch c := s.peek(); {
	case c == '"':
		from := s.at + 1
		if s.skipPlainString() {
			return s.ASCII(s.copyASCII(from, s.at-1))
		}
		return s.escapedString(from)
	case c == '-' || isDigit(c):
		return s.number()
	case c == 't':
		s.word("true")
		return s.Bool(true)
	case c == 'f':
		s.word("false")
		return s.Bool(false)
	}
	s.word("null")
	return goja.Null()
}

func (s *scanner) word(word string) {
	for i := range len(word) {
		if s.peek() != int(word[i]) {
			s.unexpected()
		}
		s.at++
	}
}

// copyASCII copies, so that a small value does not keep a large text alive.
func (s *scanner) copyASCII(from, to int) string {
	if s.units == nil {
		return strings.Clone(s.ascii[from:to])
	}
	var text strings.Builder
	text.Grow(to - from)
	for _, unit := range s.units[from:to] {
		text.WriteByte(byte(unit))
	}
	return text.String()
}

// skipPlainString passes a string of unescaped ASCII, or stops at the first other character and reports false.
func (s *scanner) skipPlainString() bool {
	for at := s.at + 1; ; at++ {
		if c := s.char(at); c == '"' {
			s.at = at + 1
			return true
		} else if c < ' ' || c == '\\' || c >= 0x80 {
			s.at = at
			return false
		}
	}
}

func (s *scanner) name() unistring.String {
	from := s.at + 1
	if !s.skipPlainString() {
		return nameOf(s.escapedString(from))
	}
	length := s.at - 1 - from
	recent := &s.recent[(length*7+s.char(from)*3+s.char(s.at-2))%len(s.recent)]
	same := len(*recent) == length
	for i := 0; same && i < length; i++ {
		same = int((*recent)[i]) == s.char(from+i)
	}
	if !same {
		*recent = unistring.String(s.copyASCII(from, from+length))
	}
	return *recent
}

func (s *scanner) escapedString(from int) goja.String {
	s.scratch = s.scratch[:0]
	for s.at = from; ; s.at++ {
		c := s.peek()
		switch {
		case c == '"':
			s.at++
			return goja.StringFromUTF16(s.scratch)
		case c == end:
			s.fail("Unterminated string in JSON")
		case c < ' ':
			s.fail("Bad control character in string literal in JSON")
		case c == '\\':
			c = s.escape()
		}
		s.scratch = append(s.scratch, uint16(c))
	}
}

func (s *scanner) escape() (unit int) {
	s.at++
	c := s.peek()
	if c == end || c > 0xff {
		s.unexpected()
	}
	if i := strings.IndexByte(`"\/bfnrt`, byte(c)); i >= 0 {
		return int("\"\\/\b\f\n\r\t"[i])
	}
	if c != 'u' {
		s.fail("Bad escaped character in JSON")
	}
	for range 4 {
		s.at++
		switch c := s.peek(); {
		case isDigit(c):
			unit = unit<<4 | (c - '0')
		case c|0x20 >= 'a' && c|0x20 <= 'f':
			unit = unit<<4 | (c | 0x20 - 'a' + 10)
		default:
			s.fail("Bad Unicode escape in JSON")
		}
	}
	return unit
}

// digits passes one or more, and returns their value, which may have overflowed.
func (s *scanner) digits(problem string) (value int64) {
	if !isDigit(s.peek()) {
		s.fail(problem)
	}
	for ; isDigit(s.peek()); s.at++ {
		value = value*10 + int64(s.peek()-'0')
	}
	return value
}

func (s *scanner) number() goja.Value {
	from, sign := s.at, int64(1)
	if s.peek() == '-' {
		s.at, sign = s.at+1, -1
	}
	if s.peek() == '0' && isDigit(s.char(s.at+1)) {
		s.at++
		s.unexpected()
	}
	whole := s.digits("No number after minus sign in JSON")
	wholeEnd := s.at
	if s.peek() == '.' {
		s.at++
		s.digits("Unterminated fractional number in JSON")
	}
	if s.peek()|0x20 == 'e' {
		if s.at++; s.peek() == '+' || s.peek() == '-' {
			s.at++
		}
		s.digits("Exponent part is missing a number in JSON")
	}
	if s.at == wholeEnd && s.at-from <= 15 && (whole != 0 || sign > 0) {
		return s.VM.ToValue(sign * whole)
	}
	number, _ := strconv.ParseFloat(s.copyASCII(from, s.at), 64) // out of range, it is the infinity that is wanted
	return s.VM.ToValue(number)
}

func (s *scanner) fail(problem string) {
	line, lineStart := 1, 0
	for i := range s.at {
		if c := s.char(i); c == '\n' || c == '\r' && s.char(i+1) != '\n' {
			line, lineStart = line+1, i+1
		}
	}
	panic(s.SyntaxError(s.ASCII(fmt.Sprintf("%s at position %d (line %d column %d)", problem, s.at, line, s.at-lineStart+1))))
}

func (s *scanner) unexpected() {
	switch c := s.peek(); {
	case c == end:
		panic(s.SyntaxError(s.ASCII("Unexpected end of JSON input")))
	case c == '"':
		s.fail("Unexpected string in JSON")
	case c == '-' || isDigit(c):
		s.fail("Unexpected number in JSON")
	}
	switch s.ascii {
	case "undefined", "NaN", "Infinity", "[object Object]":
		panic(s.SyntaxError(s.ASCII(`"` + s.ascii + `" is not valid JSON`)))
	}
	const context = 10
	from, to, before, after := 0, s.source.Length(), "", ""
	if to > 2*context {
		if s.at >= context {
			from, before = s.at-context, "..."
		}
		if s.at < to-context {
			to, after = s.at+context, "..."
		}
	}
	message := ecma.Builder{Realm: s.Realm}
	message.Add(s.ASCII("Unexpected token '"))
	message.AddRange(s.source, s.at, s.at+1)
	message.Add(s.ASCII("', " + before + `"`))
	message.AddRange(s.source, from, to)
	message.Add(s.ASCII(`"` + after + " is not valid JSON"))
	panic(s.SyntaxError(message.String()))
}
