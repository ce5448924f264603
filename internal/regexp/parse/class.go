package parse

import (
	"unicode"

	"github.com/cjs/cjs/internal/regexp/runeset"
	"github.com/cjs/cjs/internal/regexp/ucd"
)

// classSet is what a class or a part of one matches. Under i it is closed under case folding,
// which no set operation undoes.
type classSet struct {
	chars runeset.Set
	// strings is sorted, and has none of one character. Under i they are canonical.
	strings [][]rune
	// mayHaveStrings follows from the syntax alone.
	mayHaveStrings bool
}

// classUnion gathers the members of a class.
type classUnion struct {
	literals []runeset.Range // still to be folded
	folded   []runeset.Range
	strings  [][]rune

	mayHaveStrings bool
}

// classMember is a set if isSet, and otherwise one character.
type classMember struct {
	char  rune
	isSet bool
	set   classSet
}

func (p *parser) addRange(union *classUnion, lo, hi rune) {
	if lo > hi {
		p.fail(errRangeOutOfOrder)
	} else if p.build {
		union.literals = append(union.literals, runeset.Range{Lo: lo, Hi: hi})
	}
}

func (p *parser) addMember(union *classUnion, member *classMember) {
	if !member.isSet {
		p.addRange(union, member.char, member.char)
		return
	}
	union.folded = append(union.folded, member.set.chars...)
	union.strings = append(union.strings, member.set.strings...)
	union.mayHaveStrings = union.mayHaveStrings || member.set.mayHaveStrings
}

func (p *parser) finish(union *classUnion) classSet {
	set := classSet{mayHaveStrings: union.mayHaveStrings}
	if p.build {
		set.chars = p.fold(runeset.New(union.literals...)).Union(runeset.New(union.folded...))
		set.strings = sortStrings(union.strings)
	}
	return set
}

// class reads anything in square brackets.
func (p *parser) class() *Node { return p.classNode(p.brackets()) }

func (p *parser) brackets() classSet {
	p.pos++
	negated := p.eat('^')
	var set classSet
	if p.flags.Has(UnicodeSets) {
		set = p.setExpression(negated)
	} else {
		set = p.classRanges()
	}
	if !p.eat(']') {
		p.fail(errUnterminatedClass)
	}
	if negated && set.mayHaveStrings {
		p.fail(errNegatedStrings)
	}
	if negated && p.build {
		set.chars = p.complement(set.chars)
	}
	return set
}

func (p *parser) inClass() bool { return p.peek() != ']' && p.peek() != end }

// classRanges reads the contents of a class without v.
func (p *parser) classRanges() classSet {
	var union classUnion
	var from, to classMember
	for p.inClass() {
		p.classAtom(&from)
		if p.peek() != '-' || p.at(1) == ']' || p.at(1) == end {
			p.addMember(&union, &from)
			continue
		}
		p.pos++
		switch p.classAtom(&to); {
		case !from.isSet && !to.isSet:
			p.addRange(&union, from.char, to.char)
		case p.unicode:
			p.fail(errClass)
		default:
			p.addMember(&union, &from)
			p.addRange(&union, '-', '-')
			p.addMember(&union, &to)
		}
	}
	return p.finish(&union)
}

func (p *parser) classAtom(member *classMember) {
	switch member.isSet = p.seesClassEscape(); {
	case member.isSet:
		member.set = p.classEscape(errPropertyInClass)
	case p.peek() == '\\':
		member.char = p.characterEscape(true)
	default:
		member.char = p.next(p.unicode)
	}
}

// fold adds, under i, every character that equals a member when case is ignored.
func (p *parser) fold(set runeset.Set) runeset.Set {
	if !p.flags.Has(IgnoreCase) {
		return set
	}
	return ucd.CloseOverCase(set, p.unicode)
}

func (p *parser) complement(set runeset.Set) runeset.Set {
	if p.unicode {
		return set.Complement(unicode.MaxRune)
	}
	return set.Complement(0xFFFF)
}
