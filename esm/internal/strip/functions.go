package strip

func (p *parser) atAsyncFunction() bool {
	return p.is("async") && p.ahead(func() bool { return p.is("function") && !p.token.newLine })
}

// definition parses a function or a class that is an expression.
func (p *parser) definition() {
	outer := p.context
	p.local = true
	if p.decorators(); p.is("class") {
		p.class()
	} else if !p.function() {
		p.expect("{")
	}
	p.context = outer
}

// function reports whether the function has a body.
func (p *parser) function() bool {
	async := p.eat("async")
	p.expect("function")
	generator := p.eat("*")
	if p.token.kind == word {
		p.identifier(binds)
	}
	return p.method(async, generator)
}

// method parses what follows a function's name, and reports whether that includes a body.
func (p *parser) method(async, generator bool) (hasBody bool) {
	outer := p.context
	p.context = context{async: async, generator: generator, ambient: p.ambient, local: true}
	p.signature()
	if hasBody = p.is("{"); hasBody {
		p.block()
	}
	p.context = outer
	return hasBody
}

func (p *parser) signature() {
	p.typeParameters()
	p.parameters()
	p.annotation()
}

func (p *parser) parameters() {
	p.expect("(")
	if start := p.token.start; p.eat("this") {
		p.annotation()
		p.comma(")")
		p.eraseFrom(start)
	}
	for ; p.until(")"); p.comma(")") {
		p.decorators()
		isProperty := false
		for isTypeModifier(p.token.text) && p.ahead(func() bool { return p.token.kind == word || p.is("{") || p.is("[") }) {
			isProperty = true
			p.next()
		}
		if isProperty && p.ambient {
			p.fail("A parameter property is only allowed in a constructor implementation")
		} else if isProperty {
			p.refuseFeature(p.token.start, "parameter property")
		}
		p.eat("...")
		if p.binding(); p.is("?") {
			p.eraseToken()
		}
		p.annotation()
		p.initializer(anywhere)
	}
}

func (p *parser) initializer(at position) bool {
	found := p.eat("=")
	if found {
		p.assignment(at)
	}
	return found
}

func (p *parser) binding() {
	p.enter()
	defer p.leave()
	switch {
	case p.eat("["):
		for ; p.until("]"); p.comma("]") {
			if !p.is(",") {
				p.eat("...")
				p.binding()
				p.initializer(anywhere)
			}
		}
	case p.eat("{"):
		for ; p.until("}"); p.comma("}") {
			if !p.eat("...") && (p.token.kind != word || p.peek().text == ":") {
				p.key()
				p.expect(":")
			}
			p.binding()
			p.initializer(anywhere)
		}
	default:
		p.identifier(binds)
	}
}

func (t token) startsKey() bool {
	return t.kind == word || t.kind == quoted || t.kind == number || t.text == "["
}

func (p *parser) key() {
	if !p.token.startsKey() {
		p.fail("Expected a property name")
	} else if p.eat("[") {
		p.assignment(anywhere)
		p.expect("]")
	} else {
		p.next()
	}
}

// methodPrefix takes the `async`, `*`, `get` or `set` before a key.
func (p *parser) methodPrefix() (async, generator bool) {
	if (p.is("get") || p.is("set")) && p.peek().startsKey() {
		p.next()
		return false, false
	}
	async = p.is("async") && p.beforeKey() && p.eat("async")
	return async, p.eat("*")
}

// beforeKey reports whether the current word is a modifier, and not itself the key.
func (p *parser) beforeKey() bool {
	next := p.peek()
	return (next.startsKey() || next.text == "*") && (!next.newLine || p.is("static"))
}

func (p *parser) object() {
	for p.next(); p.until("}"); p.comma("}") {
		if p.eat("...") {
			p.assignment(anywhere)
			continue
		}
		async, generator := p.methodPrefix()
		key := p.token
		switch p.key(); {
		case p.is("(") || p.is("<"):
			if !p.method(async, generator) {
				p.expect("{")
			}
		case p.eat(":"):
			p.assignment(anywhere)
		case key.isIdentifier():
			p.mention(key, refers)
			p.initializer(anywhere)
		default:
			p.expect(":")
		}
	}
}
