// Package parse reads JavaScript's regular expressions, accepting and refusing what V8 does.
package parse

import (
	"math"

	"github.com/cjs/cjs/internal/regexp/runeset"
)

const (
	// maxDepth bounds the nesting of groups and classes, and so the recursion of all that walks a Tree.
	maxDepth = 10000
	// maxGroups and infinity are V8's limits. A larger bound of a quantifier counts as infinity.
	maxGroups = 1<<15 - 1
	infinity  = math.MaxInt32
)

// Parse reads a pattern. Its error is an Error.
func Parse(pattern []uint16, flags Flags) (*Tree, error) {
	p := newParser(pattern, flags)
	p.build = true
	root := p.pattern()
	if p.err != "" {
		return nil, p.err
	}
	return &Tree{Root: root, Unicode: p.unicode, Groups: p.groups, Names: p.names}, nil
}

// Check returns the error that Parse would, without building anything.
func Check(pattern []uint16, flags Flags) error {
	p := newParser(pattern, flags)
	if p.pattern(); p.err != "" {
		return p.err
	}
	return nil
}

type parser struct {
	scanner
	// build is false for Check, and then every Node is nil and every set is empty.
	build   bool
	flags   Flags // as the enclosing modifiers leave them
	unicode bool
	behind  bool // whether the matcher reads this part backwards
	depth   int
	open    []int // the enclosing capturing groups, if build
	captures
}

func newParser(pattern []uint16, flags Flags) parser {
	return parser{scanner: scanner{text: pattern}, flags: flags, unicode: flags.Has(Unicode | UnicodeSets)}
}

func (p *parser) pattern() *Node {
	root := p.disjunction()
	if p.peek() == ')' {
		p.fail(errUnmatchedParen)
	}
	p.resolveNames()
	return root
}

func (p *parser) disjunction() *Node {
	first, outer := p.groups+1, len(p.excluded)
	node := p.alternative()
	if p.peek() != '|' {
		return node
	}
	subs := p.add(nil, node)
	for p.eat('|') {
		if len(p.names) > 0 && p.groups >= first {
			p.excluded = append(p.excluded[:outer], groupSpan{first, p.groups})
		}
		subs = p.add(subs, p.alternative())
	}
	p.excluded = p.excluded[:outer]
	return p.join(Alternation, subs)
}

func (p *parser) alternative() *Node {
	var subs []*Node
	for c := p.peek(); c != end && c != '|' && c != ')'; c = p.peek() {
		subs = p.add(subs, p.term(c))
	}
	return p.join(Sequence, subs)
}

// term reads an assertion, or an atom and its quantifier. It starts with c.
func (p *parser) term(c rune) *Node {
	firstGroup, repeatable := p.groups+1, true
	var atom *Node
	switch c {
	case '^':
		return p.anchor(TextStart, LineStart)
	case '$':
		return p.anchor(TextEnd, LineEnd)
	case '*', '+', '?':
		p.fail(errNothingToRepeat)
	case '.':
		p.pos++
		atom = p.dot()
	case '(':
		atom, repeatable = p.group()
	case '[':
		atom = p.class()
	case '\\':
		if next := p.at(1); next == 'b' || next == 'B' {
			p.pos += 2
			return p.wordBoundary(next == 'B')
		}
		atom = p.atomEscape()
	case '{', '}', ']':
		if _, _, ok := p.braces(); ok {
			p.fail(errNothingToRepeat)
		} else if p.unicode {
			p.fail(errLoneBrackets)
		}
		fallthrough
	default:
		atom = p.literal(p.next(p.unicode))
	}
	least, most, ok := p.quantifier()
	if !ok {
		return atom
	}
	lazy := p.eat('?')
	if !repeatable {
		p.fail(errQuantifier)
	}
	if !p.build {
		return nil
	}
	if most == infinity {
		most = Unbounded
	}
	return &Node{Op: Repeat, Subs: []*Node{atom}, Min: least, Max: most, Lazy: lazy, Index: firstGroup, EndIndex: p.groups + 1}
}

func (p *parser) quantifier() (least, most int, ok bool) {
	switch p.peek() {
	case '*':
		least, most = 0, infinity
	case '+':
		least, most = 1, infinity
	case '?':
		least, most = 0, 1
	case '{':
		least, most, ok = p.braces()
		if most < least {
			p.fail(errBoundsOutOfOrder)
		} else if !ok && p.unicode {
			p.fail(errIncompleteQuantifier)
		}
		return least, most, ok
	default:
		return 0, 0, false
	}
	p.pos++
	return least, most, true
}

// braces reads {n}, {n,} or {n,m}, or else nothing.
func (p *parser) braces() (least, most int, ok bool) {
	start := p.pos
	if p.eat('{') && isDigit(p.peek()) {
		least = p.decimal()
		most = least
		if p.eat(',') {
			if most = infinity; isDigit(p.peek()) {
				most = p.decimal()
			}
		}
		if p.eat('}') {
			return least, most, true
		}
	}
	p.pos = start
	return 0, 0, false
}

func (p *parser) anchor(text, line Op) *Node {
	p.pos++
	switch {
	case !p.build:
		return nil
	case p.flags.Has(Multiline):
		return &Node{Op: line}
	}
	return &Node{Op: text}
}

func (p *parser) wordBoundary(negated bool) *Node {
	if !p.build {
		return nil
	}
	return &Node{Op: WordBoundary, Negated: negated, FoldCase: p.unicode && p.flags.Has(IgnoreCase)}
}

func (p *parser) dot() *Node {
	switch {
	case !p.build:
		return nil
	case p.flags.Has(DotAll):
		return setNode(p.complement(nil))
	}
	return setNode(p.complement(runeset.Set{{Lo: '\n', Hi: '\n'}, {Lo: '\r', Hi: '\r'}, {Lo: 0x2028, Hi: 0x2029}}))
}

func (p *parser) literal(c rune) *Node {
	switch {
	case !p.build:
		return nil
	case p.flags.Has(IgnoreCase):
		return setNode(p.fold(runeset.Set{{Lo: c, Hi: c}}))
	}
	return &Node{Op: Char, Rune: c}
}

func setNode(set runeset.Set) *Node {
	if len(set) == 1 && set[0].Lo == set[0].Hi {
		return &Node{Op: Char, Rune: set[0].Lo}
	}
	return &Node{Op: Class, Set: set}
}

func (p *parser) add(subs []*Node, node *Node) []*Node {
	if !p.build {
		return nil
	}
	return append(subs, node)
}

// join makes a Sequence or an Alternation, unless there are too few subs to need one.
func (p *parser) join(op Op, subs []*Node) *Node {
	switch {
	case !p.build:
		return nil
	case len(subs) == 0:
		return &Node{Op: Empty}
	case len(subs) == 1:
		return subs[0]
	}
	return &Node{Op: op, Subs: subs}
}
