package parse

import "strings"

// Flags are the letters after a pattern.
type Flags uint8

// The flags, in the order of flagLetters.
const (
	HasIndices Flags = 1 << iota
	Global
	IgnoreCase
	Multiline
	DotAll
	Unicode
	UnicodeSets
	Sticky
)

const flagLetters = "dgimsuvy"

// ParseFlags reports false for an unknown letter, a repeated one, or u with v.
func ParseFlags(text string) (flags Flags, ok bool) {
	for i := range len(text) {
		bit := strings.IndexByte(flagLetters, text[i])
		if bit < 0 || flags&(1<<bit) != 0 {
			return 0, false
		}
		flags |= 1 << bit
	}
	return flags, !flags.Has(Unicode) || !flags.Has(UnicodeSets)
}

// Has reports whether any of these flags is set.
func (f Flags) Has(flags Flags) bool { return f&flags != 0 }

func (f Flags) String() string {
	var letters []byte
	for bit := range len(flagLetters) {
		if f&(1<<bit) != 0 {
			letters = append(letters, flagLetters[bit])
		}
	}
	return string(letters)
}
