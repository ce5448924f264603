package stacks

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// These read the text around a position. They give up on whatever only a parser could be sure of.

const spaces = " \t\r\n"

func isWordPart(r rune) bool {
	return r == '_' || r == '$' || r == '#' || unicode.IsLetter(r) || unicode.IsDigit(r)
}

// wordStart returns where the word that ends at end starts.
func wordStart(text string, end int) int { return len(strings.TrimRightFunc(text[:end], isWordPart)) }

func wordEnd(text string, start int) int {
	return len(text) - len(strings.TrimLeftFunc(text[start:], isWordPart))
}

func isKeyword(word string) bool {
	const keywords = " await break case catch class const continue default delete do else enum export extends finally for function if import in" +
		" instanceof let new of return static switch throw try typeof var void while with yield "
	return strings.Contains(keywords, " "+word+" ")
}

// callStart moves from a call's parenthesis, where goja places it, to the name before that, where V8 does.
func callStart(text string, offset int) int {
	if !strings.HasPrefix(text[offset:], "(") {
		return offset
	}
	end := len(strings.TrimRight(text[:offset], " \t"))
	if start := wordStart(text, end); start < end && text[start] != '#' && !isKeyword(text[start:end]) {
		return start
	}
	return offset
}

// units is the length of text in UTF-16.
func units(text string) (count int) {
	for _, r := range text {
		count += utf16.RuneLen(r)
	}
	return count
}

// lineAt returns the number of an offset's line, and the part of that line before it.
func lineAt(text string, offset int) (line int, before string) {
	return 1 + strings.Count(text[:offset], "\n"), text[1+strings.LastIndexByte(text[:offset], '\n') : offset]
}

// sourceURL returns the name that a comment at the end of a script gives it, or "".
func sourceURL(text string) string {
	for text != "" {
		text = strings.TrimRight(text, spaces)
		start := strings.LastIndexByte(text, '\n') + 1
		line := text[start:]
		for _, marker := range [...]string{"//# sourceURL=", "//@ sourceURL="} {
			if _, url, ok := strings.Cut(line, marker); ok && !strings.ContainsAny(url, " \t'\"`") {
				return url
			}
		}
		// The Function constructor closes the body on a line of its own.
		if line != "})" && !strings.HasPrefix(line, "//") {
			break
		}
		text = text[:start]
	}
	return ""
}

// assignedName is V8's name for an anonymous function that follows before, as in "A.prototype.b = ".
func assignedName(before string) string {
	before, ok := strings.CutSuffix(strings.TrimRight(before, spaces), "=")
	if !ok {
		return ""
	}
	before = strings.TrimRight(before, spaces)
	target := before[len(strings.TrimRightFunc(before, func(r rune) bool { return r == '.' || isWordPart(r) })):]
	return strings.Join(slices.DeleteFunc(strings.Split(target, "."), func(part string) bool {
		return part == "" || part == "prototype" || part == "this"
	}), ".")
}

// trimBack drops the space that ends text. It returns "" if that could end a comment.
func trimBack(text string) string {
	trimmed := strings.TrimRight(text, spaces)
	if strings.Contains(text[len(trimmed):], "\n") && strings.Contains(trimmed[strings.LastIndexByte(trimmed, '\n')+1:], "//") {
		return ""
	}
	return trimmed
}

// opener returns the offset of the bracket that the last byte of text closes, or -1.
func opener(text string) int {
	depth := 0
	for i := len(text) - 1; i >= 0; i-- {
		switch c := text[i]; c {
		case ')', ']', '}':
			depth++
		case '(', '[', '{':
			if depth--; depth == 0 {
				return i
			}
		case '\'', '"':
			start := strings.LastIndexByte(text[:i], c)
			if start < 1 || strings.ContainsAny(text[start-1:i], "\\\n") {
				return -1
			}
			i = start
		case '/', '`':
			return -1
		}
	}
	return -1
}

// chainBefore reads the names, properties and calls with which text ends. It returns them as V8 prints them, or "", and the text before them.
func chainBefore(text string) (chain, before string) {
	for text = trimBack(text); text != ""; text = trimBack(text) {
		switch last := text[len(text)-1]; last {
		case ')', ']':
			start := opener(text)
			if start < 0 {
				return "", ""
			}
			link := "(...)"
			if last == ']' {
				if link = subscript(text[start+1 : len(text)-1]); link == "" {
					return "", ""
				}
			}
			chain, text = link+chain, text[:start]
			continue
		}
		start := wordStart(text, len(text))
		word := text[start:]
		if first, _ := utf8.DecodeRuneInString(word); word == "" || unicode.IsDigit(first) {
			break
		}
		before = strings.TrimRight(text[:start], spaces)
		switch {
		case strings.HasSuffix(before, "?."):
			chain, text = "?."+word+chain, before[:len(before)-2]
		case strings.HasSuffix(before, ".") && !strings.HasSuffix(before, "..."):
			chain, text = "."+word+chain, before[:len(before)-1]
		case isKeyword(word) || word == "super" || strings.HasSuffix(before, "*/"):
			return "", ""
		case before[wordStart(before, len(before)):] == "new":
			if _, rest, ok := strings.Cut(chain, "(...)"); ok {
				return "(intermediate value)" + rest, ""
			}
			return "", ""
		default:
			return word + chain, before
		}
	}
	return "", ""
}

func subscript(key string) string {
	key = strings.TrimSpace(key)
	if n := len(key); n > 2 && (key[0] == '\'' || key[0] == '"') && strings.IndexByte(key[1:], key[0]) == n-2 {
		return "." + key[1:n-1]
	}
	if key != "" && strings.TrimFunc(key, func(r rune) bool { return r == '.' || isWordPart(r) }) == "" {
		return "[" + key + "]"
	}
	return ""
}

// chainAround is chainBefore for a whole expression whose last name or call is at offset.
func chainAround(text string, offset int) (chain, before, after string) {
	end := wordEnd(text, offset)
	if strings.HasPrefix(text[offset:], "(") {
		if end = offset + strings.IndexByte(text[offset:], ')') + 1; opener(text[:end]) != offset {
			return "", "", ""
		}
	}
	after = strings.TrimLeft(text[end:], spaces)
	next, _ := utf8.DecodeRuneInString(after)
	endsLine := strings.Contains(text[end:len(text)-len(after)], "\n") && isWordPart(next)
	if end == offset || after != "" && !endsLine && !strings.ContainsRune(";,)]}", next) {
		return "", "", ""
	}
	chain, before = chainBefore(text[:end])
	return chain, before, after
}
