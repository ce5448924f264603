// Package lex splits JavaScript into tokens, to find the few statements that goja's parser refuses.
//
// It never fails. Whether a slash starts a regular expression is judged from the tokens before
// it, which odd code can fool, so callers check their findings against a real parser.
package lex

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/parser"
)

// Kind is the class of a token.
type Kind uint8

// A template's text is a Literal, and each "${" and its "}" are Punctuation.
const (
	End  Kind = iota
	Word      // an identifier or a keyword
	String
	Literal // a number, a regular expression or a template's text
	Punctuation
)

// Token is one token of a source.
type Token struct {
	Text    string
	Offset  int32
	Depth   int32 // of brackets; a bracket is outside itself
	Kind    Kind
	NewLine bool // comes after a line break
}

// Start returns the token's offset, and End the one after it.
func (t Token) Start() int { return int(t.Offset) }

// End returns the offset after the token.
func (t Token) End() int { return int(t.Offset) + len(t.Text) }

// Value returns a string's content or a word's name, without escapes.
func (t Token) Value() string {
	if strings.Contains(t.Text, `\`) {
		if program, err := goja.Parse("", "({"+t.Text+":0})", parser.WithDisableSourceMaps); err == nil {
			object := program.Body[0].(*ast.ExpressionStatement).Expression.(*ast.ObjectLiteral)
			return object.Value[0].(*ast.PropertyKeyed).Key.(*ast.StringLiteral).Value.String()
		}
	}
	if t.Kind == String && len(t.Text) >= 2 {
		return t.Text[1 : len(t.Text)-1]
	}
	return t.Text
}

// Tokens is a source's tokens.
type Tokens []Token

// At returns token i, or an End token.
func (tokens Tokens) At(i int) Token {
	if i < 0 || i >= len(tokens) {
		return Token{}
	}
	return tokens[i]
}

// Match reports whether the tokens from i on are those of pattern, which spaces separate.
// "NAME" stands for any word, and "STRING" for any string.
func (tokens Tokens) Match(i int, pattern string) bool {
	for want := range strings.SplitSeq(pattern, " ") {
		if t := tokens.At(i); t.Text != want && (want != "NAME" || t.Kind != Word) && (want != "STRING" || t.Kind != String) {
			return false
		}
		i++
	}
	return true
}

// IsMember reports whether token i follows a dot.
func (tokens Tokens) IsMember(i int) bool { return tokens.At(i-1).Text == "." }

// Closer returns the index of the bracket that closes the one at i.
func (tokens Tokens) Closer(i int) int {
	depth := tokens.At(i).Depth
	for i++; i < len(tokens) && tokens[i].Depth > depth; {
		i++
	}
	return i
}

type scanner struct {
	source  string
	at      int
	tokens  Tokens
	open    []bracket
	newLine bool
	operand bool  // an operand is expected, so a slash starts a regular expression
	bodies  []int // the depths at which a function or class expression still lacks its body
}

type bracket struct {
	template  bool
	statement bool // a statement may follow its closer
	header    bool // of a statement such as for
	body      bool // of a function or class expression, which holds statements but is an operand
}

// Scan returns the tokens of source.
func Scan(source string) Tokens {
	s := scanner{source: source, tokens: make(Tokens, 0, len(source)/8), operand: true}
	if strings.HasPrefix(source, "#!") {
		s.skipLine()
	}
	for s.at < len(source) {
		s.next()
	}
	return s.tokens
}

func (s *scanner) emit(kind Kind, start int, operand bool) {
	s.at = min(s.at, len(s.source))
	s.tokens = append(s.tokens, Token{Text: s.source[start:s.at], Offset: int32(start), Depth: int32(len(s.open)), Kind: kind, NewLine: s.newLine})
	s.newLine, s.operand = false, operand
}

func (s *scanner) skipLine() {
	if i := strings.IndexAny(s.source[s.at:], "\n\r\u2028\u2029"); i >= 0 {
		s.at += i
	} else {
		s.at = len(s.source)
	}
}

func (s *scanner) next() {
	start, rest := s.at, s.source[s.at:]
	r, size := utf8.DecodeRuneInString(rest)
	switch {
	case isSpace(r):
		s.at += size
		s.newLine = s.newLine || r == '\n' || r == '\r' || r == '\u2028' || r == '\u2029'
	case '0' <= r && r <= '9':
		s.skipWord(true)
		s.emit(Literal, start, false)
	case isWordPart(r):
		s.skipWord(false)
		s.word(start)
	case strings.HasPrefix(rest, "//"):
		s.skipLine()
	case strings.HasPrefix(rest, "/*"):
		comment, _, _ := strings.Cut(rest[2:], "*/")
		s.at += len(comment) + len("/**/")
		s.newLine = s.newLine || strings.Contains(comment, "\n")
	case r == '"' || r == '\'':
		s.skipQuoted(rest[0])
		s.emit(String, start, s.endsImport())
	case r == '/' && s.operand:
		s.skipQuoted('/')
		s.emit(Literal, start, false)
	case r == '`':
		s.at++
		s.template(start)
	default:
		s.punctuation(rest)
	}
}

