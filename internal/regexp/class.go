package regexp

import (
	"bytes"
	"math/bits"
	"unicode/utf16"
	"unicode/utf8"
	"unsafe"

	"github.com/cjs/cjs/internal/regexp/runeset"
)

// unit is an element of a subject.
type unit interface{ byte | uint16 }

const (
	buckets   = 256
	endOfText = buckets - 1

	firstLead, firstTrail, lastTrail = 0xD800, 0xDC00, 0xDFFF
	lastUnit                         = 0xFFFF

	// These are \w, as the first two words of a unitSet.
	wordDigits, wordLetters = 0x03FF_0000_0000_0000, 0x07FF_FFFE_87FF_FFFE
)

// unitSet has a bit for each ASCII character, one for each block of other units, and one for the
// end of the text. Outside ASCII it can therefore only rule a unit out.
type unitSet [buckets / 64]uint64

func bucket[U unit](u U) uint8 {
	if u < utf8.RuneSelf {
		return uint8(u)
	}
	return utf8.RuneSelf + uint8(min(uint16(u)>>9, 126))
}

func bucketAt[U unit](text []U, pos int) uint8 {
	if uint(pos) < uint(len(text)) {
		return bucket(text[pos])
	}
	return endOfText
}

func anything() unitSet { return unitSet{^uint64(0), ^uint64(0), ^uint64(0), ^uint64(0)} }

func lineTerminators() unitSet {
	s := unitSet{1<<'\n' | 1<<'\r'}
	s.add(bucket(uint16(0x2028)))
	return s
}

func (s *unitSet) all(yield func(uint8) bool) {
	for i, word := range s {
		for ; word != 0; word &= word - 1 {
			if !yield(uint8(i<<6 + bits.TrailingZeros64(word))) {
				return
			}
		}
	}
}

func (s *unitSet) has(b uint8) bool { return s[b>>6]&(1<<(b&63)) != 0 }

func (s *unitSet) add(b uint8) { s[b>>6] |= 1 << (b & 63) }

func (s *unitSet) addRange(lo, hi uint16) {
	from, to := int(bucket(lo)), int(bucket(hi))
	for word := from >> 6; word <= to>>6; word++ {
		s[word] |= ^uint64(0) << max(from-word<<6, 0) & (^uint64(0) >> max(word<<6+63-to, 0))
	}
}

func (s *unitSet) or(t *unitSet) unitSet {
	return unitSet{s[0] | t[0], s[1] | t[1], s[2] | t[2], s[3] | t[3]}
}

func (s *unitSet) and(t *unitSet) unitSet {
	return unitSet{s[0] & t[0], s[1] & t[1], s[2] & t[2], s[3] & t[3]}
}

// class is a set of characters, ready for matching.
type class struct {
	// first has the units that a member can begin with.
	first unitSet
	// high has the ranges that reach beyond ASCII.
	high runeset.Set
	// paired means that surrogates have to be read as code points.
	paired bool
	// allBut means that only the ASCII character stop is missing, so that a run ends at the next one.
	allBut bool
	stop   byte
}

func newClass(set runeset.Set, unicode bool) *class {
	c := &class{}
	for i, r := range set {
		if r.Hi >= utf8.RuneSelf && c.high == nil {
			c.high = set[i:]
		}
		if r.Lo <= lastUnit {
			c.first.addRange(uint16(r.Lo), uint16(min(r.Hi, lastUnit)))
		}
		if r.Hi > lastUnit {
			c.first.addRange(firstLead, firstTrail-1)
		}
		if unicode && (r.Hi > lastUnit || r.Hi >= firstLead && r.Lo <= lastTrail) {
			c.paired = true
		}
	}
	if len(set) == 2 && set[0].Lo == 0 && set[0].Hi+2 == set[1].Lo && set[1].Lo <= utf8.RuneSelf && set[1].Hi >= lastUnit {
		c.allBut, c.stop = !unicode, byte(set[0].Hi+1)
	}
	return c
}

