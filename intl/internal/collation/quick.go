package collation

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// unpaired has common languages in which no two Latin, Greek or Cyrillic letters sort as one.
var unpaired = strings.Fields("ar bg de el en es fi fr he hi id it ja ko ms nl pl pt ro ru sv tr uk zh")

// A letterCache has the rank of each character, up to Cyrillic, that has been met.
type letterCache [0x460]int64

// complexLetter is the rank of a character that cannot be weighed alone.
const complexLetter = -1

// compareLetters settles most comparisons without sort keys. It returns 0 if it cannot.
func (c *Collator) compareLetters(a, b string) int {
	for {
		x, restA := c.firstRank(a)
		y, restB := c.firstRank(b)
		if x == complexLetter || y == complexLetter || x == 0 && y == 0 {
			return 0
		}
		if a, b = restA, restB; x != y {
			// A mark that follows could make another letter of either.
			nextA, _ := c.firstRank(a)
			nextB, _ := c.firstRank(b)
			if nextA == complexLetter || nextB == complexLetter {
				return 0
			}
			return cmp.Compare(x, y)
		}
	}
}

// firstRank returns 0 at the end of the text.
func (c *Collator) firstRank(text string) (rank int64, rest string) {
	if text == "" {
		return 0, ""
	}
	char, size := utf8.DecodeRuneInString(text)
	if int(char) >= len(c.cache) {
		return complexLetter, ""
	}
	if c.cache[char] == 0 {
		c.cache[char] = c.rankAlone(char)
	}
	return c.cache[char], text[size:]
}

// rankAlone needs one primary weight. With the numeric option a digit has several.
func (c *Collator) rankAlone(char rune) int64 {
	c.buffer.Reset()
	ranks := c.order.ranks(nil, c.key(c.prepare(string(char))).letters)
	if len(ranks) != 1 || unicode.IsMark(char) || char == '·' || char == '\u0387' { // a middle dot joins an l
		return complexLetter
	}
	return ranks[0]
}
