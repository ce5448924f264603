package parse

import (
	"reflect"
	"testing"
)

func TestTrees(t *testing.T) {
	char := func(c rune) *Node { return &Node{Op: Char, Rune: c} }
	of := func(subs ...*Node) []*Node { return subs }
	capture := func(index int, sub *Node) *Node { return &Node{Op: Capture, Index: index, Subs: of(sub)} }
	for _, c := range []struct {
		pattern, flags string
		want           *Node
	}{
		{`a|`, "", &Node{Op: Alternation, Subs: of(char('a'), &Node{Op: Empty})}},
		{`😀`, "", &Node{Op: Sequence, Subs: of(char(0xD83D), char(0xDE00))}},
		{`😀`, "u", char('😀')},
		{`\2\c`, "", &Node{Op: Sequence, Subs: of(char(2), char('\\'), char('c'))}},
		{`^(?m:$)$`, "", &Node{Op: Sequence, Subs: of(&Node{Op: TextStart}, &Node{Op: LineEnd}, &Node{Op: TextEnd})}},
		{`\B`, "iu", &Node{Op: WordBoundary, Negated: true, FoldCase: true}},
		{`\b`, "i", &Node{Op: WordBoundary}},
		{`(?<!a)`, "", &Node{Op: Look, Behind: true, Negated: true, Subs: of(char('a'))}},
		{`(a){2,99999999999}?`, "", &Node{
			Op: Repeat, Min: 2, Max: Unbounded, Lazy: true, Index: 1, EndIndex: 2, Subs: of(capture(1, char('a'))),
		}},
		{`(?i:\1)(a)`, "", &Node{Op: Sequence, Subs: of(
			&Node{Op: Backreference, Groups: []int{1}, FoldCase: true}, capture(1, char('a')),
		)}},
		{`\k<n>|(?<n>a)|(?<n>b)`, "", &Node{Op: Alternation, Subs: of(
			&Node{Op: Backreference, Groups: []int{1, 2}}, capture(1, char('a')), capture(2, char('b')),
		)}},
	} {
		if got := mustParse(t, c.pattern, c.flags).Root; !reflect.DeepEqual(got, c.want) {
			t.Errorf("/%s/%s: got %+v, want %+v", c.pattern, c.flags, got, c.want)
		}
	}
}

func TestNamesAreInOrderOfAppearance(t *testing.T) {
	tree := mustParse(t, `(?<b>(?<\u{1d49c}>))()|(?<b>)`, "")
	if want := []Name{{"b", []int{1, 4}}, {"𝒜", []int{2}}}; tree.Groups != 4 || !reflect.DeepEqual(tree.Names, want) {
		t.Errorf("got %d groups and %v, want 4 and %v", tree.Groups, tree.Names, want)
	}
}

const versionPattern = `^v?(0|[1-9]\d*)\.(0|[1-9]\d*)\.(0|[1-9]\d*)(?:-([\da-z-]+(?:\.[\da-z-]+)*))?$`

func TestCheckDoesNotAllocate(t *testing.T) {
	pattern := units(versionPattern + `|\1\S[^\p{Script=Greek}é]`)
	allocations := testing.AllocsPerRun(10, func() {
		if err := Check(pattern, IgnoreCase|Unicode); err != nil {
			t.Fatal(err)
		}
	})
	if allocations > 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func BenchmarkCheck(b *testing.B) {
	pattern := units(versionPattern)
	for b.Loop() {
		_ = Check(pattern, IgnoreCase)
	}
}

func BenchmarkParse(b *testing.B) {
	for _, c := range []struct {
		name, pattern string
		flags         Flags
	}{
		{"version", versionPattern, IgnoreCase},
		{"negations", `\S[^a]`, IgnoreCase},
		{"all-units", `[\x80-\uffff]`, IgnoreCase},
		{"letters", `\p{L}`, IgnoreCase | Unicode},
		{"emoji", `\p{RGI_Emoji}`, UnicodeSets},
	} {
		b.Run(c.name, func(b *testing.B) {
			pattern := units(c.pattern)
			for b.Loop() {
				_, _ = Parse(pattern, c.flags)
			}
		})
	}
}
