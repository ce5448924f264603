package strip

func isTypeModifier(word string) bool {
	switch word {
	case "public", "private", "protected", "readonly", "override", "declare", "abstract":
		return true
	}
	return false
}

func (p *parser) decorators() {
	p.enter()
	defer p.leave()
	for p.eat("@") {
		p.beyondJavaScript = true
		for p.primary(); p.eat("."); {
			p.name()
		}
		if p.is("<") {
			p.typeArguments()
		}
		if p.is("(") {
			p.elements(")")
		}
	}
}

func (p *parser) class() {
	p.enter()
	defer p.leave()
	p.expect("class")
	if p.token.isIdentifier() && (!p.is("implements") || !p.ahead(func() bool { return p.token.isIdentifier() })) {
		p.identifier(binds)
	}
	p.typeParameters()
	if p.eat("extends") {
		p.primary()
		if p.suffixes(true); p.is("<") {
			p.typeArguments()
		}
	}
	if start := p.token.start; p.eat("implements") {
		p.typeList()
		p.eraseFrom(start)
	}
	p.expect("{")
	for open := false; p.until("}"); {
		open = !p.eat(";") && p.member(open)
	}
}

// continuesExpression reports whether a member that starts with t would join an initializer before it.
func (t token) continuesExpression() bool {
	return t.text == "[" || t.text == "*" || t.text == "in" || t.text == "instanceof"
}

// member parses a class's member. open says, before and after it, that the code ends in an initializer with no semicolon.
func (p *parser) member(open bool) bool {
	start := p.token.start
	p.decorators()
	if p.is("static") && p.peek().text == "{" {
		outer := p.context
		p.context = context{ambient: p.ambient, local: true}
		p.next()
		p.block()
		p.context = outer
		return false
	}
	typeOnly, bare := p.modifiers()
	exposed := bare && p.token.start > start && p.source[start] != '@'
	initialized := false
	if p.atIndexSignature() {
		p.typeMember()
		p.semicolon()
		typeOnly = true
	} else {
		async, generator := p.methodPrefix()
		if exposed && (generator || p.token.continuesExpression()) {
			p.put(start, ';')
		}
		key := p.token.text
		if p.key(); p.is("?") || p.is("!") && !p.token.newLine {
			p.eraseToken()
		}
		if !p.is("(") && !p.is("<") {
			initialized = p.field(key)
		} else if !p.method(async, generator) {
			p.semicolon()
			typeOnly = true
		}
	}
	if !typeOnly {
		return initialized && p.previous.text != ";"
	}
	if p.eraseFrom(start); open && p.token.continuesExpression() {
		p.put(start, ';')
		return false
	}
	return open
}

// modifiers reports whether they make the member a mere type, and whether all of them were erased.
func (p *parser) modifiers() (typeOnly, bare bool) {
	bare = true
	for static := false; (isTypeModifier(p.token.text) || p.is("static") && !static || p.is("accessor")) && p.beforeKey(); {
		typeOnly = typeOnly || p.is("declare") || p.is("abstract")
		if static && (p.is("public") || p.is("private") || p.is("protected")) {
			p.fail("'" + p.token.text + "' modifier must precede 'static' modifier")
		}
		if isTypeModifier(p.token.text) {
			p.eraseToken()
			continue
		}
		static, bare = static || p.is("static"), false
		p.beyondJavaScript = p.beyondJavaScript || p.is("accessor")
		p.next()
	}
	return typeOnly, bare
}

func (p *parser) field(key string) (initialized bool) {
	mark := p.previous
	if p.is(":") {
		mark = p.token
	}
	p.annotation()
	outer := p.context
	p.context = context{ambient: p.ambient, local: true}
	initialized = p.initializer(anywhere)
	p.context = outer
	// Without their types, these names would modify the next member.
	if !initialized && mark.kind == punctuation && (key == "get" || key == "set" || key == "static") {
		p.put(mark.start, ';')
	}
	p.semicolon()
	return initialized
}
