// Package collation orders text. The weights are x/text's. The options are applied here, since x/text lacks
// caseFirst and the order of scripts, and gets numbers, punctuation and the case level wrong.
package collation

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"
	"golang.org/x/text/unicode/norm"
)

// Options are those of Intl.Collator, resolved.
type Options struct {
	Locale, Collation, Sensitivity, CaseFirst string
	Search, Numeric, IgnorePunctuation        bool
}

// A Collator is not safe for concurrent use.
type Collator struct {
	options Options
	table   *collate.Collator
	buffer  collate.Buffer
	order   order
	respell *strings.Replacer // nil for most locales
	letters string            // for detachCyrillicMarks
	cache   letterCache
	// direct says that x/text's own answer, which stops at the first difference, is right for ASCII.
	direct bool
	ranks  [2][]int64
	levels [2][]byte
}

// New returns a Collator.
func New(options Options) *Collator {
	c := &Collator{options: options, table: collate.New(language.Make(tableFor(options)))}
	c.order = c.newOrder(scriptsFor(options))
	c.letters = norm.NFD.String("йЙ" + inherited(cyrillicLetters, options.Locale))
	if tableFor(options) != "und" {
		c.respell = respelling(inherited(alphabets, options.Locale))
	}
	c.direct = options.Sensitivity == "variant" && options.CaseFirst != "upper"
	return c
}

// Compare returns -1, 0 or 1.
func (c *Collator) Compare(a, b *Text) int {
	start, differ := firstDifference(a, b)
	if !differ {
		return 0
	}
	if order, settled := c.compareLetters(a, b, start); settled {
		return order
	}
	return c.compareKeys(a.decoded(), b.decoded())
}

func (c *Collator) compareKeys(a, b string) int {
	a, b = c.prepare(a), c.prepare(b)
	if c.direct && isASCII(a) && isASCII(b) {
		return c.table.CompareString(a, b)
	}
	c.buffer.Reset()
	x, y := c.key(a), c.key(b)
	c.ranks[0], c.ranks[1] = c.order.ranks(c.ranks[0][:0], x.letters), c.order.ranks(c.ranks[1][:0], y.letters)
	sensitivity := c.options.Sensitivity
	if order := slices.Compare(c.ranks[0], c.ranks[1]); order != 0 || sensitivity == "base" {
		return order
	}
	if sensitivity == "case" {
		return bytes.Compare(c.cases(a), c.cases(b))
	}
	if c.options.Locale == "fr-CA" && !c.options.Search && c.options.Collation == "default" {
		reversePairs(x.accents)
		reversePairs(y.accents)
	}
	if order := bytes.Compare(x.accents, y.accents); order != 0 || sensitivity == "accent" {
		return order
	}
	if c.options.CaseFirst != "false" {
		if order := bytes.Compare(c.cases(a), c.cases(b)); order != 0 {
			return order
		}
	}
	return bytes.Compare(x.variants, y.variants)
}

func (c *Collator) prepare(text string) string {
	if !isASCII(text) {
		text = norm.NFD.String(text)
	}
	if c.respell != nil {
		text = c.respell.Replace(text)
	}
	if !isASCII(text) {
		text = detachCyrillicMarks(text, c.letters)
	}
	if c.options.Numeric {
		text = byMagnitude(text)
	}
	if c.options.IgnorePunctuation {
		text = withoutPunctuation(text)
	}
	return text
}

// A key is x/text's sort key, by level. It lasts until the buffer is reset.
type key struct{ letters, accents, variants []byte }

func (c *Collator) key(text string) key {
	whole, split := c.table.KeyFromString(&c.buffer, text), 0
	for whole[split] != 0 || whole[split+1] != 0 {
		_, size := primary(whole[split:])
		split += size
	}
	end := split + 2
	for whole[end] != 0 || whole[end+1] != 0 {
		end += 2
	}
	return key{whole[:split], whole[split+2 : end], whole[end+2:]}
}

// primary decodes the first weight of a key's letters.
func primary(letters []byte) (weight, size int) {
	if letters[0] < 0x80 {
		return int(letters[0])<<8 | int(letters[1]), 2
	}
	return int(letters[0]&0x7f)<<16 | int(letters[1])<<8 | int(letters[2]), 3
}

// cases has a byte for each primary weight: 0 for the case that comes first, and 1 for the other.
func (c *Collator) cases(text string) (cases []byte) {
	for _, char := range text {
		var rank byte
		if isUpper(char) != (c.options.CaseFirst == "upper") {
			rank = 1
		}
		for letters := c.key(string(char)).letters; len(letters) > 0; {
			_, size := primary(letters)
			cases, letters = append(cases, rank), letters[size:]
		}
	}
	return cases
}

func isUpper(c rune) bool { return unicode.IsUpper(c) || unicode.Is(unicode.Other_Uppercase, c) }

// reversePairs reverses a list of two-byte weights, since Canadian French weighs the last accent first.
func reversePairs(weights []byte) {
	slices.Reverse(weights)
	for pair := range slices.Chunk(weights, 2) {
		slices.Reverse(pair)
	}
}

func isASCII(text string) bool {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}
