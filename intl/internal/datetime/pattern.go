package datetime

import "strings"

// A token is a run of one letter in a pattern, or else its literal text.
type token struct {
	letter byte
	width  int
	text   string
	hebrew bool // its number is written in letters
}

func isLetter(c byte) bool { return c|0x20 >= 'a' && c|0x20 <= 'z' }

// tokenize splits a pattern, and removes the quotes from its text.
func tokenize(pattern string) (tokens []token) {
	var text []byte
	flush := func() {
		if len(text) > 0 {
			tokens, text = append(tokens, token{text: string(text)}), text[:0]
		}
	}
	quoted := false
	for i := 0; i < len(pattern); i++ {
		switch c := pattern[i]; {
		case strings.HasPrefix(pattern[i:], "''"):
			text = append(text, c)
			i++
		case c == '\'':
			quoted = !quoted
		case quoted || !isLetter(c):
			text = append(text, c)
		default:
			flush()
			start := i
			for i+1 < len(pattern) && pattern[i+1] == c {
				i++
			}
			tokens = append(tokens, token{letter: c, width: i + 1 - start})
		}
	}
	flush()
	return tokens
}

func (t token) String() string { return t.text + strings.Repeat(string(rune(t.letter)), t.width) }

// replaceFields rewrites each field of a pattern, and leaves its text as it is.
func replaceFields(pattern string, replace func(token) string) string {
	var result strings.Builder
	quoted := false
	for i := 0; i < len(pattern); {
		c, start := pattern[i], i
		quoted = quoted != (c == '\'')
		if i++; quoted || !isLetter(c) {
			result.WriteByte(c)
			continue
		}
		for i < len(pattern) && pattern[i] == c {
			i++
		}
		result.WriteString(replace(token{letter: c, width: i - start}))
	}
	return result.String()
}

// glue joins the patterns of a date and a time.
func glue(template, date, time string) string {
	return strings.NewReplacer("{0}", time, "{1}", date).Replace(template)
}

// withHourLetter has a pattern count hours in another cycle.
func withHourLetter(pattern string, letter byte) string {
	return replaceFields(pattern, func(t token) string {
		if t.field() == hourField {
			t.letter = letter
		}
		return t.String()
	})
}
