package strip

import "strings"

// position is what the syntax around an expression forbids in it.
type position uint8

const (
	anywhere   position = 0
	noIn       position = 1 // the head of a for statement
	beforeElse position = 2 // between "?" and ":", where `(a) : b => c` is not an arrow function
)

const relational, exponent = 8, 12

func precedence(operator string) int {
	switch operator {
	case "??":
		return 1
	case "||":
		return 2
	case "&&":
		return 3
	case "|":
		return 4
	case "^":
		return 5
	case "&":
		return 6
	case "==", "!=", "===", "!==":
		return 7
	case "<", ">", "<=", ">=", "in", "instanceof", "as", "satisfies":
		return relational
	case "<<", ">>", ">>>":
		return 9
	case "+", "-":
		return 10
	case "*", "/", "%":
		return 11
	case "**":
		return exponent
	}
	return 0
}

func (p *parser) expression(at position) {
	for p.assignment(at); p.eat(","); {
		p.assignment(at)
	}
}

func (p *parser) parenthesized() {
	p.expect("(")
	p.expression(anywhere)
	p.expect(")")
}

func (p *parser) assignment(at position) {
	p.enter()
	defer p.leave()
	if p.generator && p.eat("yield") {
		if !p.token.newLine && (p.eat("*") || p.token.startsExpression()) {
			p.assignment(at)
		}
		return
	}
	if p.arrow(at) {
		return
	}
	p.binary(0, at)
	if operator := p.operator(); p.eat("?") {
		p.assignment(beforeElse)
		p.expect(":")
		p.assignment(at)
	} else if p.token.kind == punctuation && strings.HasSuffix(operator, "=") {
		p.resume(p.token.start + len(operator))
		p.assignment(at)
	}
}

// binary parses the operators that bind more tightly than floor.
func (p *parser) binary(floor int, at position) {
	start, last := p.token.start, 0
	p.unary()
	for {
		operator := p.operator()
		level, assertion := precedence(operator), operator == "as" || operator == "satisfies"
		if level <= floor || operator == "in" && at&noIn != 0 || assertion && p.token.newLine {
			return
		}
		if assertion {
			p.assertion()
			if next := precedence(p.operator()); last > 0 && (next > last || next == exponent) {
				p.refuse(start, "Type assertions that would change binary expression grouping are not supported in strip-only mode.")
			}
			continue
		}
		p.resume(p.token.start + len(operator))
		p.binary(level, at)
		last = level
	}
}

func (p *parser) assertion() {
	start := p.token.start
	if p.next(); !p.eat("const") {
		p.anyType()
	}
	p.eraseFrom(start)
	if p.token.newLine && (p.is("(") || p.is("[") || p.is("`")) {
		p.put(start, ';')
	}
}

func (p *parser) unary() {
	for {
		switch p.token.text {
		case "!", "~", "+", "-", "++", "--", "typeof", "void", "delete":
			p.next()
			continue
		case "<":
			p.refuse(p.token.start, "The angle-bracket syntax for type assertions, `<T>expr`, is not supported in type strip mode. "+
				"Instead, use the 'as' syntax: `expr as T`.")
			if p.next(); !p.eat("const") {
				p.anyType()
			}
			p.expect(">")
			continue
		case "await":
			if p.async && p.eat("await") {
				continue
			}
		}
		p.primary()
		p.suffixes(true)
		if !p.token.newLine && (p.is("++") || p.is("--")) {
			p.next()
		}
		return
	}
}

func (p *parser) suffixes(calls bool) {
	for {
		switch p.token.text {
		case ".":
			p.next()
			p.name()
		case "?.":
			if p.next(); p.token.kind == word {
				p.next()
			}
		case "[":
			p.next()
			p.expression(anywhere)
			p.expect("]")
		case "(":
			if !calls {
				return
			}
			p.elements(")")
		case "`":
			p.template(func() { p.expression(anywhere) })
		case "!":
			if p.token.newLine {
				return
			}
			p.eraseToken()
		case "<", "<<":
			if !p.try(guessTypeArguments, p.instantiation) {
				return
			}
		default:
			return
		}
	}
}

// instantiation parses type arguments, and reports whether TypeScript takes them for such and not for comparisons.
func (p *parser) instantiation() bool {
	p.typeArguments()
	if strings.HasPrefix(p.source[p.previous.end:], "=") {
		return false
	}
	switch p.token.text {
	case "(", "`":
		return true
	case "+", "-", "<", ">":
		return false
	}
	return p.token.newLine || precedence(p.token.text) > 0 || !p.token.startsExpression()
}

// elements parses arguments or an array literal, from the opening bracket.
func (p *parser) elements(closer string) {
	for p.next(); p.until(closer); p.comma(closer) {
		if closer != "]" || !p.is(",") {
			p.eat("...")
			p.assignment(anywhere)
		}
	}
}

func (p *parser) primary() {
	switch p.token.text {
	case "(":
		p.parenthesized()
	case "[":
		p.elements("]")
	case "{":
		p.object()
	case "`":
		p.template(func() { p.expression(anywhere) })
	case "/", "/=":
		p.regularExpression()
	case "function", "class", "@":
		p.definition()
	case "new":
		p.construction()
	case "this", "super", "null", "true", "false", "import":
		p.next()
	default:
		switch {
		case p.atAsyncFunction():
			p.definition()
		case p.token.isIdentifier():
			p.identifier(refers)
		case p.token.kind != punctuation && p.token.startsExpression():
			p.next()
		default:
			p.fail("Expression expected")
		}
	}
}

func (p *parser) construction() {
	p.enter()
	defer p.leave()
	if p.next(); !p.is(".") {
		p.primary()
		p.suffixes(false)
	}
}
