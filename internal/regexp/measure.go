package regexp

import (
	"slices"

	"github.com/cjs/cjs/internal/regexp/parse"
)

// certainGroups counts groups that every match of n sets.
func certainGroups(n *parse.Node) (count int) {
	switch n.Op {
	case parse.Capture:
		count = 1 + certainGroups(n.Subs[0])
	case parse.Sequence:
		for _, sub := range n.Subs {
			count += certainGroups(sub)
		}
	}
	return count
}

// minLength is at most the number of units in any match of n.
func minLength(n *parse.Node) int {
	var length int64
	switch n.Op {
	case parse.Char, parse.Class:
		length = 1
	case parse.Sequence, parse.Capture:
		for _, sub := range n.Subs {
			length += int64(minLength(sub))
		}
	case parse.Alternation:
		length = unbounded
		for _, sub := range n.Subs {
			length = min(length, int64(minLength(sub)))
		}
	case parse.Repeat:
		if n.Min > 0 {
			length = int64(min(n.Min, unbounded)) * int64(minLength(n.Subs[0]))
		}
	}
	return int(min(length, unbounded))
}

func alwaysEmpty(n *parse.Node) bool {
	switch n.Op {
	case parse.Char, parse.Class, parse.Backreference:
		return false
	case parse.Look:
		return true
	}
	return !slices.ContainsFunc(n.Subs, func(sub *parse.Node) bool { return !alwaysEmpty(sub) })
}

// maxLength is at least the number of units in any match of n, or else unbounded.
func maxLength(n *parse.Node) int {
	var length int64
	switch n.Op {
	case parse.Char, parse.Class:
		length = 2
	case parse.Backreference:
		length = unbounded
	case parse.Sequence, parse.Capture:
		for _, sub := range n.Subs {
			length += int64(maxLength(sub))
		}
	case parse.Alternation:
		for _, sub := range n.Subs {
			length = max(length, int64(maxLength(sub)))
		}
	case parse.Repeat:
		if length = unbounded; n.Max != parse.Unbounded {
			length = int64(min(n.Max, unbounded)) * int64(maxLength(n.Subs[0]))
		}
	}
	return int(min(length, unbounded))
}

// asserts reports whether every match of n passes the assertion op, outside lookarounds.
func asserts(n *parse.Node, op parse.Op) bool {
	switch n.Op {
	case parse.Sequence, parse.Capture:
		return slices.ContainsFunc(n.Subs, func(sub *parse.Node) bool { return asserts(sub, op) })
	case parse.Alternation:
		return !slices.ContainsFunc(n.Subs, func(sub *parse.Node) bool { return !asserts(sub, op) })
	case parse.Repeat:
		return n.Min > 0 && asserts(n.Subs[0], op)
	}
	return n.Op == op
}
