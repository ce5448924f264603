package parse

import "github.com/cjs/cjs/internal/regexp/runeset"

// Tree is a pattern with its flags and modifiers worked in: case folding is already in its sets,
// and a dot, an escape or a class is a plain set. It is immutable.
type Tree struct {
	Root *Node
	// Unicode means that characters are code points, as under u and v, and not UTF-16 units.
	Unicode bool
	// Groups counts the capturing groups, which are numbered from 1.
	Groups int
	// Names is in the order of first appearance.
	Names []Name
}

// Name is a group's name. Alternatives may share one, so it can have several groups.
type Name struct {
	Text   string
	Groups []int
}

// Op says what a Node matches.
type Op uint8

// The kinds of Node, with the fields that each uses.
const (
	Empty         Op = iota
	Char             // exactly Rune
	Class            // one character of Set
	Sequence         // Subs in turn
	Alternation      // the first of Subs that leads to a match
	Capture          // Subs[0], as group Index
	Repeat           // Subs[0] from Min to Max times, Lazy or not. It holds the groups from Index up to but not including EndIndex
	Look             // Subs[0] ahead or Behind, Negated or not
	Backreference    // whichever of Groups has matched, with FoldCase or not
	TextStart        // ^
	TextEnd          // $
	LineStart        // ^ under m
	LineEnd          // $ under m
	WordBoundary     // \b, or \B if Negated. With FoldCase, U+017F and U+212A are word characters too
)

// Unbounded is the Max of a Repeat that has none.
const Unbounded = -1

// Node is a part of a pattern.
type Node struct {
	Op                              Op
	Lazy, Behind, Negated, FoldCase bool
	Rune                            rune
	Set                             runeset.Set
	Subs                            []*Node
	Min, Max                        int
	Index, EndIndex                 int
	Groups                          []int
}
