package casing

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"
	"golang.org/x/text/unicode/norm"
)

const (
	accents       = "\u0300\u0301\u0302\u0303\u0311\u0342"
	otherMarks    = "\u0304\u0306\u0313\u0314" // of length and breathing
	diaeresis     = "\u0308"
	iotaSubscript = "\u0345"
)

// upperGreek drops accents, but keeps what they told: Μάιος is ΜΑΪΟΣ, and the word ή is Ή. x/text does neither.
func upperGreek(text string) string {
	var result strings.Builder
	upper, afterAccent, afterLetter := cases.Upper(language.Und), false, false
	for text != "" {
		size := markedLength(text)
		letter := []rune(norm.NFD.String(text[:size]))
		base, marks, rest := unicode.ToUpper(letter[0]), string(letter[1:]), text[size:]
		if !unicode.Is(unicode.Greek, base) || !unicode.IsLetter(base) {
			result.WriteString(upper.String(text[:size]))
			text, afterAccent, afterLetter = rest, false, unicode.IsLetter(base)
			continue
		}
		accented, split, iotas := strings.ContainsAny(marks, accents), strings.Contains(marks, diaeresis), strings.Count(marks, iotaSubscript)
		kept := ""
		if split || afterAccent && (base == 'Ι' || base == 'Υ') {
			kept = diaeresis
		} else if base == 'Η' && accented && iotas == 0 && !afterLetter && !startsWithLetter(rest) {
			kept = "\u0301"
		}
		result.WriteString(norm.NFC.String(string(base)+kept) + strings.Repeat("Ι", iotas) + strings.Map(unlessGreekMark, marks))
		text, afterAccent, afterLetter = rest, accented && !split && strings.ContainsRune("ΑΕΗΙΟΥΩ", base), true
	}
	return result.String()
}

// markedLength is the size of the first character with its marks.
func markedLength(text string) int {
	for i, c := range text {
		if i > 0 && !unicode.Is(unicode.Mn, c) {
			return i
		}
	}
	return len(text)
}

func startsWithLetter(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return unicode.IsLetter(first)
}

func unlessGreekMark(c rune) rune {
	if strings.ContainsRune(accents+otherMarks+diaeresis+iotaSubscript, c) {
		return -1
	}
	return c
}
