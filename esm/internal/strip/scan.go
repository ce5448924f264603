package strip

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

type kind uint8

const (
	end  kind = iota
	word      // an identifier, a keyword or a private name
	quoted
	number
	punctuation
)

// token is one token. The parser reads on from a "/" or a "`" that opens a literal, and joins ">" to what follows.
type token struct {
	span
	text    string
	kind    kind
	newLine bool // comes after a line break
}

func isLineBreak(r rune) bool { return r == '\n' || r == '\r' || r == '\u2028' || r == '\u2029' }

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isSpace(r rune) bool { return r == '\ufeff' || unicode.IsSpace(r) }

func (p *parser) next() { p.resume(p.token.end) }

// resume takes the source up to offset as the current token, and scans the next.
func (p *parser) resume(offset int) {
	if p.failed {
		return
	}
	p.previous = p.token
	p.previous.end = offset
	start, newLine := p.skipSpace(offset)
	kind, size := p.measure(start)
	if p.budget -= start + size - p.previous.start; p.budget < 0 {
		p.giveUp()
	}
	if !p.failed {
		p.token = token{span{start, start + size}, p.source[start : start+size], kind, newLine}
	}
}

func (p *parser) skipSpace(at int) (start int, newLine bool) {
	for first := at == 0; at < len(p.source); {
		rest := p.source[at:]
		r, size := utf8.DecodeRuneInString(rest)
		switch {
		case isSpace(r):
			newLine = newLine || isLineBreak(r)
		case r != '/' && r != '#' && r != '<' && r != '-':
			return at, newLine
		case strings.HasPrefix(rest, "/*"):
			comment, _, closed := strings.Cut(rest[2:], "*/")
			if !closed {
				p.failAt(at, "Unterminated block comment")
				return len(p.source), newLine
			}
			size, newLine = len(comment)+len("/**/"), newLine || strings.ContainsFunc(comment, isLineBreak)
		case strings.HasPrefix(rest, "//"), first && strings.HasPrefix(rest, "#!"),
			strings.HasPrefix(rest, "<!--"), (first || newLine) && strings.HasPrefix(rest, "-->"):
			if size = strings.IndexFunc(rest, isLineBreak); size < 0 {
				size = len(rest)
			}
		default:
			return at, newLine
		}
		at += size
	}
	return at, newLine
}

func (p *parser) measure(start int) (kind, int) {
	rest := p.source[start:]
	if rest == "" {
		return end, 0
	}
	switch c := rest[0]; {
	case c == '"' || c == '\'':
		return quoted, p.stringSize(start)
	case isDigit(c), c == '.' && len(rest) > 1 && isDigit(rest[1]):
		return number, numberSize(rest)
	case c == '#':
		return word, 1 + wordSize(rest[1:])
	}
	if size := wordSize(rest); size > 0 {
		return word, size
	}
	return punctuation, punctuationSize(rest)
}

func wordSize(text string) int {
	at := 0
	for at < len(text) {
		r, size := utf8.DecodeRuneInString(text[at:])
		switch {
		case 'a' <= r|0x20 && r|0x20 <= 'z', '0' <= r && r <= '9', r == '_', r == '$', r >= utf8.RuneSelf && !isSpace(r):
		case strings.HasPrefix(text[at:], `\u{`):
			size = len(text) - at - len(strings.TrimPrefix(strings.TrimLeft(text[at+len(`\u{`):], "0123456789abcdefABCDEF"), "}"))
		case r != '\\':
			return at
		}
		at += size
	}
	return at
}

func numberSize(text string) int {
	const digits = "0123456789_"
	rest := strings.TrimLeft(text, digits)
	whole := text[:len(text)-len(rest)]
	legacyOctal := len(whole) > 1 && whole[0] == '0' && !strings.ContainsAny(whole, "89")
	if !legacyOctal {
		rest = strings.TrimLeft(strings.TrimPrefix(rest, "."), digits)
	}
	if len(rest) > 1 && rest[0]|0x20 == 'e' && (rest[1] == '+' || rest[1] == '-') {
		rest = rest[2:]
	}
	return len(text) - len(rest) + wordSize(rest)
}

func punctuationSize(text string) int {
	if strings.IndexByte("=!<+-*/%&|^?.", text[0]) < 0 {
		return 1
	}
	for size := min(3, len(text)); size > 1; size-- {
		switch text[:size] {
		case "===", "!==", "**=", "<<=", "&&=", "||=", "??=", "...",
			"==", "!=", "<=", "<<", "=>", "++", "--", "**", "&&", "||", "??", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=":
			return size
		case "?.":
			if len(text) == size || !isDigit(text[size]) {
				return size
			}
		}
	}
	return 1
}

func (p *parser) stringSize(start int) int {
	text := p.source[start:]
	for at := 1; at < len(text) && text[at] != '\n' && text[at] != '\r'; at++ {
		if text[at] == text[0] {
			return at + 1
		}
		if text[at] == '\\' {
			if at++; strings.HasPrefix(text[at:], "\r\n") {
				at++
			}
		}
	}
	p.failAt(start, "Unterminated string constant")
	return 0
}

func (p *parser) regularExpression() {
	inClass := false
	for at := p.token.start + 1; at < len(p.source) && p.source[at] != '\n' && p.source[at] != '\r'; at++ {
		switch c := p.source[at]; {
		case c == '\\':
			at++
		case c == '[' || c == ']':
			inClass = c == '['
		case c == '/' && !inClass:
			p.resume(at + 1 + wordSize(p.source[at+1:]))
			return
		}
		p.budget--
	}
	p.fail("Unterminated regexp literal")
}

// template reads a template literal, whose substitutions inner parses.
func (p *parser) template(inner func()) {
	start := p.token.start
	for at := p.token.end; at < len(p.source) && !p.failed; at++ {
		switch c := p.source[at]; {
		case c == '\\':
			at++
		case c == '`':
			p.resume(at + 1)
			return
		case c == '$' && strings.HasPrefix(p.source[at:], "${"):
			p.resume(at + len("${"))
			if inner(); !p.is("}") {
				p.expect("}")
			}
			at = p.token.start
		}
	}
	p.failAt(start, "Unterminated template")
}

// operator returns the current token, with the rest of an operator that starts with ">".
func (p *parser) operator() string {
	if p.is(">") {
		for _, long := range [...]string{">>>=", ">>>", ">>=", ">>", ">="} {
			if strings.HasPrefix(p.source[p.token.start:], long) {
				return long
			}
		}
	}
	return p.token.text
}
