package parse

import (
	"slices"
	"unicode/utf8"

	"github.com/cjs/cjs/internal/regexp/ucd"
)

// captures is what a parser knows of capturing groups.
type captures struct {
	groups     int // opened so far
	names      []Name
	nameIndex  map[string]int
	references []namedReference
	// excluded holds the groups of earlier alternatives, whose names may be used again.
	excluded []groupSpan

	// These describe the whole pattern, once survey has run.
	surveyed, hasNames bool
	totalGroups        int
}

type groupSpan struct{ first, last int }

type namedReference struct {
	name string
	node *Node
}

// group reads anything in parentheses, and reports whether a quantifier may follow.
func (p *parser) group() (node *Node, repeatable bool) {
	p.pos++
	switch {
	case !p.eat('?'):
		return p.capture(false), true
	case p.peek() == '=' || p.peek() == '!':
		return p.look(false), !p.unicode
	case p.sees('<', '=') || p.sees('<', '!'):
		p.pos++
		return p.look(true), false
	case p.eat('<'):
		return p.capture(true), true
	}
	outer := p.flags
	p.modifiers()
	node = p.groupBody()
	p.flags = outer
	return node, true
}

func (p *parser) groupBody() *Node {
	if p.depth++; p.depth > maxDepth {
		p.fail(errGroupsTooDeep)
	}
	body := p.disjunction()
	if !p.eat(')') {
		p.fail(errUnterminatedGroup)
	}
	p.depth--
	return body
}

func (p *parser) look(behind bool) *Node {
	negated, outer := p.next(false) == '!', p.behind
	p.behind = behind
	body := p.groupBody()
	p.behind = outer
	if !p.build {
		return nil
	}
	return &Node{Op: Look, Behind: behind, Negated: negated, Subs: []*Node{body}}
}

// modifiers reads and applies what lies between "(?" and the colon, which may be nothing.
func (p *parser) modifiers() {
	var seen Flags
	removing := false
	for p.err == "" {
		var flag Flags
		switch p.next(false) {
		case ':':
			if removing && seen == 0 {
				p.fail(errFlagGroup)
			}
			return
		case '-':
			if removing {
				p.fail(errFlagDashes)
			}
			removing = true
		case 'i':
			flag = IgnoreCase
		case 'm':
			flag = Multiline
		case 's':
			flag = DotAll
		default:
			p.fail(errGroup)
		}
		if seen.Has(flag) {
			p.fail(errRepeatedFlag)
		}
		seen |= flag
		if p.flags |= flag; removing {
			p.flags &^= flag
		}
	}
}

func (p *parser) capture(named bool) *Node {
	if p.groups == maxGroups {
		p.fail(errTooManyCaptures)
	}
	p.groups++
	index := p.groups
	clashes := named && p.declare(p.groupName(), index)
	if p.build {
		p.open = append(p.open, index)
	}
	body := p.groupBody()
	if clashes {
		// V8 reports any error in the body first.
		p.fail(errDuplicateName)
	}
	if !p.build {
		return nil
	}
	p.open = p.open[:len(p.open)-1]
	return &Node{Op: Capture, Index: index, Subs: []*Node{body}}
}

// declare names a group, and reports whether a namesake could take part in the same match.
func (p *parser) declare(name string, group int) (clashes bool) {
	i, known := p.nameIndex[name]
	if !known {
		if p.nameIndex == nil {
			p.nameIndex = map[string]int{}
		}
		p.nameIndex[name] = len(p.names)
		p.names = append(p.names, Name{Text: name, Groups: []int{group}})
		return false
	}
	// The namesakes exclude each other, so a group that excludes the last excludes them all.
	groups := p.names[i].Groups
	last := groups[len(groups)-1]
	p.names[i].Groups = append(groups, group)
	return !slices.ContainsFunc(p.excluded, func(s groupSpan) bool { return s.first <= last && last <= s.last })
}

// groupName reads a name and its ">". A name is made of code points whatever the flags.
func (p *parser) groupName() string {
	name := make([]byte, 0, 32)
	for {
		c := p.next(true)
		if c == '\\' && p.eat('u') {
			var ok bool
			if c, ok = p.unicodeEscape(true); !ok {
				p.fail(errUnicodeEscape)
				return ""
			}
		}
		if c == '>' && len(name) > 0 {
			return string(name)
		}
		if !isNameCharacter(c, len(name) == 0) {
			p.fail(errGroupName)
			return ""
		}
		name = utf8.AppendRune(name, c)
	}
}

func isNameCharacter(c rune, first bool) bool {
	if c < utf8.RuneSelf {
		return c == '$' || isWord(c) && (!first || !isDigit(c))
	}
	property := "ID_Continue"
	if first {
		property = "ID_Start"
	}
	return ucd.Lookup("", property).Set().Contains(c)
}

// namedBackreference reads what follows \k.
func (p *parser) namedBackreference() *Node {
	if !p.eat('<') {
		p.fail(errNamedReference)
	}
	name := p.groupName()
	if i, known := p.nameIndex[name]; known && p.build && slices.ContainsFunc(p.names[i].Groups, p.isOpen) {
		return &Node{Op: Empty}
	}
	reference := namedReference{name: name, node: p.backreference(0)}
	p.references = append(p.references, reference)
	return reference.node
}

func (p *parser) backreference(group int) *Node {
	if !p.build {
		return nil
	}
	if p.isOpen(group) {
		return &Node{Op: Empty}
	}
	return &Node{Op: Backreference, Groups: []int{group}, FoldCase: p.flags.Has(IgnoreCase)}
}

// isOpen reports whether a reference would be inside its own group, where it matches the empty
// string. In V8 it does so even within a surrogate pair, unlike any other reference.
func (p *parser) isOpen(group int) bool { return slices.Contains(p.open, group) }

// resolveNames runs last, because a reference may precede its group.
func (p *parser) resolveNames() {
	for _, reference := range p.references {
		if i, known := p.nameIndex[reference.name]; !known {
			p.fail(errUnknownName)
		} else if p.build {
			reference.node.Groups = p.names[i].Groups
		}
	}
}

// survey finds the groups of the whole pattern, on which the meanings of \1 and \k depend.
func (p *parser) survey() {
	if p.surveyed {
		return
	}
	p.surveyed = true
	classDepth := 0
	for s := (scanner{text: p.text}); s.peek() != end; {
		switch c := s.next(false); {
		case c == '\\':
			s.pos++
		case c == '[' && (classDepth == 0 || p.flags.Has(UnicodeSets)):
			classDepth++
		case c == ']' && classDepth > 0:
			classDepth--
		case c != '(' || classDepth > 0:
		case s.peek() != '?':
			p.totalGroups++
		case s.at(1) == '<' && s.at(2) != '=' && s.at(2) != '!':
			p.totalGroups++
			p.hasNames = true
		}
	}
}

func (p *parser) hasGroup(index int) bool {
	if index <= p.groups {
		return true
	}
	p.survey()
	return index <= min(p.totalGroups, maxGroups)
}

// reservesK reports whether \k is more than the letter.
func (p *parser) reservesK() bool {
	if p.unicode {
		return true
	}
	p.survey()
	return p.hasNames
}
