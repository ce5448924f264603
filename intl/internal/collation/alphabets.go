package collation

import (
	"strings"

	"golang.org/x/text/unicode/norm"
)

// alphabets has the letters that x/text's tables do not place. Each group is a letter and those that come next.
var alphabets = map[string]string{
	"az":  "z w",
	"be":  "е ё",
	"dsb": "c č ć, e ě, h ch, k ł, n ń, r ŕ, s š ś, z ž ź",
	"et":  "v w",
	"hsb": "c č ć, e ě, h ch, k ł, r ř, s š, z ž ź",
	"kk":  "е ё",
	"ky":  "е ё",
	"lv":  "a ā, e ē, i y ī, o ō, u ū",
	"tk":  "c ç, e ä, j ž, n ň, o ö, s ş, u ü, y ý",
	"uz":  "z oʻ gʻ sh ch",
}

// respelling writes each such letter as the first of its group, followed by characters that sort last.
func respelling(alphabet string) *strings.Replacer {
	if alphabet == "" {
		return nil
	}
	var pairs []string
	for group := range strings.SplitSeq(norm.NFD.String(alphabet), ",") {
		letters := strings.Fields(group)
		for i, letter := range letters[1:] {
			spelling, runes := letters[0]+string(rune(0x10fff0+i)), []rune(letter)
			title := strings.ToUpper(string(runes[:1])) + string(runes[1:])
			pairs = append(pairs, letter, spelling, title, strings.ToUpper(spelling), strings.ToUpper(letter), strings.ToUpper(spelling))
		}
	}
	return strings.NewReplacer(pairs...)
}
