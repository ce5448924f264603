package strip

// effect is what a statement leaves behind.
type effect uint8

const (
	code      effect = iota
	signature        // nothing, but it speaks of a value, which Node allows in no namespace
	onlyType
)

func (p *parser) statement() effect {
	p.enter()
	defer p.leave()
	before, start := p.previous, p.token.start
	result := p.bareStatement()
	if result != code {
		p.eraseStatement(span{start, p.previous.end}, before, p.token)
	}
	return result
}

// body parses a statement that cannot be left out.
func (p *parser) body() {
	if start := p.token.start; p.statement() != code {
		p.put(start, ';')
	}
}

// block returns the strongest effect of its statements.
func (p *parser) block() effect {
	outer, result := p.context, onlyType
	p.local = true
	for p.expect("{"); p.until("}"); {
		result = min(result, p.statement())
	}
	p.context = outer
	return result
}

func (p *parser) bareStatement() effect {
	switch p.token.text {
	case ";":
		p.next()
	case "{":
		p.block()
	case "if", "while", "with", "do", "for", "switch", "try":
		outer := p.context
		p.local = true
		p.compound()
		p.context = outer
	case "return", "throw", "break", "continue", "debugger":
		takesLabel := p.is("break") || p.is("continue")
		if p.next(); !p.atStatementEnd() && takesLabel {
			p.name()
		} else if !p.atStatementEnd() {
			p.expression(anywhere)
		}
		p.semicolon()
	case "export":
		return p.export()
	default:
		if p.is("import") && p.ahead(func() bool { return !p.is("(") && !p.is(".") }) {
			return p.importDeclaration(p.token.start)
		}
		if result, found := p.declaration(); found {
			return result
		}
		if p.token.isIdentifier() && p.peek().text == ":" {
			p.next()
			p.next()
			p.body()
			break
		}
		p.expression(anywhere)
		p.semicolon()
	}
	return code
}

func (p *parser) compound() {
	keyword := p.token.text
	switch p.next(); keyword {
	case "if":
		p.parenthesized()
		if p.body(); p.eat("else") {
			p.body()
		}
	case "while", "with":
		p.parenthesized()
		p.body()
	case "do":
		p.body()
		p.expect("while")
		p.parenthesized()
		p.eat(";")
	case "for":
		p.forHead()
		p.body()
	case "switch":
		p.parenthesized()
		p.cases()
	case "try":
		if p.block(); p.eat("catch") {
			if p.is("(") {
				p.parameters()
			}
			p.block()
		}
		if p.eat("finally") {
			p.block()
		}
	}
}

func (p *parser) cases() {
	for p.expect("{"); p.until("}"); {
		switch {
		case p.eat("case"):
			p.expression(beforeElse)
			p.expect(":")
		case p.eat("default"):
			p.expect(":")
		default:
			p.statement()
		}
	}
}

func (p *parser) forHead() {
	p.eat("await")
	p.expect("(")
	// `for (using of list)` assigns to a variable, and `for (using of = a;;)` declares one.
	usingOf := p.is("using") && p.ahead(func() bool { return p.eat("of") && !p.is("=") && !p.is(":") })
	if p.atVariables() && !usingOf {
		p.variables(noIn)
	} else if !p.is(";") {
		p.expression(noIn)
	}
	if p.eat("of") || p.eat("in") {
		p.expression(anywhere)
	} else {
		if p.expect(";"); !p.is(";") {
			p.expression(anywhere)
		}
		if p.expect(";"); !p.is(")") {
			p.expression(anywhere)
		}
	}
	p.expect(")")
}

func (p *parser) atVariables() bool {
	switch p.token.text {
	case "var", "const":
		return true
	case "let":
		next := p.peek()
		return next.isIdentifier() || next.text == "[" || next.text == "{"
	case "using":
		return p.beforeName() && !p.ahead(func() bool { return (p.eat("as") || p.eat("satisfies")) && p.token.isIdentifier() && !p.is("of") })
	case "await":
		return p.ahead(func() bool { return p.is("using") && !p.token.newLine && p.beforeName() })
	}
	return false
}

// beforeName reports whether an identifier follows on the same line.
func (p *parser) beforeName() bool {
	next := p.peek()
	return next.isIdentifier() && !next.newLine
}

func (p *parser) variables(at position) {
	p.eat("await")
	needsValue := p.is("const") && !p.ambient && at != noIn
	for p.next(); ; {
		start := p.token.start
		if p.binding(); p.is("!") && !p.token.newLine {
			p.eraseToken()
		}
		if p.annotation() && (p.is("of") || p.is("in")) && at == noIn {
			p.failAt(start, "The left-hand side of a 'for..."+p.token.text+"' statement cannot use a type annotation")
		}
		if !p.initializer(at) && needsValue {
			p.failAt(start, "'const' declarations must be initialized")
		}
		if !p.eat(",") {
			return
		}
	}
}
