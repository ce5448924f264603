package regexp

import (
	"flag"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/cjs/cjs/internal/regexp/parse"
)

var referencePatterns = flag.Int("reference-patterns", 6000, "how many random patterns to compare with the reference matcher")

func oneOf[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

func randomPattern(random *rand.Rand, depth int, atoms []string) string {
	alternatives := make([]string, oneOf(random, 1, 1, 1, 1, 2, 2, 3, 2+4/(depth+1)))
	for i := range alternatives {
		for range oneOf(random, 0, 1, 1, 1, 2, 2, 3) {
			quantifier := oneOf(random, "", "", "", "", "*", "*", "+", "?", "{2}", "{0,2}", "{1,3}", "{2,}")
			if quantifier != "" {
				quantifier += oneOf(random, "", "", "?")
			}
			switch kind := random.IntN(12); {
			case kind == 0:
				alternatives[i] += oneOf(random, "^", "$", `\b`, `\B`)
			case kind == 1 && depth > 0:
				alternatives[i] += oneOf(random, "(?=", "(?!", "(?<=", "(?<!") + randomPattern(random, depth-1, atoms) + ")"
			case kind < 6 && depth > 0:
				alternatives[i] += oneOf(random, "(", "(?:") + randomPattern(random, depth-1, atoms) + ")" + quantifier
			default:
				alternatives[i] += oneOf(random, atoms...) + quantifier
			}
		}
	}
	return strings.Join(alternatives, "|")
}

func TestProgramsAgreeWithReference(t *testing.T) {
	alphabets := []struct {
		atoms []string
		units []uint16
	}{
		{[]string{"a", "a", "b", ".", "[ab]"}, []uint16{'a', 'a', 'b'}},
		{[]string{"a", "b", "ab", "c", `\w`, `\s`, "[^a]", ".", "[^b]", "cab"}, []uint16{'a', 'a', 'b', 'c', 'A', ' ', '\n'}},
		{[]string{"a", "b", ".", `\1`, `\2`}, []uint16{'a', 'a', 'b', 'A'}},
		{
			[]string{"a", "é", "😀", `\ud83d`, `\ude00`, ".", "[^a]", `\W`, "[😀é]", `\1`, "\u6100", "aé"},
			[]uint16{'a', 'é', 'É', 0xD83D, 0xD83D, 0xDE00, 0xDE00, 0x17F, 0x2028, 0x6100},
		},
	}
	random := rand.New(rand.NewPCG(1, 2))
	var m Matcher
	hits := 0
	for range *referencePatterns {
		alphabet := oneOf(random, alphabets...)
		source := randomPattern(random, random.IntN(4), alphabet.atoms) + oneOf(random, "", "", "$", "b")
		flags, _ := parse.ParseFlags(oneOf(random, "", "", "i", "m", "u", "u", "iu", "su"))
		tree, err := parse.Parse(utf16.Encode([]rune(source)), flags)
		if err != nil {
			continue
		}
		var programs []*program
		for _, memoize := range []bool{false, true} {
			p, err := compile(tree, memoize)
			if err != nil {
				t.Fatal(err)
			}
			if !memoize || !p.backreferences {
				programs = append(programs, p)
			}
		}
		for round := range 6 {
			if round == 3 {
				for _, p := range programs {
					p.filter.Store(newStartFilter(p))
				}
			}
			units := make([]uint16, random.IntN(10))
			for i := range units {
				units[i] = oneOf(random, alphabet.units...)
			}
			start, sticky := oneOf(random, 0, random.IntN(len(units)+2)), random.IntN(4) == 0
			oracle := reference{tree, units, 20000}
			want := oracle.search(start, sticky)
			if oracle.steps < 0 {
				continue
			}
			if want != nil {
				hits++
			}
			subjects := []Text{{Units: units}}
			if text := string(utf16.Decode(units)); len(text) == len(units) {
				subjects = append(subjects, Text{ASCII: text})
			}
			for i, p := range programs {
				for _, subject := range subjects {
					if got, err := m.Match(&Regexp{plain: p}, subject, start, sticky); err != nil || !slices.Equal(got, want) {
						t.Fatalf("/%s/%s on %#v from %d (sticky %t, memo %t) = %v, %v, want %v",
							source, flags, subject, start, sticky, i == 1, got, err, want)
					}
				}
			}
		}
	}
	if hits < *referencePatterns {
		t.Errorf("only %d subjects matched", hits)
	}
}

// The reference's subjects fit in one page of the memo, and never make a match start again.
func TestMemoChangesNoResultOnLongSubjects(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	compared, patterns := 0, *referencePatterns/20
	for range patterns {
		source := randomPattern(random, 2, []string{"a", "a", "b", ".", "[ab]", "😀", "[^c]"}) + oneOf(random, "$", "c", "bbc")
		re := compileSource(t, source, oneOf(random, "", "u"))
		memoizing, err := re.memoizing()
		if err != nil {
			t.Fatal(err)
		}
		var text strings.Builder
		for range 6 {
			text.WriteString(strings.Repeat(oneOf(random, "a", "ab", "😀", "aab"), random.IntN(pageBits/2)) + oneOf(random, "", "b", "c", "bbc"))
		}
		subject := wide(text.String())
		want, err := withPolls(8).Match(&Regexp{plain: re.plain}, subject, 0, false)
		if err != nil {
			continue
		}
		compared++
		for _, other := range []*Regexp{re, {plain: memoizing}} {
			if got, err := new(Matcher).Match(other, subject, 0, false); err != nil || !slices.Equal(got, want) {
				t.Fatalf("/%s/ on %q = %v, %v, want %v", source, text.String(), got, err, want)
			}
		}
	}
	if compared < patterns/2 {
		t.Errorf("only %d of %d patterns were compared", compared, patterns)
	}
}
