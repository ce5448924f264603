package collation

import (
	"bytes"
	"cmp"
)

// compareLetters settles most comparisons without sort keys. The texts are the same before start.
func (c *Collator) compareLetters(a, b *Text, start int) (order int, settled bool) {
	for start > 0 && (c.inNumber(a.at(start-1)) || !c.breaksAfter(a, start-1) || !c.breaksAfter(b, start-1)) {
		start--
	}
	numbers := false
	for i, j := start, start; ; i, j = i+1, j+1 {
		x, y := c.letter(a.at(i)), c.letter(b.at(j))
		if x == complexLetter || y == complexLetter {
			return 0, false
		}
		if order = cmp.Compare(x.rank, y.rank); order == 0 && c.inNumber(a.at(i)) {
			order, i, j = compareNumbers(a, b, i, j)
			numbers = true
		}
		switch {
		case !c.breaksAfter(a, i) || !c.breaksAfter(b, j):
			return 0, false
		case order != 0:
			return order, true
		case x != endOfText:
		case c.options.Sensitivity == "base":
			return 0, true
		case numbers:
			return 0, false
		default:
			return c.breakTie(a, b, start, i)
		}
	}
}

// breaksAfter reports whether what follows a character leaves its weight alone.
// It looks two ahead, for the ccs of Hungarian, and a dž whose mark stands apart.
func (c *Collator) breaksAfter(text *Text, i int) bool {
	next := text.at(i + 1)
	return c.apart(text.at(i), next) && c.apart(next, text.at(i+2))
}

// compareNumbers also returns the place of each one's last digit.
func compareNumbers(a, b *Text, i, j int) (order, lastOfA, lastOfB int) {
	i, endOfA := a.number(i)
	j, endOfB := b.number(j)
	for order = cmp.Compare(endOfA-i, endOfB-j); order == 0 && i < endOfA; i, j = i+1, j+1 {
		order = cmp.Compare(a.at(i), b.at(j))
	}
	return order, endOfA - 1, endOfB - 1
}

// breakTie compares texts that have the same letters from start to end.
func (c *Collator) breakTie(a, b *Text, start, end int) (order int, settled bool) {
	sensitivity := c.options.Sensitivity
	if sensitivity == "case" || c.options.Locale == "fr-CA" {
		return 0, false
	}
	level := func(weights func(*letter) string) int {
		x, y := c.levels[0][:0], c.levels[1][:0]
		for i := start; i < end; i++ {
			x, y = append(x, weights(c.letter(a.at(i)))...), append(y, weights(c.letter(b.at(i)))...)
		}
		c.levels = [2][]byte{x, y}
		return bytes.Compare(x, y)
	}
	if order := level(func(l *letter) string { return l.accents }); order != 0 || sensitivity == "accent" {
		return order, true
	}
	return level(func(l *letter) string { return l.variants }), c.options.CaseFirst == "false"
}
