package parse

import (
	"strings"
	"testing"
)

// verdicts holds model-written patterns, with the reason that Node 26 gave for refusing each, if any.
var verdicts = []struct{ pattern, flags, reason string }{
	{`(`, "", "Unterminated group"},
	{`a)`, "", "Unmatched ')'"},
	{`(?x)`, "", "Invalid group"},
	{`(?i)`, "", "Invalid group"},
	{`(?i=a)`, "", "Invalid group"},
	{`(?-:a)`, "", "Invalid flag group"},
	{`(?i-:a)`, "", ""},
	{`(?ii:a)`, "", "Repeated flag in flag group"},
	{`(?i-i:a)`, "", "Repeated flag in flag group"},
	{`(?i--m:a)`, "", "Multiple dashes in flag group"},
	{`(?ms-i:a)`, "", ""},
	{`*`, "", "Nothing to repeat"},
	{`a**`, "", "Nothing to repeat"},
	{`^*`, "", "Nothing to repeat"},
	{`\b+`, "", "Nothing to repeat"},
	{`{1}`, "", "Nothing to repeat"},
	{`a{1}{2}`, "", "Nothing to repeat"},
	{`{`, "", ""},
	{`a{1`, "", ""},
	{`}`, "", ""},
	{`]`, "", ""},
	{`a{2,1}`, "", "numbers out of order in {} quantifier"},
	{`a{99999999999,9999999999}`, "", ""},
	{`(?=a)*`, "", ""},
	{`(?<=a)*`, "", "Invalid quantifier"},
	{`\`, "", "\\ at end of pattern"},
	{`[\`, "", "\\ at end of pattern"},
	{`[a`, "", "Unterminated character class"},
	{`[a-`, "", "Unterminated character class"},
	{`[z-a]`, "", "Range out of order in character class"},
	{`[\d-a]`, "", ""},
	{`\c`, "", ""},
	{`[\c1]`, "", ""},
	{`\1`, "", ""},
	{`\8`, "", ""},
	{`\00`, "", ""},
	{`\u12`, "", ""},
	{`\x1`, "", ""},
	{`\k`, "", ""},
	{`\p{Foo}`, "", ""},
	{`(?<a>)\k`, "", "Invalid named reference"},
	{`(?<a>)[\k]`, "", "Invalid escape"},
	{`\k<b>(?<a>)`, "", "Invalid named capture referenced"},
	{`\k<a>(?<a>)`, "", ""},
	{`(?<a`, "", "Invalid capture group name"},
	{`(?<1>)`, "", "Invalid capture group name"},
	{`(?<>)`, "", "Invalid capture group name"},
	{`(?<\u12>)`, "", "Invalid Unicode escape"},
	{`(?<𝒜>)\k<\u{1d49c}>`, "", ""},
	{`(?<\ud835\udc9c>)`, "", ""},
	{`(?<😀>)`, "", "Invalid capture group name"},
	{`(?<a>)(?<a>)`, "", "Duplicate capture group name"},
	{`(?<a>)|(?<a>)`, "", ""},
	{`(?<a>(?<a>`, "", "Unterminated group"},
	{`(?<a>(?<a>)`, "", "Duplicate capture group name"},
	{`(?:(?<a>)|b)(?:c|(?<a>))`, "", "Duplicate capture group name"},
	{`(?:(?<a>)|(?<a>))|(?<a>)`, "", ""},
	{`{`, "u", "Lone quantifier brackets"},
	{`]`, "u", "Lone quantifier brackets"},
	{`a{1`, "u", "Incomplete quantifier"},
	{`(?=a)*`, "u", "Invalid quantifier"},
	{`\c`, "u", "Invalid Unicode escape"},
	{`[\c1]`, "u", "Invalid Unicode escape"},
	{`\1`, "u", "Invalid escape"},
	{`\1()`, "u", ""},
	{`[\1]`, "u", "Invalid decimal escape"},
	{`\00`, "u", "Invalid decimal escape"},
	{`\-`, "u", "Invalid escape"},
	{`[\-]`, "u", ""},
	{`\u12`, "u", "Invalid Unicode escape"},
	{`\u{110000}`, "u", "Invalid Unicode escape"},
	{`\u{10ffff}`, "u", ""},
	{`\x1`, "u", "Invalid escape"},
	{`\k`, "u", "Invalid named reference"},
	{`[\d-a]`, "u", "Invalid character class"},
	{`[😀-😁]`, "u", ""},
	{`\p`, "u", "Invalid property name"},
	{`\p{Foo}`, "u", "Invalid property name"},
	{`[\p{Foo}]`, "u", "Invalid property name in character class"},
	{`\p{lu}`, "u", "Invalid property name"},
	{`\p{Greek}`, "u", "Invalid property name"},
	{`\p{sc=Grek}`, "u", ""},
	{`\p{sc=Hrkt}`, "u", "Invalid property name"},
	{`\p{gc=ASCII}`, "u", "Invalid property name"},
	{`\p{=L}`, "u", "Invalid property name"},
	{`\p{RGI_Emoji}`, "u", "Invalid property name"},
	{`[\q{a}]`, "u", "Invalid escape"},
	{`\p{RGI_Emoji}`, "v", ""},
	{`\P{RGI_Emoji}`, "v", "Invalid property name"},
	{`[^\p{RGI_Emoji}]`, "v", "Negated character class may contain strings"},
	{`[^\q{a|b}]`, "v", ""},
	{`[^\q{}]`, "v", "Negated character class may contain strings"},
	{`[^\q{ab}&&a]`, "v", ""},
	{`[^\q{ab}--]`, "v", "Negated character class may contain strings"},
	{`[a&&&b]`, "v", "Invalid character in character class"},
	{`[a&&b--c]`, "v", "Invalid set operation in character class"},
	{`[ab&&c]`, "v", "Invalid set operation in character class"},
	{`[a-b--c]`, "v", "Invalid set operation in character class"},
	{`[a-b-c]`, "v", "Invalid character class"},
	{`[a-]`, "v", "Invalid character in character class"},
	{`[(]`, "v", "Invalid character in character class"},
	{`[a!!]`, "v", "Invalid set operation in character class"},
	{`[\!]`, "v", ""},
	{`[\q]`, "v", "Invalid escape"},
	{`[\q{a`, "v", "Unterminated character class"},
	{`[\q{\d}]`, "v", "Invalid escape"},
	{`[[a]--[b]]`, "v", ""},
	{`[[a]`, "v", "Unterminated character class"},
}

func reason(err error) string {
	if err == nil {
		return ""
	}
	return err.Error()
}

func expectVerdict(t *testing.T, pattern, letters, want string) {
	t.Helper()
	flags, _ := ParseFlags(letters)
	_, err := Parse(units(pattern), flags)
	if parsed, checked := reason(err), reason(Check(units(pattern), flags)); parsed != want || checked != want {
		t.Errorf("/%.40s/%s: Parse says %q and Check says %q, want %q", pattern, letters, parsed, checked, want)
	}
}

func TestVerdictsAreNodes(t *testing.T) {
	for _, v := range verdicts {
		expectVerdict(t, v.pattern, v.flags, v.reason)
	}
}

func TestLimits(t *testing.T) {
	nest := func(open, shut string, depth int) string {
		return strings.Repeat(open, depth) + strings.Repeat(shut, depth)
	}
	expectVerdict(t, strings.Repeat("()", 32767), "", "")
	expectVerdict(t, strings.Repeat("()", 32768), "", "Too many captures")
	expectVerdict(t, nest("(?:", ")", maxDepth), "", "")
	expectVerdict(t, nest("(?:", ")", 100*maxDepth), "", "Regular expression too large")
	expectVerdict(t, nest("[", "]", maxDepth), "v", "")
	expectVerdict(t, nest("[", "]", 100*maxDepth), "v", "Maximum call stack size exceeded")
}

func FuzzParse(f *testing.F) {
	for _, v := range verdicts {
		flags, _ := ParseFlags(v.flags)
		f.Add([]byte(v.pattern), uint8(flags))
		f.Add([]byte("(?<="+v.pattern+")"), uint8(flags|IgnoreCase))
	}
	f.Fuzz(func(t *testing.T, source []byte, bits uint8) {
		flags, ok := ParseFlags(Flags(bits).String())
		if !ok {
			return
		}
		pattern := units(string(source))
		for i, unit := range pattern {
			// Bytes that are not UTF-8 stand for surrogates, which UTF-8 cannot spell.
			if unit == 0xFFFD {
				pattern[i] = 0xD800 | uint16(source[i]&1)<<10
			}
		}
		tree, err := Parse(pattern, flags)
		if checked := Check(pattern, flags); reason(checked) != reason(err) {
			t.Fatalf("Parse says %v, and Check says %v", err, checked)
		}
		if err == nil {
			expectWellFormed(t, tree, tree.Root)
		}
	})
}

func expectWellFormed(t *testing.T, tree *Tree, node *Node) {
	last := rune(0xFFFF)
	if tree.Unicode {
		last = 0x10FFFF
	}
	previous := rune(-2)
	for _, r := range node.Set {
		if r.Lo <= previous+1 || r.Hi < r.Lo || r.Hi > last {
			t.Fatalf("malformed set %v", node.Set)
		}
		previous = r.Hi
	}
	if node.Rune < 0 || node.Rune > last {
		t.Fatalf("character %#x is out of range", node.Rune)
	}
	for _, group := range node.Groups {
		if group < 1 || group > tree.Groups {
			t.Fatalf("reference to group %d of %d", group, tree.Groups)
		}
	}
	for _, sub := range node.Subs {
		expectWellFormed(t, tree, sub)
	}
}
