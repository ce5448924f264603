package strip

import (
	"cmp"
	"fmt"
	"strings"
)

const (
	// deepest bounds the recursion whatever the host allows, since overflowing Go's stack ends the process.
	deepest = 100_000
	// A source may be read this many times over, and a short one more often, before guessing is given up.
	rereadings, spareBudget = 64, 1 << 22
)

// state is what a wrong guess takes back.
type state struct {
	token, previous token
	context
	// After a failure every token is the end, so that the parser unwinds by itself.
	failed   bool
	fault    syntaxFault
	refusal  *Error // the first syntax that makes code
	edits    []edit
	settled  int // how many edits came before the current guess
	mentions []mention
}

// context is where the parser is in the program.
type context struct {
	async, generator bool
	ambient          bool // in a `declare`
	local            bool // not in the module's own scope
}

type syntaxFault struct {
	offset          int
	message         string
	expected, found string // if there is no message
}

// A guess is an ambiguity that only parsing on can settle.
type guess uint8

const (
	guessArrow guess = iota
	guessTypeArguments
	guessConstraint
)

type guessAt struct {
	guess
	offset int
}

type parser struct {
	state
	source  string
	options Options

	depth, budget int
	tooDeep       bool
	wrong         map[guessAt]bool // never tried twice, or nested guesses would take exponential time

	beyondJavaScript bool // the result has decorators or other syntax that is not standard
	clauses          []clause
}

func parse(source string, options Options, top context) *parser {
	options.MaxDepth = min(options.MaxDepth, deepest)
	p := &parser{source: source, options: options, budget: rereadings*min(len(source), 1<<24) + len(source) + spareBudget, wrong: map[guessAt]bool{}}
	p.context = top
	for p.next(); p.token.kind != end; {
		p.statement()
	}
	return p
}

func (p *parser) is(text string) bool { return p.token.text == text }

func (p *parser) eat(text string) bool {
	if !p.is(text) {
		return false
	}
	p.next()
	return true
}

func (p *parser) expect(text string) {
	if !p.eat(text) {
		p.stop(syntaxFault{offset: p.token.start, expected: text, found: p.token.text})
	}
}

// until reports whether a list goes on, and takes its closer if not.
func (p *parser) until(closer string) bool {
	if p.is(closer) || p.token.kind == end {
		p.expect(closer)
		return false
	}
	return true
}

func (p *parser) comma(closer string) {
	if !p.is(closer) {
		p.expect(",")
	}
}

func (p *parser) atStatementEnd() bool {
	return p.is(";") || p.is("}") || p.token.newLine || p.token.kind == end
}

func (p *parser) semicolon() {
	if !p.atStatementEnd() {
		p.fail("Expected a semicolon")
	}
	p.eat(";")
}

func (p *parser) fail(message string) { p.failAt(p.token.start, message) }

func (p *parser) failAt(offset int, message string) {
	p.stop(syntaxFault{offset: offset, message: message})
}

func (p *parser) stop(fault syntaxFault) {
	if !p.failed {
		p.failed, p.fault = true, fault
	}
	p.token = token{span: span{len(p.source), len(p.source)}}
}

func (p *parser) failure() *Error {
	message := p.fault.message
	if message == "" {
		message = fmt.Sprintf("Expected '%s', got '%.40s'", p.fault.expected, cmp.Or(p.fault.found, "<eof>"))
	}
	return &Error{CodeInvalid, message, p.fault.offset}
}

func (p *parser) refuse(offset int, message string) {
	if p.refusal == nil {
		p.refusal = &Error{CodeUnsupported, message, offset}
	}
}

func (p *parser) refuseFeature(offset int, feature string) {
	if !p.ambient {
		p.refuse(offset, "TypeScript "+feature+" is not supported in strip-only mode")
	}
}

func (p *parser) giveUp() {
	p.tooDeep = true
	p.fail(ErrTooDeep.Error())
}

// enter counts a level of recursion, which leave ends.
func (p *parser) enter() {
	if p.depth++; p.depth > p.options.MaxDepth {
		p.giveUp()
	}
}

func (p *parser) leave() { p.depth-- }

func (p *parser) restore(saved *state) {
	if !p.tooDeep {
		p.state = *saved
	}
}

// try keeps what attempt read if that succeeds, and otherwise goes back.
func (p *parser) try(g guess, attempt func() bool) bool {
	key := guessAt{g, p.token.start}
	if p.failed || p.wrong[key] {
		return false
	}
	saved := p.state
	p.settled = len(p.edits)
	if attempt() && !p.failed {
		p.settled = saved.settled
		return true
	}
	p.wrong[key] = true
	p.restore(&saved)
	return false
}

// ahead runs test after the current token, and goes back.
func (p *parser) ahead(test func() bool) bool {
	saved := p.state
	p.settled = len(p.edits)
	p.next()
	result := test() && !p.failed
	p.restore(&saved)
	return result
}

func (p *parser) peek() (next token) {
	p.ahead(func() bool { next = p.token; return true })
	return next
}

func (t token) isIdentifier() bool {
	switch t.text {
	case "break", "case", "catch", "class", "const", "continue", "debugger", "default", "delete", "do", "else", "enum", "export",
		"extends", "false", "finally", "for", "function", "if", "import", "in", "instanceof", "new", "null", "return", "super",
		"switch", "this", "throw", "true", "try", "typeof", "var", "void", "while", "with":
		return false
	}
	return t.kind == word && !strings.HasPrefix(t.text, "#")
}

func (t token) startsExpression() bool {
	switch t.text {
	case "(", "[", "{", "`", "/", "/=", "+", "-", "~", "!", "++", "--", "<", "@",
		"class", "delete", "false", "function", "import", "new", "null", "super", "this", "true", "typeof", "void":
		return true
	}
	return t.kind == quoted || t.kind == number || t.isIdentifier() || strings.HasPrefix(t.text, "#")
}

// name takes any word, as after a dot.
func (p *parser) name() {
	if p.token.kind != word {
		p.fail("Expected ident")
	}
	p.next()
}

func (p *parser) identifier(as role) {
	if !p.token.isIdentifier() {
		p.fail("Expected ident")
	}
	p.mention(p.token, as)
	p.next()
}
