package strip

// annotation erases a colon and its type, if they are there.
func (p *parser) annotation() bool {
	start := p.token.start
	if !p.eat(":") {
		return false
	}
	p.returnType()
	p.eraseFrom(start)
	return true
}

func (p *parser) typeParameters() {
	start := p.token.start
	if !p.eat("<") {
		return
	}
	for ; p.until(">"); p.comma(">") {
		for (p.is("const") || p.is("in") || p.is("out")) && p.ahead(func() bool { return p.token.kind == word && !p.is("extends") }) {
			p.next()
		}
		if p.name(); p.eat("extends") {
			p.anyType()
		}
		if p.eat("=") {
			p.anyType()
		}
	}
	p.eraseFrom(start)
}

// typeArguments starts at a "<", which may be half of a "<<".
func (p *parser) typeArguments() {
	start := p.token.start
	p.resume(start + 1)
	for p.anyType(); p.eat(",") && !p.is(">"); {
		p.anyType()
	}
	if p.expect(">"); p.failed {
		p.wrong[guessAt{guessTypeArguments, start}] = true // so that `a < b < c < …` is read once
	}
	p.eraseFrom(start)
}

func (p *parser) typeList() {
	for p.anyType(); p.eat(","); {
		p.anyType()
	}
}

func (p *parser) anyType() { p.typeExpression(true) }

// returnType parses a type or a predicate.
func (p *parser) returnType() {
	if p.is("asserts") && p.ahead(func() bool { return !p.token.newLine && (p.token.isIdentifier() || p.is("this")) }) {
		p.next()
	}
	if p.token.kind == word && p.ahead(func() bool { return p.is("is") && !p.token.newLine }) {
		p.next()
		p.next()
	}
	p.anyType()
}

// typeExpression parses a type. Right after an `extends`, that cannot be a conditional one.
func (p *parser) typeExpression(conditional bool) {
	p.enter()
	defer p.leave()
	for {
		if p.is("|") || p.is("&") {
			p.next()
		}
		if p.atFunctionType() {
			p.eat("abstract")
			p.eat("new")
			p.typeParameters()
			p.parameters()
			p.expect("=>")
			p.returnType()
			return
		}
		if p.typeOperand(conditional); !p.is("|") && !p.is("&") {
			break
		}
	}
	if conditional && !p.token.newLine && p.eat("extends") {
		p.typeExpression(false)
		p.expect("?")
		p.anyType()
		p.expect(":")
		p.anyType()
	}
}

func (p *parser) atFunctionType() bool {
	switch p.token.text {
	case "<", "new":
		return true
	case "abstract":
		return p.peek().text == "new"
	case "(":
		return p.ahead(func() bool {
			if p.is(")") || p.is("...") {
				return true
			}
			if !p.eat("this") {
				p.binding()
			}
			return p.is(":") || p.is(",") || p.is("?") || p.is("=") || p.eat(")") && p.is("=>")
		})
	}
	return false
}

func (p *parser) typeOperand(conditional bool) {
	for p.is("keyof") || p.is("readonly") || p.is("unique") {
		if next := p.peek(); next.kind == punctuation && !next.startsExpression() {
			break
		}
		p.next()
	}
	if p.is("infer") && p.peek().isIdentifier() {
		p.next()
		if p.next(); p.is("extends") {
			p.try(guessConstraint, func() bool {
				p.next()
				p.typeExpression(false)
				return !conditional || !p.is("?")
			})
		}
		return
	}
	p.primaryType()
	for !p.token.newLine && p.eat("[") {
		if !p.is("]") {
			p.anyType()
		}
		p.expect("]")
	}
}

func (p *parser) primaryType() {
	switch {
	case p.eat("("):
		p.anyType()
		p.expect(")")
	case p.is("{"):
		p.objectType()
	case p.eat("["):
		p.tupleType()
	case p.is("`"):
		p.template(p.anyType)
	case p.eat("-"):
		if p.token.kind != number {
			p.fail("Type expected")
		}
		p.next()
	case p.token.kind == quoted || p.token.kind == number:
		p.next()
	default:
		p.typeReference()
	}
}

func (p *parser) typeReference() {
	query := p.eat("typeof")
	switch p.token.text {
	case "import":
		if p.next(); !p.is("(") {
			p.expect("(")
		}
		p.elements(")")
	case "void", "null", "true", "false", "this",
		"any", "unknown", "never", "undefined", "string", "number", "boolean", "bigint", "symbol", "object":
		// These take no arguments: `a as number < b` compares.
		reserved := !p.token.isIdentifier()
		if p.next(); !query && (reserved || !p.is(".")) {
			return
		}
	default:
		if !p.token.isIdentifier() && (!query || p.token.kind != word) {
			p.fail("Type expected")
		}
		p.next()
	}
	for p.eat(".") {
		p.name()
	}
	if !p.token.newLine && (p.is("<") || p.is("<<")) {
		p.typeArguments()
	}
}

func (p *parser) tupleType() {
	for ; p.until("]"); p.comma("]") {
		p.eat("...")
		if p.token.kind == word && p.ahead(func() bool { p.eat("?"); return p.is(":") }) {
			p.next()
			p.eat("?")
			p.next()
			p.eat("...")
		}
		p.anyType()
		p.eat("?")
	}
}

func (p *parser) objectType() {
	for p.expect("{"); p.until("}"); {
		if p.typeMember(); !p.eat(",") {
			p.semicolon()
		}
	}
}

func (p *parser) atIndexSignature() bool {
	return p.is("[") && p.ahead(func() bool { p.name(); return p.is(":") })
}

func (p *parser) typeMember() {
	if p.eat("+") || p.eat("-") {
		p.expect("readonly")
	} else if p.is("readonly") && p.beforeKey() {
		p.next()
	}
	switch {
	case p.is("(") || p.is("<"):
	case p.is("[") && p.ahead(func() bool { p.name(); return p.is(":") || p.is("in") }):
		p.next()
		p.next()
		p.next()
		if p.anyType(); p.eat("as") {
			p.anyType()
		}
		p.eat(",")
		if p.expect("]"); p.is("+") || p.is("-") {
			p.next()
		}
	default:
		p.methodPrefix()
		p.key()
	}
	if p.eat("?"); p.is("(") || p.is("<") {
		p.signature()
	} else {
		p.annotation()
	}
}
