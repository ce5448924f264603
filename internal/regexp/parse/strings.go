package parse

import (
	"encoding/binary"
	"slices"
	"sort"

	"github.com/cjs/cjs/internal/regexp/runeset"
	"github.com/cjs/cjs/internal/regexp/ucd"
)

// maxTrieDepth keeps the tree for a class's strings shallow. No emoji is this long.
const maxTrieDepth = 16

func sortStrings(texts [][]rune) [][]rune {
	sort.Sort(inOrder(texts))
	return slices.CompactFunc(texts, slices.Equal)
}

// inOrder is for sort.Sort, which a binary has already, unlike sort.Slice.
type inOrder [][]rune

func (s inOrder) Len() int           { return len(s) }
func (s inOrder) Less(i, j int) bool { return slices.Compare(s[i], s[j]) < 0 }
func (s inOrder) Swap(i, j int)      { s[i], s[j] = s[j], s[i] }

// filterStrings returns the texts that are among others, or those that are not.
func filterStrings(texts, others [][]rune, among bool) (kept [][]rune) {
	for _, text := range texts {
		if _, found := slices.BinarySearchFunc(others, text, slices.Compare); found == among {
			kept = append(kept, text)
		}
	}
	return kept
}

func (p *parser) foldStrings(texts [][]rune) [][]rune {
	if !p.flags.Has(IgnoreCase) {
		return texts
	}
	folded := make([][]rune, len(texts))
	for i, text := range texts {
		folded[i] = make([]rune, len(text))
		for j, c := range text {
			folded[i][j] = ucd.Canonicalize(c, true)
		}
	}
	return sortStrings(folded)
}

// classNode tries a class's strings from the longest down, then its characters, then the empty string.
func (p *parser) classNode(set classSet) *Node {
	if !p.build {
		return nil
	}
	texts := set.strings
	if len(texts) == 0 {
		return setNode(set.chars)
	}
	hasEmpty := len(texts[0]) == 0
	if hasEmpty {
		texts = texts[1:]
	}
	if p.behind {
		// Read backwards, the strings that match at one place share their ends, not their starts.
		texts = slices.Clone(texts)
		for i := range texts {
			texts[i] = slices.Clone(texts[i])
			slices.Reverse(texts[i])
		}
		texts = sortStrings(texts)
	}
	subs := p.trie(texts, 0)
	if len(set.chars) > 0 {
		subs = append(subs, setNode(set.chars))
	}
	if hasEmpty {
		subs = append(subs, &Node{Op: Empty})
	}
	return p.join(Alternation, subs)
}

// trie returns alternatives for what follows the first depth characters, which the sorted texts share.
// Branches start with different characters, so only a text that ends here needs a place: the last.
func (p *parser) trie(texts [][]rune, depth int) (subs []*Node) {
	if depth == maxTrieDepth || len(texts) == 1 {
		return p.longestFirst(texts, depth)
	}
	if len(texts) > 0 && len(texts[0]) == depth {
		return append(p.trie(texts[1:], depth), &Node{Op: Empty})
	}
	for _, b := range branches(texts, depth) {
		parts := []*Node{setNode(p.fold(runeset.New(b.heads...)))}
		if rest := p.join(Alternation, p.trie(b.texts, depth+1)); rest.Op != Empty {
			parts = append(parts, rest)
		}
		subs = append(subs, p.inReadingOrder(parts))
	}
	return subs
}

// branch is the characters that have the same continuations, with the texts of one of them.
type branch struct {
	heads []runeset.Range
	texts [][]rune
}

func branches(texts [][]rune, depth int) (all []branch) {
	byTails := map[string]int{}
	var tails []byte
	for len(texts) > 0 {
		head, count := texts[0][depth], 0
		for tails = tails[:0]; count < len(texts) && texts[count][depth] == head; count++ {
			for _, c := range texts[count][depth+1:] {
				tails = binary.AppendUvarint(tails, uint64(c+1))
			}
			tails = append(tails, 0)
		}
		i, known := byTails[string(tails)]
		if !known {
			i = len(all)
			byTails[string(tails)] = i
			all = append(all, branch{texts: texts[:count]})
		}
		all[i].heads = append(all[i].heads, runeset.Range{Lo: head, Hi: head})
		texts = texts[count:]
	}
	return all
}

// longestFirst returns one alternative for the rest of each text.
func (p *parser) longestFirst(texts [][]rune, depth int) (subs []*Node) {
	// In sorted order a text comes before all that it is a prefix of.
	for _, text := range slices.Backward(texts) {
		var parts []*Node
		for _, c := range text[depth:] {
			parts = append(parts, p.literal(c))
		}
		subs = append(subs, p.inReadingOrder(parts))
	}
	return subs
}

// inReadingOrder makes a Sequence in which the matcher meets parts[0] first.
func (p *parser) inReadingOrder(parts []*Node) *Node {
	if p.behind {
		slices.Reverse(parts)
	}
	return p.join(Sequence, parts)
}
