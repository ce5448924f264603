package numbers

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A tokenKind is one of these, or a mark of punctuation as itself.
type tokenKind byte

const (
	endOfText tokenKind = iota
	ignored
	space
	number
	monthName
	zoneName
	meridiem
	timeSeparator
	otherWord
)

type dateToken struct {
	kind   tokenKind
	value  int // a number's first nine significant digits, a month, or hours
	length int
}

func (t dateToken) hasDigits(count int) bool { return t.kind == number && t.length == count }
func (t dateToken) isZ() bool                { return t.kind == zoneName && t.length == 1 }
func (t dateToken) isSign() bool             { return t.kind == '+' || t.kind == '-' }

func (t dateToken) sign() int {
	if t.kind == '-' {
		return -1
	}
	return 1
}

// milliseconds reads a number as the digits after a point.
func (t dateToken) milliseconds() int {
	value := t.value
	for range 3 - t.length {
		value *= 10
	}
	for range min(t.length, 9) - 3 {
		value /= 10
	}
	return value
}

func isBlank(c rune) bool {
	return c == '\t' || c == '\v' || c == '\f' || c == 0xfeff || unicode.Is(unicode.Zs, c)
}

// scanToken returns the token that text starts with.
func scanToken(text string) (token dateToken) {
	first, size := utf8.DecodeRuneInString(text)
	switch {
	case text == "" || first == 0:
		return dateToken{kind: endOfText}
	case first >= '0' && first <= '9':
		for token.kind = number; token.length < len(text) && text[token.length]-'0' <= 9; token.length++ {
			if token.value < 1e8 {
				token.value = token.value*10 + int(text[token.length]-'0')
			}
		}
		return token
	case strings.ContainsRune(":-+.)", first):
		return dateToken{kind: tokenKind(first), length: 1}
	case isBlank(first) || first == '\n' || first == '\r':
		return dateToken{kind: space, length: size}
	case first >= 'A':
		if end := strings.IndexFunc(text, func(c rune) bool { return c < 'A' || isBlank(c) }); end >= 0 {
			text = text[:end]
		}
		token.kind, token.value = classify(text)
		token.length = len(text)
		return token
	case first == '(':
		return dateToken{kind: ignored, length: commentLength(text)}
	}
	return dateToken{kind: ignored, length: size}
}

func commentLength(text string) int {
	depth := 0
	for i := range len(text) {
		switch text[i] {
		case 0:
			return i
		case '(':
			depth++
		case ')':
			if depth--; depth == 0 {
				return i + 1
			}
		}
	}
	return len(text)
}

// classify knows a month by its first three letters.
func classify(word string) (tokenKind, int) {
	var letters [3]byte
	length := copy(letters[:], word)
	for i := range length {
		letters[i] |= 'a' - 'A'
	}
	start := string(letters[:length])
	if at := strings.Index("jan feb mar apr may jun jul aug sep oct nov dec", start); length == 3 && at >= 0 {
		return monthName, at/4 + 1
	}
	if len(word) > length {
		return otherWord, 0
	}
	switch start {
	case "am":
		return meridiem, 0
	case "pm":
		return meridiem, 12
	case "t":
		return timeSeparator, 0
	case "z", "ut", "utc", "gmt":
		return zoneName, 0
	case "edt":
		return zoneName, -4
	case "est", "cdt":
		return zoneName, -5
	case "cst", "mdt":
		return zoneName, -6
	case "mst", "pdt":
		return zoneName, -7
	case "pst":
		return zoneName, -8
	}
	return otherWord, 0
}
