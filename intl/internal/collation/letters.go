package collation

import (
	"slices"
	"unicode"
)

// A letter has the weights of one character.
type letter struct {
	rank              int64
	accents, variants string
}

var (
	endOfText     = &letter{}
	complexLetter = &letter{} // cannot be weighed alone
)

// A letterCache has the characters that have been met, and what was last learned of their pairs.
type letterCache struct {
	pages [0xa0]*[0x100]*letter // up to the end of Han
	pairs [1 << pairBits]pair
}

const pairBits = 10

type pair struct {
	chars uint32
	apart bool
}

func (c *Collator) letter(char rune) *letter {
	if char == pastEnd {
		return endOfText
	}
	// In the scripts of South and Southeast Asia, longer runs sort as one.
	if int(char>>8) >= len(c.cache.pages) || char >= 0x700 && char < 0x1e00 {
		return complexLetter
	}
	page := &c.cache.pages[char>>8]
	if *page == nil {
		*page = new([0x100]*letter)
	}
	found := &(*page)[char&0xff]
	if *found == nil {
		*found = c.weighAlone(char)
	}
	return *found
}

// weighAlone needs one primary weight. With the numeric option all digits weigh the same, and nothing else may weigh as one.
func (c *Collator) weighAlone(char rune) *letter {
	if c.inNumber(char) {
		return &letter{rank: c.order.rank(c.order.digits)}
	}
	ranks, accents, variants := c.weigh(string(char))
	if len(ranks) != 1 || unicode.IsMark(char) ||
		c.options.Numeric && ranks[0] >= c.order.rank(c.order.digits) && ranks[0] <= c.order.rank(c.weight('9')) {
		return complexLetter
	}
	return &letter{ranks[0], accents, variants}
}

func (c *Collator) weigh(text string) (ranks []int64, accents, variants string) {
	c.buffer.Reset()
	key := c.key(c.prepare(text))
	return c.order.ranks(nil, key.letters), string(key.accents), string(key.variants)
}

func (c *Collator) inNumber(char rune) bool { return c.options.Numeric && isDigit(char) }

// apart reports whether two characters in a row each weigh as they do alone, unlike the ch of Czech.
func (c *Collator) apart(first, second rune) bool {
	const scatter = 0x9e3779b1
	if second == pastEnd {
		return true
	}
	chars := uint32(first)<<16 | uint32(second)
	known := &c.cache.pairs[chars*scatter>>(32-pairBits)]
	if known.chars != chars {
		*known = pair{chars, c.weighPair(first, second)}
	}
	return known.apart
}

func (c *Collator) weighPair(first, second rune) (apart bool) {
	x, y := c.letter(first), c.letter(second)
	if x == complexLetter || y == complexLetter {
		return false
	}
	if c.inNumber(first) || c.inNumber(second) {
		return true
	}
	ranks, accents, variants := c.weigh(string([]rune{first, second}))
	return slices.Equal(ranks, []int64{x.rank, y.rank}) && accents == x.accents+y.accents && variants == x.variants+y.variants
}
