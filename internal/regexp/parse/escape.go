package parse

import (
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/cjs/cjs/internal/regexp/runeset"
	"github.com/cjs/cjs/internal/regexp/ucd"
)

// atomEscape reads an escape outside a class, other than \b and \B.
func (p *parser) atomEscape() *Node {
	switch c := p.at(1); {
	case '1' <= c && c <= '9':
		start := p.pos
		p.pos++
		if group := p.decimal(); p.hasGroup(group) {
			return p.backreference(group)
		}
		if p.pos = start; p.unicode {
			p.fail(errEscape)
		}
	case c == 'k' && p.reservesK():
		p.pos += 2
		return p.namedBackreference()
	case p.seesClassEscape():
		return p.classNode(p.classEscape(errProperty))
	}
	return p.literal(p.characterEscape(false))
}

// characterEscape reads a backslash and the one character that it stands for.
func (p *parser) characterEscape(inClass bool) rune {
	p.pos++
	c := p.next(p.unicode)
	switch c {
	case end:
		p.fail(errBackslashAtEnd)
	case 'b':
		return '\b'
	case 'f':
		return '\f'
	case 'n':
		return '\n'
	case 'r':
		return '\r'
	case 't':
		return '\t'
	case 'v':
		return '\v'
	case 'c':
		return p.controlEscape(inClass)
	case '0', '1', '2', '3', '4', '5', '6', '7':
		if p.unicode && (c != '0' || isDigit(p.peek())) {
			p.fail(errDecimalEscape)
		}
		value := c - '0'
		for digits := 1; digits < 3 && value < 0o40 && isOctal(p.peek()); digits++ {
			value = value<<3 | (p.next(false) - '0')
		}
		return value
	case 'x':
		if value, ok := p.hex(2); ok {
			return value
		}
	case 'u':
		if value, ok := p.unicodeEscape(p.unicode); ok {
			return value
		}
		if p.unicode {
			p.fail(errUnicodeEscape)
		}
	}
	if !p.escapesToItself(c, inClass) {
		p.fail(errEscape)
	}
	return c
}

func (p *parser) escapesToItself(c rune, inClass bool) bool {
	if !p.unicode {
		return c != 'k' || !p.reservesK()
	}
	return strings.ContainsRune(`^$\.*+?()[]{}|/`, c) ||
		inClass && (c == '-' || p.flags.Has(UnicodeSets) && strings.ContainsRune("&!#%,:;<=>@`~", c))
}

// controlEscape reads what follows \c.
func (p *parser) controlEscape(inClass bool) rune {
	if c := p.peek(); isLetter(c) || inClass && !p.unicode && isWord(c) {
		p.pos++
		return c & 0x1F
	}
	if p.unicode {
		p.fail(errUnicodeEscape)
	}
	// By Annex B the backslash stands for itself, and the c is read again.
	p.pos--
	return '\\'
}

// unicodeEscape reads what follows \u. Only with codePoints does it take braces and join pairs.
func (p *parser) unicodeEscape(codePoints bool) (value rune, ok bool) {
	if codePoints && p.eat('{') {
		for ; hexValue(p.peek()) >= 0 && value <= unicode.MaxRune; p.pos++ {
			value, ok = value<<4|hexValue(p.peek()), true
		}
		return value, ok && value <= unicode.MaxRune && p.eat('}')
	}
	value, ok = p.hex(4)
	if codePoints && isLead(value) && p.sees('\\', 'u') {
		start := p.pos
		p.pos += 2
		if trail, _ := p.hex(4); isTrail(trail) {
			return utf16.DecodeRune(value, trail), true
		}
		p.pos = start
	}
	return value, ok
}

// seesClassEscape reports whether an escape that stands for a set comes next.
func (p *parser) seesClassEscape() bool {
	if p.peek() != '\\' {
		return false
	}
	switch p.at(1) {
	case 'd', 'D', 's', 'S', 'w', 'W':
		return true
	case 'p', 'P':
		return p.unicode
	}
	return false
}

// classEscape reads the escape that seesClassEscape saw.
func (p *parser) classEscape(badProperty Error) classSet {
	letter, negated := p.at(1)|0x20, p.at(1) < 'a'
	p.pos += 2
	if letter == 'p' {
		return p.property(negated, badProperty)
	}
	if !p.build {
		return classSet{}
	}
	var set runeset.Set
	switch letter {
	case 'd':
		set = runeset.Set{{Lo: '0', Hi: '9'}}
	case 'w':
		set = p.fold(runeset.Set{{Lo: '0', Hi: '9'}, {Lo: 'A', Hi: 'Z'}, {Lo: '_', Hi: '_'}, {Lo: 'a', Hi: 'z'}})
	case 's':
		set = runeset.Set{
			{Lo: '\t', Hi: '\r'}, {Lo: ' ', Hi: ' '}, {Lo: 0xA0, Hi: 0xA0}, {Lo: 0x1680, Hi: 0x1680},
			{Lo: 0x2000, Hi: 0x200A}, {Lo: 0x2028, Hi: 0x2029}, {Lo: 0x202F, Hi: 0x202F},
			{Lo: 0x205F, Hi: 0x205F}, {Lo: 0x3000, Hi: 0x3000}, {Lo: 0xFEFF, Hi: 0xFEFF},
		}
	}
	if negated {
		set = p.complement(set)
	}
	return classSet{chars: set}
}

// property reads the braces after \p or \P.
func (p *parser) property(negated bool, badProperty Error) classSet {
	property := p.propertyName()
	if property == nil || property.OfStrings() && (negated || !p.flags.Has(UnicodeSets)) {
		p.fail(badProperty)
		return classSet{}
	}
	set := classSet{mayHaveStrings: property.OfStrings()}
	switch {
	case !p.build:
	case !negated:
		set.chars, set.strings = p.fold(property.Set()), p.foldStrings(property.Strings())
	case p.flags.Has(UnicodeSets):
		set.chars = p.complement(p.fold(property.Set()))
	default:
		// Under u the complement comes first, so /\P{Lu}/iu matches "A".
		set.chars = p.fold(p.complement(property.Set()))
	}
	return set
}

func (p *parser) propertyName() *ucd.Property {
	if !p.eat('{') {
		return nil
	}
	text := make([]byte, 0, 64)
	for isWord(p.peek()) || p.peek() == '=' {
		text = append(text, byte(p.next(false)))
	}
	name, value, hasName := strings.Cut(string(text), "=")
	switch {
	case !p.eat('}') || name == "":
		return nil
	case hasName:
		return ucd.Lookup(name, value)
	}
	return ucd.Lookup("", name)
}
