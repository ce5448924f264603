package regexp

import (
	"slices"
	"unicode/utf16"

	"github.com/cjs/cjs/internal/regexp/parse"
	"github.com/cjs/cjs/internal/regexp/ucd"
)

// reference matches a tree with continuations, as the specification does, and takes no shortcut.
type reference struct {
	tree *parse.Tree
	text []uint16
	// steps is what is left of its patience.
	steps int
}

// continuation returns the captures of a match, or nil.
type continuation func(pos int, captures []int) []int

func (r *reference) splitsPair(pos int) bool {
	return r.tree.Unicode && pos > 0 && pos < len(r.text) &&
		utf16.DecodeRune(rune(r.text[pos-1]), rune(r.text[pos])) > 0xFFFF
}

func (r *reference) search(start int, sticky bool) []int {
	last := len(r.text)
	if sticky {
		last = min(last, start)
	}
	if r.splitsPair(start) {
		start--
	}
	for ; start <= last; start++ {
		unset := slices.Repeat([]int{-1}, 2*r.tree.Groups+2)
		if found := r.match(r.tree.Root, 1, start, unset, func(end int, captures []int) []int {
			return withGroup(captures, 0, start, end)
		}); found != nil {
			return found
		}
	}
	return nil
}

func withGroup(captures []int, group, start, end int) []int {
	captures = slices.Clone(captures)
	captures[2*group], captures[2*group+1] = start, end
	return captures
}

func (r *reference) read(pos, direction int) (char rune, next int) {
	next = pos + direction
	if next < 0 || next > len(r.text) || r.splitsPair(pos) {
		return -1, pos
	}
	if r.splitsPair(next) {
		return utf16.DecodeRune(rune(r.text[next-1]), rune(r.text[next])), next + direction
	}
	return rune(r.text[min(pos, next)]), next
}

func (r *reference) isOneOf(pos int, chars string) bool {
	return pos >= 0 && pos < len(r.text) && slices.Contains([]rune(chars), rune(r.text[pos]))
}

func (r *reference) match(n *parse.Node, direction, pos int, captures []int, then continuation) []int {
	const terminators = "\n\r\u2028\u2029"
	if r.steps--; r.steps < 0 {
		return nil
	}
	ok := true
	switch n.Op {
	case parse.Char, parse.Class:
		var char rune
		char, pos = r.read(pos, direction)
		ok = n.Op == parse.Char && char == n.Rune || n.Op == parse.Class && n.Set.Contains(char)
	case parse.Sequence:
		subs := slices.Clone(n.Subs)
		if direction > 0 {
			slices.Reverse(subs)
		}
		for _, sub := range subs {
			rest := then
			then = func(pos int, captures []int) []int { return r.match(sub, direction, pos, captures, rest) }
		}
	case parse.Alternation:
		for _, sub := range n.Subs {
			if found := r.match(sub, direction, pos, captures, then); found != nil {
				return found
			}
		}
		return nil
	case parse.Capture:
		return r.match(n.Subs[0], direction, pos, captures, func(end int, captures []int) []int {
			return then(end, withGroup(captures, n.Index, min(pos, end), max(pos, end)))
		})
	case parse.Repeat:
		return r.repeat(n, 0, direction, pos, captures, then)
	case parse.Look:
		if direction = 1; n.Behind {
			direction = -1
		}
		found := r.match(n.Subs[0], direction, pos, captures, func(_ int, captures []int) []int { return captures })
		if ok = (found != nil) != n.Negated; found != nil {
			captures = found
		}
	case parse.Backreference:
		pos, ok = r.backreference(n, direction, pos, captures)
	case parse.TextStart:
		ok = pos == 0
	case parse.TextEnd:
		ok = pos == len(r.text)
	case parse.LineStart:
		ok = pos == 0 || r.isOneOf(pos-1, terminators)
	case parse.LineEnd:
		ok = pos == len(r.text) || r.isOneOf(pos, terminators)
	case parse.WordBoundary:
		word := "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"
		if n.FoldCase {
			word += "\u017F\u212A"
		}
		ok = (r.isOneOf(pos-1, word) != r.isOneOf(pos, word)) != n.Negated
	}
	if !ok {
		return nil
	}
	return then(pos, captures)
}

func (r *reference) repeat(n *parse.Node, count, direction, pos int, captures []int, then continuation) []int {
	if count == n.Max {
		return then(pos, captures)
	}
	again := func() []int {
		cleared := captures
		for group := n.Index; group < n.EndIndex; group++ {
			cleared = withGroup(cleared, group, -1, -1)
		}
		return r.match(n.Subs[0], direction, pos, cleared, func(end int, captures []int) []int {
			if count >= n.Min && end == pos {
				return nil
			}
			return r.repeat(n, count+1, direction, end, captures, then)
		})
	}
	first, second := again, func() []int { return then(pos, captures) }
	if count < n.Min {
		return again()
	}
	if n.Lazy {
		first, second = second, first
	}
	if found := first(); found != nil {
		return found
	}
	return second()
}

func (r *reference) backreference(n *parse.Node, direction, pos int, captures []int) (int, bool) {
	for _, group := range n.Groups {
		from, to := captures[2*group], captures[2*group+1]
		if direction < 0 {
			from, to = to, from
		}
		for from != to {
			var want, got rune
			want, from = r.read(from, direction)
			got, pos = r.read(pos, direction)
			if got < 0 || got != want && (!n.FoldCase || ucd.Canonicalize(got, r.tree.Unicode) != ucd.Canonicalize(want, r.tree.Unicode)) {
				return 0, false
			}
		}
	}
	return pos, !r.splitsPair(pos)
}
