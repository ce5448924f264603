package strip

// declaration parses a declaration, if one starts here.
func (p *parser) declaration() (result effect, found bool) {
	start := p.token.start
	switch {
	case p.is("@"):
		if p.decorators(); p.is("export") {
			return p.statement(), true
		}
		p.maybeAbstractClass()
	case p.is("class"), p.atAbstractClass():
		p.maybeAbstractClass()
	case p.is("function"), p.atAsyncFunction():
		if !p.function() {
			p.semicolon()
			return signature, true
		}
	case p.is("enum"), p.is("const") && p.peek().text == "enum":
		p.refuseFeature(start, "enum")
		p.enum()
	case p.atVariables():
		p.variables(anywhere)
		p.semicolon()
	case p.atAmbient():
		return p.ambientDeclaration(), true
	default:
		return p.typeDeclaration()
	}
	return code, true
}

func (p *parser) atAbstractClass() bool {
	return p.is("abstract") && p.ahead(func() bool { return p.is("class") && !p.token.newLine })
}

func (p *parser) maybeAbstractClass() {
	if p.is("abstract") {
		p.eraseToken()
	}
	p.class()
}

func (p *parser) atAmbient() bool {
	if !p.is("declare") {
		return false
	}
	switch next := p.peek(); next.text {
	case "var", "let", "const", "function", "async", "class", "abstract", "enum", "namespace", "module", "global", "interface", "type":
		return !next.newLine
	}
	return false
}

func (p *parser) ambientDeclaration() effect {
	outer := p.context
	p.ambient = true
	p.next()
	result, found := p.declaration()
	if !found {
		p.fail("Declaration expected")
	}
	p.context = outer
	return max(result, signature)
}

// beforeDeclaredName tells `type as = …` from `type as T`, which asserts something of a variable.
func (p *parser) beforeDeclaredName() bool {
	return p.beforeName() && p.ahead(func() bool {
		return !p.eat("as") && !p.eat("satisfies") || p.is("=") || p.is("<") || p.is("{") || p.is("extends")
	})
}

func (p *parser) typeDeclaration() (result effect, found bool) {
	switch {
	case p.is("type") && p.beforeDeclaredName():
		p.next()
		p.identifier(binds)
		p.typeParameters()
		p.expect("=")
		p.anyType()
		p.semicolon()
	case p.is("interface") && p.beforeDeclaredName():
		p.next()
		p.identifier(binds)
		if p.typeParameters(); p.eat("extends") {
			p.typeList()
		}
		p.objectType()
	case (p.is("namespace") || p.is("module")) && p.beforeDeclaredName():
		return p.namespace(), true
	case p.ambient && p.is("global") && p.peek().text == "{":
		p.next()
		p.block()
	case p.ambient && p.is("module") && p.peek().kind == quoted:
		p.next()
		if p.next(); p.is("{") {
			p.block()
		} else {
			p.semicolon()
		}
	default:
		return code, false
	}
	return onlyType, true
}

func (p *parser) namespace() effect {
	start := p.token.start
	if p.is("module") {
		p.refuse(start, "`module` keyword is not supported. Use `namespace` instead.")
	}
	earlier := p.refusal
	p.next()
	for p.identifier(binds); p.eat("."); {
		p.name()
	}
	if p.block() == onlyType {
		return onlyType
	}
	if !p.ambient {
		p.refusal = earlier // the namespace comes before what it holds
		p.refuseFeature(start, "namespace declaration")
	}
	return signature
}

func (p *parser) enum() {
	p.eat("const")
	p.next()
	p.identifier(binds)
	for p.expect("{"); p.until("}"); p.comma("}") {
		p.key()
		p.initializer(anywhere)
	}
}
