package regexp

import "github.com/cjs/cjs/internal/regexp/parse"

// repeat never copies a body that could be large, so counts cost the compiler nothing.
func (c *compiler) repeat(n *parse.Node) {
	body := n.Subs[0]
	least, most := int32(min(n.Min, unbounded)), int32(unbounded)
	if n.Max != parse.Unbounded {
		most = int32(min(n.Max, unbounded))
	}
	mayBeEmpty := minLength(body) == 0
	if mayBeEmpty && alwaysEmpty(body) {
		// An optional iteration is refused for being empty, and the required ones are all alike.
		least = min(least, 1)
		most = least
	}
	enter, again := opSplit, opSplitJump
	if n.Lazy {
		enter, again = again, enter
	}
	switch {
	case most == 0:
	case least == 1 && most == 1:
		c.node(body)
	case isCharacter(body) && c.memoize && !c.inLook && most == unbounded:
		// Remembering each position of the run makes the time linear instead of quadratic.
		if least > 0 {
			c.characterLoop(body, least, least, false)
		}
		head := c.here()
		split := c.branch(instruction{op: enter})
		c.node(body)
		c.emit(instruction{op: opJump, target: head})
		c.code[split].target = c.here()
	case isCharacter(body) && (!c.back || !n.Lazy):
		c.characterLoop(body, least, most, n.Lazy)
	case mayBeEmpty || least > 1 || most > 1 && most != unbounded:
		c.countedLoop(n, instruction{op: opLoop, min: least, max: most, lazy: n.Lazy, mayBeEmpty: mayBeEmpty})
	default:
		var split int32
		if least == 0 {
			split = c.branch(instruction{op: enter})
		}
		if head := c.here(); most == 1 {
			c.node(body)
		} else {
			c.iteration(n)
			c.branch(instruction{op: again, target: head})
		}
		if least == 0 {
			c.code[split].target = c.here()
		}
	}
}

func (c *compiler) characterLoop(body *parse.Node, least, most int32, lazy bool) {
	op := opGreedy
	switch {
	case c.back:
		op = opBackward
	case least == most:
		op = opPossessive
	case lazy:
		op = opLazy
	}
	c.branch(instruction{op: op, class: c.classOf(body), min: least, max: most})
}

func (c *compiler) countedLoop(n *parse.Node, loop instruction) {
	loop.arg = c.registerPair()
	c.emit(instruction{op: opLoopEnter, arg: loop.arg})
	outer := c.loop
	if c.memoize {
		c.loop = newEnclosingLoop(&loop, outer)
	}
	head := c.emit(loop)
	if loop.mayBeEmpty {
		c.emit(instruction{op: opSave, arg: loop.arg + 1})
	}
	c.memoPoint()
	c.iteration(n)
	c.emit(instruction{op: opLoopEnd, target: head})
	c.code[head].target = c.here()
	c.loop = outer
}

// iteration emits a body whose captures start unset.
func (c *compiler) iteration(n *parse.Node) {
	if groups := n.EndIndex - n.Index; groups > 0 && (c.backreferences || certainGroups(n.Subs[0]) < groups) {
		c.emit(instruction{op: opClear, min: int32(2 * n.Index), max: int32(2 * n.EndIndex)})
	}
	c.node(n.Subs[0])
}
