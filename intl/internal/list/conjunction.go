package list

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// conjunctionBefore returns the form that a conjunction takes before a word.
func conjunctionBefore(word, conjunction, language string) string {
	switch {
	case language == "es" && conjunction == " y " && soundsLikeI(word):
		return " e "
	case language == "es" && conjunction == " o " && soundsLikeO(word):
		return " u "
	case language == "he" && conjunction == " \u05d5" && word != "":
		if first, _ := utf8.DecodeRuneInString(word); !unicode.Is(unicode.Hebrew, first) {
			return conjunction + "-"
		}
	}
	return conjunction
}

func soundsLikeI(word string) bool {
	return begins(word, "i") || begins(word, "hi") && !begins(word, "hia") && !begins(word, "hie")
}

// soundsLikeO also knows ocho and once.
func soundsLikeO(word string) bool {
	return begins(word, "o") || begins(word, "ho") || begins(word, "8") || word == "11" || begins(word, "11 ")
}

func begins(word, prefix string) bool {
	return len(word) >= len(prefix) && strings.EqualFold(word[:len(prefix)], prefix)
}
