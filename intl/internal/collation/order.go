package collation

import (
	"math"
	"slices"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Where x/text's large weights start.
const (
	han         = 0x10000  // in code point order
	unknown     = 0x50000  // plus the code point, for a character that is newer than its tables
	tailoredHan = 0x160000 // in a locale's order
)

// An order moves primary weights: a locale's own scripts go first, and new symbols go among the old ones.
type order struct {
	emoticons, currencies, digits, letters int // the first weight of each
	scripts                                []span
}

type span struct{ first, last int }

func (c *Collator) newOrder(scripts []string) order {
	o := order{emoticons: c.weight('😀'), currencies: c.weight('¤'), digits: c.weight('0'), letters: c.weight('a')}
	for _, script := range scripts {
		o.scripts = append(o.scripts, c.span(script))
	}
	return o
}

// weight returns a character's first primary weight, or 0.
func (c *Collator) weight(char rune) (weight int) {
	c.buffer.Reset()
	if letters := c.key(string(char)).letters; len(letters) > 0 {
		weight, _ = primary(letters)
	}
	return weight
}

func (c *Collator) span(script string) span {
	if script == "Han" { // the last of the living scripts, and too large to go through
		return span{c.weight('ㄩ') + 1, unknown - 1}
	}
	s, letters := span{first: math.MaxInt}, c.weight('a')
	for _, block := range unicode.Scripts[script].R16 {
		for char := rune(block.Lo); char <= rune(block.Hi); char += rune(block.Stride) {
			if !unicode.In(char, unicode.Ll, unicode.Lo, unicode.Mc, unicode.Mn) || !norm.NFKD.IsNormalString(string(char)) {
				continue
			}
			if weight := c.weight(char); weight >= letters && weight < unknown {
				s = span{min(s.first, weight), max(s.last, weight)}
			}
		}
	}
	return s
}

// ranks appends the places of a key's letters.
func (o order) ranks(ranks []int64, letters []byte) []int64 {
	for len(letters) > 0 {
		weight, size := primary(letters)
		ranks, letters = append(ranks, o.rank(weight)), letters[size:]
	}
	return ranks
}

// rank packs a script's place, a weight, and a number that sorts those which share a weight.
func (o order) rank(weight int) int64 {
	const width = 21
	within := 0
	if weight >= tailoredHan {
		weight, within = han-1, weight-tailoredHan
	} else if char := rune(weight - unknown); char > 0 {
		switch {
		case unicode.Is(unicode.Sc, char):
			return int64(o.digits-1)<<width | int64(char)
		case char >= 0x1f300 && char <= 0x1f5ff || char >= 0x1f900 && char <= 0x1faff:
			return int64(o.emoticons-1)<<width | int64(char)
		case unicode.IsSymbol(char):
			return int64(o.currencies-1)<<width | int64(char)
		}
	}
	place := 0
	if weight >= o.letters {
		if place = 1 + slices.IndexFunc(o.scripts, func(s span) bool { return s.first <= weight && weight <= s.last }); place == 0 {
			place = 1 + len(o.scripts)
		}
	}
	return (int64(place)<<width|int64(weight))<<width | int64(within)
}
