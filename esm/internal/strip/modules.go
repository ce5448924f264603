package strip

// importDeclaration starts at `import`. start is where the statement does.
func (p *parser) importDeclaration(start int) effect {
	found := clause{isImport: true, before: p.previous}
	if p.next(); p.token.kind == quoted {
		p.moduleName()
		return code
	}
	typeOnly := p.is("type") && p.ahead(func() bool {
		if p.eat("from") {
			return p.token.kind != quoted
		}
		return p.token.kind == word || p.is("{") || p.is("*")
	}) && p.eat("type")
	if p.is("defer") && p.peek().text == "*" || p.is("source") && p.ahead(func() bool { p.name(); return p.is("from") }) {
		p.beyondJavaScript = true
		p.next()
	}
	if name := p.token; name.isIdentifier() {
		if p.next(); p.eat("=") {
			p.mention(name, binds)
			return p.importEquals(start, typeOnly)
		}
		p.eat(",")
		found.specifiers = append(found.specifiers, specifier{span{name.start, p.previous.end}, name})
	}
	if p.is("{") {
		p.specifiers(&found)
	} else if star := p.token; p.eat("*") {
		p.expect("as")
		p.name()
		found.namespace = span{star.start, p.previous.end}
		found.specifiers = append(found.specifiers, specifier{found.namespace, p.previous})
	}
	p.expect("from")
	p.moduleName()
	if typeOnly {
		for _, s := range found.specifiers {
			p.mention(s.local, binds)
		}
		return signature
	}
	p.keepClause(found, start)
	return code
}

func (p *parser) importEquals(start int, typeOnly bool) effect {
	p.primary()
	p.suffixes(true)
	p.semicolon()
	if !typeOnly {
		p.refuseFeature(start, "import equals declaration")
	}
	return signature
}

func (p *parser) moduleName() {
	if p.token.kind != quoted {
		p.fail("Expected a string literal")
	}
	if p.next(); (p.is("with") || p.is("assert") && !p.token.newLine) && p.peek().text == "{" {
		p.next()
		p.object()
	}
	p.semicolon()
}

// specifiers erases those that are marked `type`, and adds the others to found.
func (p *parser) specifiers(found *clause) {
	for p.next(); p.until("}"); {
		var words []token
		for (p.token.kind == word || p.token.kind == quoted) && len(words) < len([...]string{"type", "a", "as", "b"}) {
			words = append(words, p.token)
			p.next()
		}
		// `a` and `a as b` have an odd number of words, whatever those are.
		typed := len(words)%2 == 0
		if len(words) == 0 || typed && words[0].text != "type" || len(words) > 2 && words[len(words)-2].text != "as" {
			p.fail("Expected ident")
			return
		}
		p.comma("}")
		s := specifier{span{words[0].start, p.previous.end}, words[0]}
		if found.isImport {
			s.local = words[len(words)-1]
		}
		if !typed {
			found.specifiers = append(found.specifiers, s)
		} else if p.eraseFrom(s.start); found.isImport {
			p.mention(s.local, binds)
		}
	}
}

func (p *parser) export() effect {
	start, found := p.token.start, clause{before: p.previous}
	p.next()
	typeOnly := p.is("type") && p.ahead(func() bool { return p.is("{") || p.is("*") }) && p.eat("type")
	switch {
	case p.eat("default"):
		return p.exportDefault()
	case p.is("import"):
		return p.importDeclaration(start)
	case p.eat("="):
		p.refuseFeature(start, "export assignment")
		p.expression(anywhere)
		p.semicolon()
	case p.eat("as"):
		p.beyondJavaScript = true
		p.expect("namespace")
		p.name()
		p.semicolon()
	case p.eat("*"):
		if p.eat("as") {
			p.next()
		}
		p.expect("from")
		p.moduleName()
	case p.is("{"):
		p.specifiers(&found)
		if found.forwards = p.eat("from"); found.forwards {
			p.moduleName()
		} else {
			p.semicolon()
		}
		if !typeOnly {
			p.keepClause(found, start)
		}
	default:
		result, isDeclaration := p.declaration()
		if !isDeclaration {
			p.fail("Declaration expected")
		}
		return result
	}
	if typeOnly {
		return onlyType
	}
	return code
}

func (p *parser) exportDefault() effect {
	if p.is("function") || p.is("class") || p.is("@") || p.atAsyncFunction() || p.atAbstractClass() || p.is("interface") && p.beforeName() {
		result, _ := p.declaration()
		return result
	}
	first := p.token
	if p.assignment(anywhere); p.previous.start == first.start {
		p.mention(first, exportsDefault)
	}
	p.semicolon()
	return code
}
