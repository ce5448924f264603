package strip

import (
	"strings"
	"unicode/utf8"
)

// arrow parses an arrow function if one starts here.
func (p *parser) arrow(at position) bool {
	if !p.is("(") && !p.is("<") && !p.token.isIdentifier() {
		return false
	}
	async := p.is("async") && p.ahead(func() bool {
		return !p.token.newLine && (p.is("(") || p.is("<") || p.token.isIdentifier() && p.peek().text == "=>")
	})
	if !async && p.token.kind == word {
		if after, _ := p.skipSpace(p.token.end); !strings.HasPrefix(p.source[after:], "=>") {
			return false
		}
	}
	outer, hasBody := p.context, false
	found := p.try(guessArrow, func() bool {
		if async {
			p.next()
		}
		p.context = context{async: async, ambient: p.ambient, local: true}
		if typed := p.arrowHead(); !typed || at&beforeElse == 0 {
			return true
		}
		hasBody = true
		p.arrowBody(at)
		return p.is(":")
	})
	if found && !hasBody {
		p.arrowBody(at)
	}
	p.context = outer
	return found
}

// arrowHead parses up to the body, and reports whether there is a return type.
func (p *parser) arrowHead() (typed bool) {
	if p.token.kind == word {
		p.identifier(binds)
		p.expect("=>")
		return false
	}
	before, start := p.previous.text, p.token.start
	if p.options.JSX && p.is("<") && p.ahead(func() bool { p.next(); return p.is(">") }) {
		p.fail("Expression expected")
	}
	p.typeParameters()
	open := p.token.start
	p.parameters()
	// No line may break after these words, nor before the arrow, so the parentheses move outwards.
	if (before == "async" || before == "return" || before == "yield" || before == "throw") && p.spansLines(start, open) {
		p.put(start, '(')
		p.put(open, ' ')
	}
	closer := p.previous.start
	if typed = p.annotation(); typed && p.is("=>") && p.spansLines(closer, p.previous.end) {
		_, size := utf8.DecodeLastRuneInString(p.source[:p.previous.end])
		p.put(closer, ' ')
		p.put(p.previous.end-size, ')')
	}
	p.expect("=>")
	return typed
}

func (p *parser) arrowBody(at position) {
	if p.is("{") {
		p.block()
	} else {
		p.assignment(at)
	}
}
