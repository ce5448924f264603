package segment

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/clipperhouse/uax29/v2/sentences"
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
		split := New(text, "en", "word", func() {})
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
	text := New(strings.Repeat("😀", 10000), "en", "grapheme", func() { polls++ })
	for _, index := range []int{19999, 3} {
		if got, _ := text.Containing(index); got != (Segment{Start: index - 1, End: index + 1}) {
			t.Errorf("at %d: got %v", index, got)
		}
	}
	if polls == 0 {
		t.Error("the search never polled")
	}
}

func TestRespellingKeepsSentences(t *testing.T) {
	ends := func(text string) (ends []int) {
		for found := sentences.FromString(text); found.Next(); {
			ends = append(ends, len([]rune(text[:found.End()])))
		}
		return ends
	}
	random, letters := rand.New(rand.NewPCG(1, 2)), []rune("aA1..?,  \t\u00a0\n))(\"'»❛⸀🙶\u0301\u200d\u00ad中")
	for range 20000 {
		text := make([]rune, 8)
		for i := range text {
			text[i] = letters[random.IntN(len(letters))]
		}
		if got, want := ends(respellSentences(string(text), false)), ends(string(text)); !slices.Equal(got, want) {
			t.Fatalf("%+q: got %v, want %v", string(text), got, want)
		}
	}
}

// Without the respelling, this takes most of an hour.
func TestLongRunsInASentence(t *testing.T) {
	text := "a." + strings.Repeat(")", 300_000) + strings.Repeat(" ", 300_000)
	if got, _ := New(text+"B", "en", "sentence", func() {}).Containing(0); got.End != len(text) {
		t.Errorf("got %v", got)
	}
}
