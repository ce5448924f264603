package segment

import (
	"strings"
	"unicode"
	"unicode/utf16"
)

// respellSentences keeps each character's length in UTF-16. In a run of spaces, or of brackets and quotes, all but the first
// become marks. The annex splits those alike, and the library would look back over the run from each, in quadratic time.
func respellSentences(text string, greek bool) string {
	var previous filler
	return strings.Map(func(c rune) rune {
		kind := fillerOf(c)
		repeated := kind != noFiller && kind == previous
		if ignored := unicode.Is(unicode.M, c) || unicode.Is(unicode.Cf, c) && !unicode.Is(unicode.Prepended_Concatenation_Mark, c); !ignored {
			previous = kind
		}
		switch {
		case repeated && utf16.RuneLen(c) == 1:
			return '\u0300'
		case repeated:
			return '\U000e0100'
		case greek && (c == ';' || c == '\u037e'):
			return '?'
		}
		return c
	}, text)
}

type filler int

const (
	noFiller filler = iota
	space
	closing
)

// fillerOf tells the annex's classes Sp and Close.
func fillerOf(c rune) filler {
	switch {
	case unicode.IsSpace(c) && !strings.ContainsRune("\n\r\u0085\u2028\u2029", c):
		return space
	case unicode.In(c, unicode.Ps, unicode.Pe, unicode.Pi, unicode.Pf), c == '"', c == '\'',
		c >= '\u275b' && c <= '\u2760', c >= '\u2e00' && c <= '\u2e0d', c >= 0x1f676 && c <= 0x1f678:
		return closing
	}
	return noFiller
}
