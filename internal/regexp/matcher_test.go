package regexp

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/cjs/cjs/internal/regexp/parse"
)

var errOutOfPolls = errors.New("out of polls")

func compileSource(t testing.TB, source, letters string) *Regexp {
	t.Helper()
	flags, _ := parse.ParseFlags(letters)
	re, err := Compile(utf16.Encode([]rune(source)), flags)
	if err != nil {
		t.Fatal(err)
	}
	return re
}

func wide(text string) Text { return Text{Units: utf16.Encode([]rune(text))} }

// withPolls bounds a matcher's work without a clock.
func withPolls(left int) *Matcher {
	return &Matcher{Poll: func() error {
		if left--; left < 0 {
			return errOutOfPolls
		}
		return nil
	}}
}

func TestMatchGivesNodesCaptures(t *testing.T) {
	for _, c := range []struct {
		source, flags, subject string
		start                  int
		want                   []int
	}{
		{`(?:(a)|(b))*`, "", "ab", 0, []int{0, 2, -1, -1, 1, 2}},
		{`(a*)*`, "", "b", 0, []int{0, 0, -1, -1}},
		{`(a*)+`, "", "b", 0, []int{0, 0, 0, 0}},
		{`(?<=(\d+)(\d+))$`, "", "1053", 0, []int{4, 4, 0, 1, 1, 4}},
		{`(?<=\1(a))b`, "", "ab aab", 0, []int{5, 6, 4, 5}},
		{`(?=(a+))a*b\1`, "", "baaabac", 0, []int{3, 6, 3, 4}},
		{`(?:(?<n>a)|(?<n>b))\k<n>`, "", "abb", 0, []int{1, 3, -1, -1, 1, 2}},
		{`(𐐀)\1`, "iu", "𐐀𐐨", 0, []int{0, 4, 0, 2}},
		{`(?:){4000000000}a{0,4000000000}`, "", "aa", 0, []int{0, 2}},
		{`((a{1000}){1000}){1000}`, "", "aa", 0, nil},
		{`.`, "uy", "😀x", 1, []int{0, 2}},
		{`x`, "uy", "😀x", 1, nil},
		{`\ude00`, "u", "😀x", 1, nil},
		{`(?<!^)`, "uy", "😀x", 1, []int{1, 1}},
		{`\B`, "u", "a😀", 0, []int{2, 2}},
	} {
		got, err := new(Matcher).Match(compileSource(t, c.source, c.flags), wide(c.subject), c.start, strings.Contains(c.flags, "y"))
		if err != nil || !slices.Equal(got, c.want) {
			t.Errorf("/%s/%s on %q = %v, %v, want %v", c.source, c.flags, c.subject, got, err, c.want)
		}
	}
}

func TestExponentialPatternsAnswer(t *testing.T) {
	for source, length := range map[string]int{
		`^(a+)+$`: 50000, `(a|aa)*b`: 50000, `^(\w+\s?)*$`: 50000, `(a*)*b`: 50000, `(?:a?|a*?)+b`: 50000,
		`a*a*a*a*a*b`: 50000, `[ab]a*c`: 50000, `(a{1,30}){1,30}b`: 300, `(?=(a+)+b)`: 1000, `(?<=b(a+)+)!`: 1000,
		`^(?:(?=a*)a|(?!b)a)*$`: 1000, `(?:a?){40}a{40}b`: 100,
		strings.Repeat("(?:", 6) + "a|a" + strings.Repeat("){1,9999}", 6) + "b": 12,
	} {
		re, subject := compileSource(t, source, ""), strings.Repeat("a", length)+"!"
		if got, err := withPolls(1000).Match(re, Text{ASCII: subject}, 0, false); got != nil || err != nil {
			t.Errorf("/%s/ = %v, %v, want a miss", source, got, err)
		}
	}
	got, err := withPolls(100).Match(compileSource(t, `(a+)+b`, ""), Text{ASCII: strings.Repeat("a", 99) + "!aab"}, 0, false)
	if want := []int{100, 103, 100, 102}; err != nil || !slices.Equal(got, want) {
		t.Errorf("a match after thrashing = %v, %v, want %v", got, err, want)
	}
}

func TestDeeplyNestedLoopsMatch(t *testing.T) {
	re := compileSource(t, "^"+strings.Repeat("(?:x", 40)+"a*"+strings.Repeat(")*", 40)+"b", "")
	subject := strings.Repeat("x", 40) + "aaxb"
	if got, err := new(Matcher).Match(re, Text{ASCII: subject}, 0, false); err != nil || !slices.Equal(got, []int{0, len(subject)}) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestHugeProgramIsRefused(t *testing.T) {
	root := &parse.Node{Op: parse.TextEnd}
	for range 40 {
		root = &parse.Node{Op: parse.Sequence, Subs: []*parse.Node{root, root}}
	}
	if _, err := compile(&parse.Tree{Root: root}, false); !errors.Is(err, errTooLarge) {
		t.Errorf("got %v", err)
	}
}

func TestPollEndsAnyWork(t *testing.T) {
	subject := Text{ASCII: strings.Repeat("a", 1<<21) + "!"}
	for _, source := range []string{`^(a+)+\1$`, `b`, `[bc]`, `(?:a|b)*$`, `a(?=a*!)b?c`} {
		if _, err := withPolls(3).Match(compileSource(t, source, ""), subject, 0, false); !errors.Is(err, errOutOfPolls) {
			t.Errorf("/%s/ ended with %v", source, err)
		}
	}
	m, re := withPolls(3), compileSource(t, `^b`, "")
	for range 1 << 20 {
		if _, err := m.Match(re, subject, 0, false); err != nil {
			return
		}
	}
	t.Error("many short matches did not poll")
}

func TestLongSubjectsFitTheStack(t *testing.T) {
	const scale = 64
	subject := `"` + strings.Repeat("ab", 1<<20/scale) + `"`
	m := Matcher{frameLimit: maxFrames / scale}
	for _, source := range []string{`"(?:a|b)*"`, `"(?:[^"\\]|\\.)*"`, `"(?:.|\n)*`} {
		if got, err := m.Match(compileSource(t, source, ""), Text{ASCII: subject}, 0, false); err != nil || got == nil || got[1] != len(subject) {
			t.Errorf("/%s/ = %v, %v", source, got, err)
		}
	}
	if _, err := m.Match(compileSource(t, `(a?){1000000000}`, ""), Text{}, 0, false); !errors.Is(err, ErrBacktrackLimit) {
		t.Errorf("a billion iterations ended with %v", err)
	}
	if len(m.stack) > keptFrames {
		t.Errorf("%d frames were kept", len(m.stack))
	}
}

func TestMatchDoesNotAllocate(t *testing.T) {
	var m Matcher
	re := compileSource(t, `(\w+)@(?:(a|ab)+)\.c`, "")
	for _, subject := range []Text{{ASCII: "to me@aab.c"}, {ASCII: "me@ab.d"}, wide("é me@ab.c")} {
		if count := testing.AllocsPerRun(10, func() { _, _ = m.Match(re, subject, 0, false) }); count != 0 {
			t.Errorf("%v allocates %v times", subject, count)
		}
	}
}
