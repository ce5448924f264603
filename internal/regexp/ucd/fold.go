package ucd

import (
	"sync"
	"unicode/utf8"

	"github.com/cjs/cjs/internal/regexp/runeset"
)

// Under simple case folding these alone, beyond ASCII, equal an ASCII letter.
const (
	longS  = 0x17F
	kelvin = 0x212A
)

// cased is a character that equals another when case is ignored.
type cased struct {
	char, canonical rune
	// next is the index of the next equal character. Following it leads back here.
	next int32
}

// caseTable is sorted by char.
type caseTable []cased

var (
	simpleFolding = sync.OnceValue(func() caseTable { return decodeCases("fold") })
	upperCasing   = sync.OnceValue(func() caseTable { return decodeCases("upper") })
)

func cases(unicode bool) caseTable {
	if unicode {
		return simpleFolding()
	}
	return upperCasing()
}

func decodeCases(name string) caseTable {
	r := directory()[key{kindCase, name}].encoded
	table := make(caseTable, r.number())
	var char rune
	for i := range table {
		char += r.number()
		zigzag := r.number()
		table[i] = cased{char: char, next: int32(i) + (zigzag>>1 ^ -(zigzag & 1))}
	}
	for r != "" {
		first := table[r.number()]
		for i := first.next; table[i].canonical == 0; i = table[i].next {
			table[i].canonical = first.char
		}
	}
	return table
}

// from returns the index of the first character that is at least r.
func (t caseTable) from(r rune) int {
	lo, hi := 0, len(t)
	for lo < hi {
		if mid := int(uint(lo+hi) >> 1); t[mid].char < r {
			lo = mid + 1
		} else {
			hi = mid
		}
	}
	return lo
}

// Canonicalize is the specification's operation of that name, for the i flag: simple case folding
// with unicode, and otherwise the upper case, if that is one UTF-16 unit and does not enter ASCII.
func Canonicalize(r rune, unicode bool) rune {
	switch {
	case r >= utf8.RuneSelf:
		table := cases(unicode)
		if i := table.from(r); i < len(table) && table[i].char == r {
			return table[i].canonical
		}
	case unicode && 'A' <= r && r <= 'Z', !unicode && 'a' <= r && r <= 'z':
		return r ^ 0x20
	}
	return r
}

// CloseOverCase adds every character that Canonicalize makes equal to a member.
func CloseOverCase(set runeset.Set, unicode bool) runeset.Set {
	if len(set) == 0 || set[len(set)-1].Hi < utf8.RuneSelf {
		return closeASCII(set, unicode)
	}
	table := cases(unicode)
	var added []runeset.Range
	for _, r := range set {
		for i := table.from(r.Lo); i < len(table) && table[i].char <= r.Hi; i++ {
			// The walk can stop at a member, which has a walk of its own.
			for other := table[table[i].next]; ; other = table[other.next] {
				c := other.char
				if r.Lo <= c && c <= r.Hi || set.Contains(c) {
					break
				}
				if last := len(added) - 1; last >= 0 && added[last].Hi+1 == c {
					added[last].Hi = c
				} else {
					added = append(added, runeset.Range{Lo: c, Hi: c})
				}
			}
		}
	}
	return set.Union(runeset.New(added...))
}

// closeASCII spares most patterns the decoding of a table.
func closeASCII(set runeset.Set, unicode bool) runeset.Set {
	var added []runeset.Range
	for _, r := range set {
		for _, a := range [...]rune{'A', 'a'} {
			if lo, hi := max(r.Lo, a), min(r.Hi, a+'z'-'a'); lo <= hi {
				added = append(added, runeset.Range{Lo: lo ^ 0x20, Hi: hi ^ 0x20})
			}
		}
	}
	if unicode && (set.Contains('s') || set.Contains('S')) {
		added = append(added, runeset.Range{Lo: longS, Hi: longS})
	}
	if unicode && (set.Contains('k') || set.Contains('K')) {
		added = append(added, runeset.Range{Lo: kelvin, Hi: kelvin})
	}
	return set.Union(runeset.New(added...))
}
