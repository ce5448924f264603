package regexp

import (
	"math"
	"slices"
	"unicode/utf16"

	"github.com/cjs/cjs/internal/regexp/parse"
	"github.com/cjs/cjs/internal/regexp/runeset"
)

const (
	// unbounded is a count that no subject is long enough to reach.
	unbounded = math.MaxInt32
	// switchFrom is the number of alternatives that is worth a table.
	switchFrom = 5
	// maxInstructions bounds a program at about 128 MiB.
	maxInstructions = 1 << 21

	errTooLarge parse.Error = "Regular expression too large"
)

type compiler struct {
	*program
	memoize bool
	scope
}

// scope is what a lookaround starts afresh.
type scope struct {
	back, inLook bool
	// loop is the innermost enclosing opLoop.
	loop *enclosingLoop
}

func compile(tree *parse.Tree, memoize bool) (*program, error) {
	p := &program{unicode: tree.Unicode, captures: 2 * (tree.Groups + 1)}
	p.registers, p.noCaptures = p.captures, slices.Repeat([]int{-1}, p.captures)
	estimate := p.survey(tree.Root)
	if estimate > maxInstructions {
		return nil, errTooLarge
	}
	p.code = make([]instruction, 0, estimate+1)
	c := compiler{program: p, memoize: memoize}
	c.node(tree.Root)
	c.emit(instruction{op: opMatch})
	p.optimize()
	p.planSearch(tree.Root)
	return p, nil
}

// survey notes backreferences, and estimates the instructions that n needs.
func (p *program) survey(n *parse.Node) int {
	count := 1
	switch n.Op {
	case parse.Backreference:
		p.backreferences = true
	case parse.Sequence:
		count = 0
	case parse.Alternation:
		count = 2*len(n.Subs) - 1
	case parse.Capture, parse.Look:
		count = 2
	case parse.Repeat:
		if isCharacter(n.Subs[0]) {
			return 1
		}
		count = 3
	}
	for i, sub := range n.Subs {
		if count > maxInstructions {
			break
		}
		if n.Op != parse.Sequence || i == 0 || !p.isLiteral(sub) || !p.isLiteral(n.Subs[i-1]) {
			count += p.survey(sub)
		}
	}
	return count
}

func (c *compiler) here() int32 { return int32(len(c.code)) }

// emit returns the address of in. Inlined, it would add much to a binary.
//
//go:noinline
func (c *compiler) emit(in instruction) int32 {
	c.code = append(c.code, in)
	return c.here() - 1
}

// branch emits an instruction that makes a choice, and returns its address.
func (c *compiler) branch(in instruction) int32 {
	c.memoPoint()
	return c.emit(in)
}

func (c *compiler) memoPoint() {
	if c.memoize {
		c.emit(instruction{op: opMemo, arg: int32(len(c.memoPoints))})
		c.memoPoints = append(c.memoPoints, memoPoint{loop: c.loop, inLook: c.inLook})
	}
}

func (c *compiler) registerPair() int32 {
	c.registers += 2
	return int32(c.registers - 2)
}

func isCharacter(n *parse.Node) bool { return n.Op == parse.Char || n.Op == parse.Class }

// isLiteral leaves out the lone surrogates that must not match half of a pair.
func (p *program) isLiteral(n *parse.Node) bool {
	return n.Op == parse.Char && (!p.unicode || !utf16.IsSurrogate(n.Rune))
}

func (c *compiler) classOf(n *parse.Node) *class {
	if n.Op == parse.Char {
		return newClass(runeset.Set{{Lo: n.Rune, Hi: n.Rune}}, c.unicode)
	}
	return newClass(n.Set, c.unicode)
}

