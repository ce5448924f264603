package ucd

import (
	"slices"
	"testing"

	"github.com/cjs/cjs/internal/regexp/runeset"
)

func TestLookup(t *testing.T) {
	for _, c := range []struct {
		name, value string
		in, out     rune
	}{
		{"", "Lu", 'A', 'a'},
		{"gc", "Decimal_Number", '٣', 'x'},
		{"", "space", '\u0085', '\ufeff'},
		{"", "Assigned", 'a', 0x10FFFF},
		{"sc", "Hira", 'あ', 'ー'},
		{"scx", "Hiragana", 'ー', 'ア'},
		{"Script", "Sidetic", 0x10940, 'a'}, // new in Unicode 17
		{"", "Basic_Emoji", '😀', '#'},
	} {
		if set := Lookup(c.name, c.value).Set(); !set.Contains(c.in) || set.Contains(c.out) {
			t.Errorf("%s=%s should have %U and not %U", c.name, c.value, c.in, c.out)
		}
	}
	for _, c := range [][2]string{{"", "Greek"}, {"", "lu"}, {"", "fold"}, {"", "Hyphen"}, {"gc", "ASCII"}, {"Block", "ASCII"}, {"sc", ""}} {
		if Lookup(c[0], c[1]) != nil {
			t.Errorf("%s=%s should be unknown", c[0], c[1])
		}
	}
}

func TestEveryPropertyDecodes(t *testing.T) {
	for key, property := range directory() {
		if key.kind == kindCase {
			continue
		}
		set, texts := property.Set(), property.Strings()
		if len(set)+len(texts) == 0 || !slices.Equal(set, runeset.New(slices.Clone(set)...)) || !slices.IsSortedFunc(texts, slices.Compare) {
			t.Errorf("%c %s is empty or out of order", key.kind, key.name)
		}
	}
}

func TestCanonicalize(t *testing.T) {
	for _, c := range []struct{ char, upper, folded rune }{
		{'a', 'A', 'a'}, {'A', 'A', 'a'}, {'1', '1', '1'}, {'ſ', 'ſ', 's'}, {kelvin, kelvin, 'k'}, {'ς', 'Σ', 'σ'},
		{'ß', 'ß', 'ß'}, {'ẞ', 'ẞ', 'ß'}, {'ı', 'ı', 'ı'}, {'ᾀ', 'ᾀ', 'ᾀ'}, {'ᾈ', 'ᾈ', 'ᾀ'}, {'𐐀', '𐐀', '𐐨'},
	} {
		if upper, folded := Canonicalize(c.char, false), Canonicalize(c.char, true); upper != c.upper || folded != c.folded {
			t.Errorf("%c gives %c and %c, want %c and %c", c.char, upper, folded, c.upper, c.folded)
		}
	}
}

func TestCloseOverCaseAgreesWithCanonicalize(t *testing.T) {
	for _, unicode := range []bool{false, true} {
		for _, set := range []runeset.Set{
			{{Lo: 'J', Hi: 'c'}}, {{Lo: 'k', Hi: 'k'}}, {{Lo: 0x80, Hi: 0xFFFF}}, Lookup("", "Lu").Set(), Lookup("", "Lt").Set(),
		} {
			canonical := map[rune]bool{}
			for _, r := range set {
				for c := r.Lo; c <= r.Hi; c++ {
					canonical[Canonicalize(c, unicode)] = true
				}
			}
			closed := CloseOverCase(set, unicode)
			for c := range rune(0x20000) {
				if closed.Contains(c) != canonical[Canonicalize(c, unicode)] {
					t.Fatalf("unicode=%v: the closure of the set from %U is wrong about %U", unicode, set[0].Lo, c)
				}
			}
		}
	}
}
