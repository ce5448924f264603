package collation

import (
	"bytes"
	"cmp"
	"strings"
	"unicode"
	"unicode/utf16"
)

// unpaired has common languages in which no two Latin, Greek or Cyrillic letters sort as one.
var unpaired = strings.Fields("ar bg de el en es fi fr he hi id it ja ko ms nl pl pt ro ru sv tr uk zh")

// Text is a string as an engine keeps it: bytes if all are ASCII, and otherwise UTF-16.
type Text struct {
	ASCII string
	Units []uint16
}

func (t *Text) length() int { return len(t.ASCII) + len(t.Units) }

func (t *Text) at(i int) uint16 {
	if i < len(t.ASCII) {
		return uint16(t.ASCII[i])
	}
	return t.Units[i]
}

func (t *Text) decoded() string { return t.ASCII + string(utf16.Decode(t.Units)) }

// A letter has the weights of one character.
type letter struct {
	rank              int64
	accents, variants string
}

var (
	endOfText     = &letter{}
	complexLetter = &letter{} // cannot be weighed alone
)

// A letterCache has each character, up to Cyrillic, that has been met.
type letterCache [0x460]*letter

// compareLetters settles most comparisons without sort keys.
func (c *Collator) compareLetters(a, b *Text) (order int, settled bool) {
	for i := 0; ; i++ {
		x, y := c.letterAt(a, i), c.letterAt(b, i)
		switch {
		case x == complexLetter || y == complexLetter:
			return 0, false
		case x.rank != y.rank:
			// A mark that follows could make another letter of either.
			return cmp.Compare(x.rank, y.rank), c.letterAt(a, i+1) != complexLetter && c.letterAt(b, i+1) != complexLetter
		case x == endOfText:
			return c.breakTie(a, b)
		}
	}
}

// breakTie compares texts that have the same letters, all in the cache.
func (c *Collator) breakTie(a, b *Text) (order int, settled bool) {
	sensitivity := c.options.Sensitivity
	if sensitivity == "base" {
		return 0, true
	}
	if sensitivity == "case" || c.options.Locale == "fr-CA" {
		return 0, false
	}
	if order := c.compareLevel(a, b, func(l *letter) string { return l.accents }); order != 0 || sensitivity == "accent" {
		return order, true
	}
	return c.compareLevel(a, b, func(l *letter) string { return l.variants }), c.options.CaseFirst == "false"
}

func (c *Collator) compareLevel(a, b *Text, weights func(*letter) string) int {
	x, y := c.levels[0][:0], c.levels[1][:0]
	for i := range a.length() {
		x, y = append(x, weights(c.cache[a.at(i)])...), append(y, weights(c.cache[b.at(i)])...)
	}
	c.levels = [2][]byte{x, y}
	return bytes.Compare(x, y)
}

func (c *Collator) letterAt(text *Text, i int) *letter {
	if i >= text.length() {
		return endOfText
	}
	char := text.at(i)
	if int(char) >= len(c.cache) {
		return complexLetter
	}
	if c.cache[char] == nil {
		c.cache[char] = c.weighAlone(rune(char))
	}
	return c.cache[char]
}

// weighAlone needs one primary weight. With the numeric option a digit has several.
func (c *Collator) weighAlone(char rune) *letter {
	c.buffer.Reset()
	key := c.key(c.prepare(string(char)))
	ranks := c.order.ranks(nil, key.letters)
	if len(ranks) != 1 || unicode.IsMark(char) || char == '·' || char == '\u0387' { // a middle dot joins an l
		return complexLetter
	}
	return &letter{ranks[0], string(key.accents), string(key.variants)}
}
