package collation

import "unicode/utf16"

// Text is a string as an engine keeps it: bytes if all are ASCII, and otherwise UTF-16.
type Text struct {
	ASCII string
	Units []uint16
}

// pastEnd is what at gives after the last character.
const pastEnd = -1

func (t *Text) at(i int) rune {
	switch {
	case i < len(t.ASCII):
		return rune(t.ASCII[i])
	case i < len(t.Units):
		return rune(t.Units[i])
	}
	return pastEnd
}

func (t *Text) decoded() string { return t.ASCII + string(utf16.Decode(t.Units)) }

// number returns where the digits at i lose their leading zeros, and where they end.
func (t *Text) number(i int) (start, end int) {
	for t.at(i) == '0' {
		i++
	}
	for end = i; isDigit(t.at(end)); {
		end++
	}
	return i, end
}

func isDigit(char rune) bool { return char >= '0' && char <= '9' }

// firstDifference reports false if the texts are the same.
func firstDifference(a, b *Text) (i int, differ bool) {
	for x, y := a.ASCII, b.ASCII; i < len(x) && i < len(y) && x[i] == y[i]; {
		i++
	}
	for ; a.at(i) == b.at(i); i++ {
		if a.at(i) == pastEnd {
			return i, false
		}
	}
	return i, true
}
