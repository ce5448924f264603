package parse

import "strings"

// setExpression reads the contents of a class under v.
func (p *parser) setExpression(negated bool) (set classSet) {
	if p.depth++; p.depth > maxDepth {
		p.fail(errClassesTooDeep)
	}
	if p.inClass() {
		switch first := p.setOperand(); {
		case p.sees('-', '-') && negated && first.set.mayHaveStrings:
			// No subtraction can mend this, and V8 reports it before any later error.
			p.fail(errNegatedStrings)
		case p.sees('-', '-') || p.sees('&', '&'):
			set = p.setOperation(p.memberSet(first), p.peek())
		default:
			set = p.setUnion(first)
		}
	}
	p.depth--
	return set
}

func (p *parser) setUnion(member classMember) classSet {
	var union classUnion
	for {
		p.addMember(&union, &member)
		switch {
		case !p.inClass():
			return p.finish(&union)
		case p.sees('-', '-'):
			p.fail(errSetOperation)
		case p.eat('-'):
			p.setRange(&union, member)
			// A range cannot start another.
			member = classMember{isSet: true}
		default:
			member = p.setOperand()
		}
	}
}

// setRange reads what follows the dash.
func (p *parser) setRange(union *classUnion, from classMember) {
	if p.peek() == end {
		return
	}
	if from.isSet {
		p.fail(errClass)
	}
	to := p.setOperand()
	if to.isSet {
		p.fail(errClass)
	}
	p.addRange(union, from.char, to.char)
}

// setOperation reads a chain of -- or of &&.
func (p *parser) setOperation(set classSet, operator rune) classSet {
	intersect := operator == '&'
	for p.inClass() {
		if !p.sees(operator, operator) {
			p.fail(errSetOperation)
		}
		if p.pos += 2; intersect && p.peek() == '&' {
			p.fail(errCharacterInClass)
		}
		other := p.memberSet(p.setOperand())
		set.strings = filterStrings(set.strings, other.strings, intersect)
		if intersect {
			set.chars = set.chars.Intersect(other.chars)
			set.mayHaveStrings = set.mayHaveStrings && other.mayHaveStrings
		} else {
			set.chars = set.chars.Subtract(other.chars)
		}
	}
	return set
}

func (p *parser) memberSet(member classMember) classSet {
	if member.isSet {
		return member.set
	}
	var union classUnion
	p.addMember(&union, &member)
	return p.finish(&union)
}

func (p *parser) setOperand() classMember {
	switch {
	case p.peek() == '[':
		return classMember{isSet: true, set: p.brackets()}
	case p.sees('\\', 'q'):
		return classMember{isSet: true, set: p.classStrings()}
	case p.seesClassEscape():
		return classMember{isSet: true, set: p.classEscape(errPropertyInClass)}
	}
	return classMember{char: p.setCharacter()}
}

func (p *parser) setCharacter() rune {
	switch c := p.peek(); {
	case c == '\\':
		return p.characterEscape(true)
	case strings.ContainsRune("()[]{}/-|", c):
		p.fail(errCharacterInClass)
	case c == p.at(1) && strings.ContainsRune("&!#$%*+,.:;<=>?@^`~", c):
		p.fail(errSetOperation)
	}
	return p.next(true)
}

// classStrings reads \q{…}.
func (p *parser) classStrings() classSet {
	if p.pos += 2; !p.eat('{') {
		p.fail(errEscape)
	}
	var union classUnion
	for more := true; more; more = p.next(false) == '|' {
		var text []rune
		for c := p.peek(); c != '|' && c != '}' && c != end; c = p.peek() {
			text = append(text, p.setCharacter())
		}
		if len(text) == 1 {
			p.addRange(&union, text[0], text[0])
			continue
		}
		union.mayHaveStrings = true
		if p.build {
			union.strings = append(union.strings, text)
		}
	}
	union.strings = p.foldStrings(union.strings)
	return p.finish(&union)
}
