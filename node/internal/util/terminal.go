package util

import (
	"regexp"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/width"
)

// escapes matches an operating system command, such as a link, or a control sequence.
var escapes = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\x1b\][^\x07\x1b\x9c]*(?:\x07|\x1b\\|\x9c)|[\x1b\x9b][\[\]()#;?]*(?:\d{1,4}(?:[;:]\d{0,4})*)?[\dA-PR-TZcf-nq-uy=><~]`)
})

func stripEscapes(text string) string {
	if !strings.ContainsAny(text, "\x1b\u009b") {
		return text
	}
	return escapes().ReplaceAllLiteralString(text, "")
}

// columns returns how much of a terminal's line text takes.
func columns(text string) int {
	total := 0
	for _, char := range stripEscapes(text) {
		switch kind := width.LookupRune(char).Kind(); {
		case char >= ' ' && char <= '~', char == '\u00ad':
			total++
		case unicode.In(char, unicode.Cc, unicode.Cf, unicode.Me, unicode.Mn):
		case kind == width.EastAsianWide, kind == width.EastAsianFullwidth:
			total += 2
		default:
			total++
		}
	}
	return total
}