func isSpace(r rune) bool { return r == ' ' || r == '\uFEFF' || unicode.IsSpace(r) }

func isWordPart(r rune) bool {
	return 'a' <= r|0x20 && r|0x20 <= 'z' || '0' <= r && r <= '9' || r == '_' || r == '$' || r == '#' || r == '\\' || r >= utf8.RuneSelf && !isSpace(r)
}

func (s *scanner) skipWord(number bool) {
	for s.at < len(s.source) {
		r, size := utf8.DecodeRuneInString(s.source[s.at:])
		if !isWordPart(r) && (!number || r != '.') {
			return
		}
		if r == '\\' && strings.HasPrefix(s.source[s.at:], `\u{`) {
			size = max(size, strings.IndexByte(s.source[s.at:min(s.at+16, len(s.source))], '}')+1)
		}
		s.at += size
	}
}

// skipQuoted stops at the end of the line, so that a mistake spreads no further.
func (s *scanner) skipQuoted(quote byte) {
	inClass := false
	for s.at++; s.at < len(s.source) && s.source[s.at] != '\n'; s.at++ {
		switch c := s.source[s.at]; {
		case c == '\\':
			if s.at++; strings.HasPrefix(s.source[s.at:], "\r\n") {
				s.at++
			}
		case quote == '/' && (c == '[' || c == ']'):
			inClass = c == '['
		case c == quote && !inClass:
			s.at++
			return
		}
	}
}

func (s *scanner) template(start int) {
	for ; s.at < len(s.source) && s.source[s.at] != '`'; s.at++ {
		if s.source[s.at] == '\\' {
			s.at++
		} else if strings.HasPrefix(s.source[s.at:], "${") {
			s.emit(Literal, start, false)
			s.at += len("${")
			s.emit(Punctuation, s.at-len("${"), true)
			s.open = append(s.open, bracket{template: true})
			return
		}
	}
	s.at++
	s.emit(Literal, start, false)
}

func (s *scanner) punctuation(rest string) {
	start, previous := s.at, s.tokens.At(len(s.tokens)-1)
	s.at++
	switch rest[0] {
	case '(':
		header := slices.Contains([]string{"if", "while", "for", "with"}, previous.Text) && !s.tokens.IsMember(len(s.tokens)-1)
		header = header || s.tokens.Match(len(s.tokens)-2, "for await")
		s.emit(Punctuation, start, true)
		s.open = append(s.open, bracket{statement: header, header: header})
	case '[', '{':
		block := rest[0] == '{' && (!s.operand || slices.Contains([]string{"", ";", "{", "}", ")", "=>", "else", "do"}, previous.Text))
		// Among statements, a colon most likely ends a label or a case.
		block = block || rest[0] == '{' && previous.Text == ":" && s.amongStatements()
		body := rest[0] == '{' && s.takeBody()
		s.emit(Punctuation, start, true)
		s.open = append(s.open, bracket{statement: block && !body, body: body})
	case ')', ']', '}':
		var closed bracket
		if last := len(s.open) - 1; last >= 0 {
			closed, s.open = s.open[last], s.open[:last]
		}
		// The word was a property's name, as in {a, class: 1}.
		for last := len(s.bodies) - 1; last >= 0 && s.bodies[last] > len(s.open); last-- {
			s.bodies = s.bodies[:last]
		}
		if s.emit(Punctuation, start, closed.statement); closed.template {
			s.template(s.at)
		}
	default:
		for _, long := range [...]string{"...", "++", "--", "=>"} {
			if strings.HasPrefix(rest, long) {
				s.at = start + len(long)
			}
		}
		text := s.source[start:s.at]
		s.emit(Punctuation, start, text != "++" && text != "--" || s.operand)
	}
}
