package parse

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf16"
)

func units(text string) []uint16 { return utf16.Encode([]rune(text)) }

// remainders returns what each way of matching leaves of text, in the order that they are tried.
// It knows only the nodes that classes are made of.
func remainders(node *Node, text []rune, behind bool) (rests [][]rune) {
	switch node.Op {
	case Empty:
		return [][]rune{text}
	case Char, Class:
		if len(text) == 0 {
			return nil
		}
		c, rest := text[0], text[1:]
		if behind {
			c, rest = text[len(text)-1], text[:len(text)-1]
		}
		if node.Op == Char && node.Rune == c || node.Set.Contains(c) {
			return [][]rune{rest}
		}
	case Alternation:
		for _, sub := range node.Subs {
			rests = append(rests, remainders(sub, text, behind)...)
		}
	case Sequence:
		subs := slices.Clone(node.Subs)
		if behind {
			slices.Reverse(subs)
		}
		rests = [][]rune{text}
		for _, sub := range subs {
			var next [][]rune
			for _, rest := range rests {
				next = append(next, remainders(sub, rest, behind)...)
			}
			rests = next
		}
	}
	return rests
}

func mustParse(t *testing.T, pattern, letters string) *Tree {
	t.Helper()
	flags, _ := ParseFlags(letters)
	tree, err := Parse(units(pattern), flags)
	if err != nil {
		t.Fatalf("/%s/%s: %v", pattern, letters, err)
	}
	return tree
}

func TestClassMembers(t *testing.T) {
	for _, c := range []struct{ pattern, flags, in, out string }{
		{`.`, "", "a\uffff", "\n\r\u2028\u2029😀"},
		{`(?s:.)`, "u", "\n😀", ""},
		{`k`, "i", "kK", "\u212a"},
		{`k`, "iu", "kK\u212a", "j"},
		{`(?-i:k)`, "iu", "k", "K"},
		{`σ`, "i", "σςΣ", "s"},
		{`ß`, "i", "ß", "ẞ"},
		{`ß`, "iu", "ßẞ", "s"},
		{`\W`, "i", "ſ\u212a", "sk"},
		{`[\W]`, "iu", "-", "skſ\u212a"},
		{`[^a]`, "i", "b", "aA"},
		{`\P{Lu}`, "iu", "aA1", ""},
		{`\P{Lu}`, "iv", "1", "aA"},
		{`[^\P{Lu}]`, "iu", "", "aA1"},
		{`[^\P{Lu}]`, "iv", "aA", "1"},
		{`[\d-a]`, "", "5-a", "A"},
		{`[\c1\101\400\8\c]`, "", "\x11A 08\\c", "1"},
		{`[\ud83d\ude00-\u{1f601}]`, "u", "😀😁", "😂"},
		{`[[a-z]--[aeiou]--B]`, "iv", "cC", "aAbB"},
		{`[\p{L}&&\p{ASCII}]`, "v", "aZ", "é1"},
		// These two follow the specification. Node 26 does not fold their members.
		{`[\q{a}]`, "iv", "aA", "b"},
		{`\P{ASCII}`, "iv", "é", "ſ\u212a"},
	} {
		root := mustParse(t, c.pattern, c.flags).Root
		for _, char := range c.in + c.out {
			want := strings.ContainsRune(c.in, char)
			if got := remainders(root, []rune{char}, false) != nil; got != want {
				t.Errorf("/%s/%s on %q: got %v", c.pattern, c.flags, char, got)
			}
		}
	}
}

func TestClassStringsMatchLongestFirst(t *testing.T) {
	long := strings.Repeat("a", 2*maxTrieDepth)
	for _, c := range []struct {
		class, flags, text string
		ahead, behind      []int
	}{
		{`[\q{|a|ab|abc|bc|c|xb}]`, "v", "abc", []int{3, 2, 1, 0}, []int{3, 2, 1, 0}},
		{`[\q{ab|kab|bab}]`, "v", "kab", []int{3}, []int{3, 2}},
		{`[\q{ab|Ab|abk}]`, "iv", "AB\u212a", []int{3, 2}, []int{3}},
		{`[\q{ab|abc}--\q{ABC}]`, "iv", "abc", []int{2}, nil},
		{`[\q{ab|abc}&&\q{abc|bc}]`, "v", "abc", []int{3}, []int{3}},
		{`[\q{` + long + `|a` + long + `}]`, "v", "a" + long, []int{33, 32}, []int{33, 32}},
		{`\p{RGI_Emoji}`, "v", "👩🏽\u200d🚀", []int{4, 2, 1}, []int{4, 1}},
	} {
		text := []rune(c.text)
		for behind, want := range map[bool][]int{false: c.ahead, true: c.behind} {
			look := map[bool]string{false: "(?=", true: "(?<="}[behind]
			var got []int
			for _, rest := range remainders(mustParse(t, look+c.class+")", c.flags).Root.Subs[0], text, behind) {
				got = append(got, len(text)-len(rest))
			}
			if !slices.Equal(got, want) {
				t.Errorf("/%s%s)/%s on %q: lengths %v, want %v", look, c.class, c.flags, c.text, got, want)
			}
		}
	}
}
