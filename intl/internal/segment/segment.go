// Package segment splits text into graphemes, words or sentences, by Unicode's annex 29.
package segment

import (
	"sort"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/clipperhouse/uax29/v2/graphemes"
	"github.com/clipperhouse/uax29/v2/sentences"
	"github.com/clipperhouse/uax29/v2/words"
)

// A Segment is a part of a text. Start and End count UTF-16 units.
type Segment struct {
	Start, End int
	WordLike   bool
}

// A Text finds its segments as they are asked for, each once.
type Text struct {
	rest  string
	first func(text string) string
	words bool
	found []boundary
	poll  func()
}

type boundary struct {
	end      int32
	wordLike bool
}

// New takes a locale and a granularity of Intl.Segmenter's. poll is called now and then during a long search.
func New(text, locale, granularity string, poll func()) *Text {
	t := &Text{rest: text, poll: poll}
	switch granularity {
	case "word":
		t.first, t.words = firstWord, true
	case "sentence":
		t.rest = respellSentences(text, locale == "el" || strings.HasPrefix(locale, "el-"))
		t.first = func(text string) string { return sentences.FromString(text).First() }
	default:
		t.first = func(text string) string { return graphemes.FromString(text).First() }
	}
	return t
}

// Containing returns the segment that has the unit at index, if there is one.
func (t *Text) Containing(index int) (Segment, bool) {
	for t.rest != "" && t.start(len(t.found)) <= index {
		t.advance()
	}
	n := len(t.found) - 1
	if index < 0 || index >= t.start(n+1) {
		return Segment{}, false
	}
	if index < t.start(n) {
		n = sort.Search(n, func(i int) bool { return int(t.found[i].end) > index })
	}
	return Segment{t.start(n), int(t.found[n].end), t.found[n].wordLike}, true
}

func (t *Text) start(n int) int {
	if n == 0 {
		return 0
	}
	return int(t.found[n-1].end)
}

func (t *Text) advance() {
	if len(t.found)%4096 == 4095 {
		t.poll()
	}
	piece := t.first(t.rest)
	t.rest = t.rest[len(piece):]
	if !t.words || hangulBoundary(piece) == len(piece) {
		t.add(piece)
		return
	}
	for piece != "" {
		size := hangulBoundary(piece)
		for inner := words.FromString(piece[:size]); inner.Next(); {
			t.add(inner.Value())
		}
		piece = piece[size:]
	}
}

func (t *Text) add(piece string) {
	end := t.start(len(t.found))
	for _, c := range piece {
		end += utf16.RuneLen(c)
	}
	t.found = append(t.found, boundary{int32(end), t.words && isWordLike(piece)})
}

// firstWord keeps a run of Thai or its like whole. ICU splits it by a dictionary, and the annex after every letter.
func firstWord(text string) string {
	end := len(text) - len(strings.TrimLeftFunc(text, isUnspaced))
	if c, _ := utf8.DecodeRuneInString(text); end > 0 && unicode.IsLetter(c) {
		return text[:end]
	}
	return words.FromString(text).First()
}

func isUnspaced(c rune) bool {
	return c >= '\u0e00' && unicode.In(c, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar) && unicode.In(c, unicode.L, unicode.M)
}

// hangulBoundary returns where a word first goes into or out of Hangul syllables, as ICU splits it there.
func hangulBoundary(word string) int {
	inside := false
	for i, c := range word {
		syllable := c >= '가' && c <= '힣'
		if i > 0 && syllable != inside && !unicode.In(c, unicode.M, unicode.Cf) {
			return i
		}
		inside = inside || syllable
	}
	return len(word)
}

func isWordLike(word string) bool {
	connectors := 0
	for _, c := range word {
		if unicode.Is(unicode.Pc, c) {
			connectors++
		}
		if unicode.IsLetter(c) || unicode.IsDigit(c) || unicode.Is(unicode.Nl, c) || connectors > 1 {
			return true
		}
	}
	return false
}
