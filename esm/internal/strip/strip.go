// Package strip erases TypeScript's types in place, as Node does: they become spaces, and all else stays where it is.
//
// Its parser knows the grammar of JavaScript and TypeScript, and builds no tree.
// JavaScript's early errors are left to the parser that reads the result.
package strip

import (
	"errors"
	"strings"
	"unicode/utf8"
)

// Node's codes for TypeScript that is wrong, and for TypeScript that is more than types.
const (
	CodeInvalid     = "ERR_INVALID_TYPESCRIPT_SYNTAX"
	CodeUnsupported = "ERR_UNSUPPORTED_TYPESCRIPT_SYNTAX"
)

var (
	// ErrTooDeep means that the source is nested too deeply to parse within bounds.
	ErrTooDeep = errors.New("syntax is nested too deeply")
	// ErrNeedsCompiler means that erasing cannot give what a bundler would make of the source.
	ErrNeedsCompiler = errors.New("the source needs a compiler")
)

// Error is a source's fault.
type Error struct {
	Code, Message string
	Offset        int
}

func (e *Error) Error() string { return e.Message }

// Options say how to read a source.
type Options struct {
	MaxDepth int
	// Bundler also erases the imports that no code uses, and the exports that name only a type.
	Bundler bool
	// JSX refuses `<T>(`, which opens an element in such a file.
	JSX bool
}

// Types returns source without its types. The result has the same length and line breaks.
func Types(source string, options Options) (string, error) {
	p := parse(source, options, context{async: true})
	if p.failed && !p.tooDeep && strings.Contains(source, "await") {
		// In a script, await is a name like any other.
		if script := parse(source, options, context{}); !script.failed || script.fault.offset > p.fault.offset {
			p = script
		}
	}
	switch {
	case p.tooDeep:
		return "", ErrTooDeep
	case p.failed:
		return "", p.failure()
	case p.refusal != nil:
		return "", p.refusal
	}
	text := p.edited()
	if !options.Bundler {
		return text, nil
	}
	if p.beyondJavaScript || !p.eraseUnused(text) {
		return "", ErrNeedsCompiler
	}
	return p.edited(), nil
}

type span struct{ start, end int }

// edit blanks a span, or else puts mark in place of the character at its start.
type edit struct {
	span
	mark byte
}

func (p *parser) erase(start, end int) {
	if start >= end {
		return
	}
	// Dropping the edits that this one covers keeps the work linear.
	for n := len(p.edits); n > p.settled && p.edits[n-1].start >= start && p.edits[n-1].end <= end; n-- {
		p.edits = p.edits[:n-1]
	}
	p.edits = append(p.edits, edit{span: span{start, end}})
}

// eraseFrom erases up to the end of the last token taken.
func (p *parser) eraseFrom(start int) { p.erase(start, p.previous.end) }

func (p *parser) eraseToken() {
	p.erase(p.token.start, p.token.end)
	p.next()
}

func (p *parser) put(offset int, mark byte) {
	if !p.failed {
		p.edits = append(p.edits, edit{span{offset, offset + 1}, mark})
	}
}

// eraseStatement keeps the statements on both sides from joining. before is the token before it, and after the one after.
func (p *parser) eraseStatement(statement span, before, after token) {
	p.erase(statement.start, statement.end)
	switch after.text {
	case "(", "[", "`", "+", "-", "/", "/=", "<":
		if before.text == ";" {
			p.put(before.start, ';') // it may have been erased too
		} else if before.text != "" {
			p.put(statement.start, ';')
		}
	}
}

func (p *parser) edited() string {
	if len(p.edits) == 0 {
		return p.source
	}
	// White space of each size keeps a character's length in both UTF-8 and UTF-16.
	blanks := [...]string{1: " ", 2: "\u00a0", 3: "\u2002", 4: " \ufeff"}
	text := []byte(p.source)
	for _, e := range p.edits {
		for at := e.start; at < e.end; {
			r, size := utf8.DecodeRuneInString(p.source[at:])
			if e.mark != 0 {
				copy(text[at:], string(rune(e.mark))+blanks[size-1])
			} else if !isLineBreak(r) && r != '\t' {
				copy(text[at:], blanks[size])
			}
			at += size
		}
	}
	return string(text)
}

func (p *parser) spansLines(start, end int) bool {
	return start < end && strings.ContainsFunc(p.source[start:end], isLineBreak)
}
