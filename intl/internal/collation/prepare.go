package collation

import (
	"strconv"
	"strings"
	"unicode"
)

// byMagnitude puts each number's length before it, and the length of that first, so that text order is numeric order.
func byMagnitude(text string) string {
	var result, digits []byte
	for {
		start := strings.IndexFunc(text, unicode.IsDigit)
		if start < 0 {
			return string(result) + text
		}
		rest := strings.TrimLeftFunc(text[start:], unicode.IsDigit)
		digits = digits[:0]
		for _, c := range text[start : len(text)-len(rest)] {
			if value := digitValue(c); value > 0 || len(digits) > 0 {
				digits = append(digits, '0'+value)
			}
		}
		length := strconv.Itoa(len(digits))
		result = append(append(result, text[:start]...), '0'+byte(len(length)))
		result, text = append(append(result, length...), digits...), rest
	}
}

// digitValue relies on Unicode's digits coming in runs from 0 to 9.
func digitValue(c rune) byte {
	zero := c
	for unicode.IsDigit(zero - 1) {
		zero--
	}
	return byte((c - zero) % 10)
}

// detachCyrillicMarks makes a mark count as an accent, unless the pair is among letters. x/text's tables date from
// when each such pair was a letter in every language.
func detachCyrillicMarks(text, letters string) string {
	const joiner = "\u034f" // weighs nothing
	var result []byte
	done, previous := 0, rune(0)
	for i, c := range text {
		if c >= '\u0300' && c <= '\u030f' && unicode.Is(unicode.Cyrillic, previous) && !strings.Contains(letters, string(previous)+string(c)) {
			result, done = append(append(result, text[done:i]...), joiner...), i
		}
		previous = c
	}
	return string(result) + text[done:]
}

// withoutPunctuation blanks spaces and punctuation, with the marks that they carry.
func withoutPunctuation(text string) string {
	const blank = '\x01' // weighs nothing, and still keeps the letters around it from pairing up
	dropping := false
	return strings.Map(func(c rune) rune {
		dropping = unicode.IsSpace(c) || unicode.IsPunct(c) || dropping && unicode.Is(unicode.Mn, c)
		if dropping {
			return blank
		}
		return c
	}, text)
}