func (c *compiler) node(n *parse.Node) {
	switch n.Op {
	case parse.Empty:
	case parse.Char, parse.Class:
		switch {
		case c.isLiteral(n):
			c.literal([]*parse.Node{n})
		case c.back:
			c.emit(instruction{op: opBackward, class: c.classOf(n), min: 1, max: 1})
		default:
			c.emit(instruction{op: opClass, class: c.classOf(n)})
		}
	case parse.Sequence:
		c.sequence(n.Subs)
	case parse.Alternation:
		c.alternation(n.Subs)
	case parse.Capture:
		opening, closing := int32(2*n.Index), int32(2*n.Index+1)
		if c.back {
			opening, closing = closing, opening
		}
		c.emit(instruction{op: opSave, arg: opening})
		c.node(n.Subs[0])
		c.emit(instruction{op: opSave, arg: closing})
	case parse.Repeat:
		c.repeat(n)
	case parse.Look:
		c.look(n)
	case parse.Backreference:
		c.emit(instruction{op: opBackreference, arg: int32(len(c.references)), back: c.back, foldCase: n.FoldCase})
		c.references = append(c.references, n.Groups)
	case parse.TextStart:
		c.emit(instruction{op: opTextStart})
	case parse.TextEnd:
		c.emit(instruction{op: opTextEnd})
	case parse.LineStart:
		c.emit(instruction{op: opLineStart})
	case parse.LineEnd:
		c.emit(instruction{op: opLineEnd})
	case parse.WordBoundary:
		c.emit(instruction{op: opWordBoundary, negated: n.Negated, foldCase: n.FoldCase})
	}
}

func (c *compiler) sequence(subs []*parse.Node) {
	for len(subs) > 0 {
		nth := func(i int) *parse.Node {
			if c.back {
				return subs[len(subs)-1-i]
			}
			return subs[i]
		}
		run := 0
		for run < len(subs) && c.isLiteral(nth(run)) {
			run++
		}
		count := max(run, 1)
		part, rest := subs[:count], subs[count:]
		if c.back {
			part, rest = subs[len(subs)-count:], subs[:len(subs)-count]
		}
		if run > 0 {
			c.literal(part)
		} else {
			c.node(part[0])
		}
		subs = rest
	}
}

func (c *compiler) literal(chars []*parse.Node) {
	if r := chars[0].Rune; len(chars) == 1 && r <= lastUnit && !c.back {
		c.emit(instruction{op: opUnit, arg: r})
		return
	}
	start := len(c.literals)
	for _, char := range chars {
		if char.Rune > lastUnit {
			c.literals = utf16.AppendRune(c.literals, char.Rune)
		} else {
			c.literals = append(c.literals, uint16(char.Rune))
		}
	}
	c.emit(instruction{op: opLiteral, arg: int32(start), min: int32(len(c.literals) - start), back: c.back})
}

func (c *compiler) alternation(subs []*parse.Node) {
	if len(subs) == 0 {
		c.emit(instruction{op: opClass, class: &class{}})
		return
	}
	c.memoPoint()
	if len(subs) >= switchFrom && !c.back {
		c.emit(instruction{op: opSwitch, arg: int32(len(c.switches)), max: int32(len(subs))})
		c.switches = append(c.switches, new([buckets]int32))
	}
	// Until the end is known, each jump's target is the jump before it.
	jump := int32(-1)
	for _, sub := range subs[:len(subs)-1] {
		split := c.emit(instruction{op: opSplit})
		c.node(sub)
		jump = c.emit(instruction{op: opJump, target: jump})
		c.code[split].target = c.here()
	}
	c.node(subs[len(subs)-1])
	for jump >= 0 {
		in := &c.code[jump]
		jump, in.target = in.target, c.here()
	}
}

func (c *compiler) look(n *parse.Node) {
	body := n.Subs[0]
	if isCharacter(body) {
		c.emit(instruction{op: opPeek, class: c.classOf(body), back: n.Behind, negated: n.Negated})
		return
	}
	outer := c.scope
	c.scope = scope{back: n.Behind, inLook: true}
	look := c.emit(instruction{op: opLook, arg: c.registerPair(), back: n.Behind, negated: n.Negated})
	c.node(body)
	c.emit(instruction{op: opLookEnd, target: look})
	c.code[look].target = c.here()
	c.scope = outer
}
