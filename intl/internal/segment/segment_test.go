package segment

import (
	"slices"
	"strings"
	"testing"
)

func TestWords(t *testing.T) {
	for text, want := range map[string][]Segment{
		"a😀 1.5": {{0, 1, true}, {1, 3, false}, {3, 4, false}, {4, 7, true}},
		"a.한국b":  {{0, 1, true}, {1, 2, false}, {2, 4, true}, {4, 5, true}},
		// Known gaps: with its dictionaries, Node finds two words in the first and one in the second.
		"ภาษาไทย": {{0, 7, true}},
		"中文":      {{0, 1, true}, {1, 2, true}},
	} {
		var got []Segment
		split := New(text, "word", func() {})
		for next, ok := split.Containing(0); ok; next, ok = split.Containing(next.End) {
			got = append(got, next)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", text, got, want)
		}
	}
}

func TestLongSearchPollsAndGoesBack(t *testing.T) {
	polls := 0
	text := New(strings.Repeat("😀", 10000), "grapheme", func() { polls++ })
	for _, index := range []int{19999, 3} {
		if got, _ := text.Containing(index); got != (Segment{Start: index - 1, End: index + 1}) {
			t.Errorf("at %d: got %v", index, got)
		}
	}
	if polls == 0 {
		t.Error("the search never polled")
	}
}