func (c *class) has(r rune) bool {
	if uint32(r) < utf8.RuneSelf {
		return c.first.has(uint8(r))
	}
	lo, hi := 0, len(c.high)
	for lo < hi {
		switch middle := (lo + hi) >> 1; {
		case r < c.high[middle].Lo:
			hi = middle
		case r > c.high[middle].Hi:
			lo = middle + 1
		default:
			return true
		}
	}
	return false
}

func isLead[U unit](u U) bool { return uint16(u)&0xFC00 == firstLead }

func isTrail[U unit](u U) bool { return uint16(u)&0xFC00 == firstTrail }

func insidePair[U unit](text []U, pos int) bool {
	return uint(pos) < uint(len(text)) && isTrail(text[pos]) && pos > 0 && isLead(text[pos-1])
}

// read returns the character after or before pos and the position beyond it, or -1 if there is
// none. As in Node, a match may begin inside a surrogate pair but can read nothing there.
func read[U unit](text []U, pos int, back, paired bool) (r rune, next int) {
	at, next := pos, pos+1
	if back {
		at, next = pos-1, pos-1
	}
	switch {
	case uint(at) >= uint(len(text)), paired && insidePair(text, pos):
		return -1, pos
	case !paired || !insidePair(text, next):
		return rune(text[at]), next
	}
	return utf16.DecodeRune(rune(text[next-1]), rune(text[next])), 2*next - pos
}

// step returns the position beyond one character of c, or -1.
func step[U unit](text []U, pos int, c *class, back bool) int {
	if r, next := read(text, pos, back, c.paired); c.has(r) {
		return next
	}
	return -1
}

// span passes up to limit characters of c, and returns where it stopped and how many they were.
func span[U unit](text []U, pos int, c *class, limit int) (end, count int) {
	start, pairs := pos, 0
	if c.allBut {
		end = indexUnit(text[:pos+min(len(text)-pos, limit)], pos, uint16(c.stop))
		return end, end - pos
	}
	for {
		window := text[:pos+min(len(text)-pos, limit-(pos-start-pairs))]
		for uint(pos) < uint(len(window)) && window[pos] < utf8.RuneSelf && c.first.has(uint8(window[pos])) {
			pos++
		}
		if uint(pos) >= uint(len(window)) || window[pos] < utf8.RuneSelf {
			break
		}
		next := step(text, pos, c, false)
		if next < 0 {
			break
		}
		pairs += next - pos - 1
		pos = next
	}
	return pos, pos - start - pairs
}

// indexUnit returns the first position from pos that holds u, or else the length of text.
func indexUnit[U unit](text []U, pos int, u uint16) int {
	width := int(unsafe.Sizeof(U(0)))
	// A zero byte would be found in every ASCII character of UTF-16.
	part := byte(u)
	if part == 0 {
		part = byte(u >> 8)
	}
	for ; pos < len(text); pos++ {
		rest := text[pos:]
		offset := bytes.IndexByte(unsafe.Slice((*byte)(unsafe.Pointer(&rest[0])), len(rest)*width), part)
		if offset < 0 {
			break
		}
		if pos += offset / width; uint16(text[pos]) == u {
			return pos
		}
	}
	return len(text)
}

// spanBack is span, backwards.
func spanBack[U unit](text []U, pos int, c *class, limit int) (end, count int) {
	for ; count < limit; count++ {
		next := step(text, pos, c, true)
		if next < 0 {
			break
		}
		pos = next
	}
	return pos, count
}

func isLineTerminator[U unit](u U) bool { return u == '\n' || u == '\r' || uint16(u)|1 == 0x2029 }

// isWordAt reports whether \w matches at pos. With foldCase, the long s and the Kelvin sign do.
func isWordAt[U unit](text []U, pos int, foldCase bool) bool {
	if uint(pos) >= uint(len(text)) {
		return false
	}
	u := uint16(text[pos])
	if u >= utf8.RuneSelf {
		return foldCase && (u == 0x17F || u == 0x212A)
	}
	word := uint64(wordDigits)
	if u >= 64 {
		word = wordLetters
	}
	return word&(1<<(u&63)) != 0
}
