// Package regexp compiles and matches ECMAScript regular expressions, in place over ASCII bytes
// or UTF-16 units.
//
// The matcher backtracks on a stack of its own. A match that works much harder than its input
// warrants starts again with a second program, which remembers where it has failed. So a pattern
// without backreferences answers in polynomial time, and ordinary matches pay nothing for that.
package regexp

import (
	"errors"
	"slices"
	"sync"

	"github.com/cjs/cjs/internal/regexp/parse"
)

// ErrBacktrackLimit ends a match that has too many choices left to return to.
var ErrBacktrackLimit = errors.New("regular expression needs too much memory to backtrack")

// Regexp is a compiled pattern. Goroutines may share it.
type Regexp struct {
	plain *program
	// memoizing is nil if the pattern has backreferences: its failures then depend on the captures.
	memoizing func() (*program, error)
	groups    int
	names     []parse.Name
	size      int64
}

// Compile ignores the flags g, y and d, which concern the caller of Match. Its errors are of
// type parse.Error.
func Compile(pattern []uint16, flags parse.Flags) (*Regexp, error) {
	tree, err := parse.Parse(pattern, flags)
	if err != nil {
		return nil, err
	}
	plain, err := compile(tree, false)
	if err != nil {
		return nil, err
	}
	re := &Regexp{plain: plain, groups: tree.Groups, names: tree.Names}
	re.size = re.plain.size() + 2*int64(len(pattern))
	if !re.plain.backreferences {
		// Few patterns ever need this program, and the text is far smaller to keep than the tree.
		source := slices.Clone(pattern)
		re.memoizing = sync.OnceValues(func() (*program, error) {
			tree, err := parse.Parse(source, flags)
			if err != nil {
				return nil, err
			}
			return compile(tree, true)
		})
	}
	return re, nil
}

// Groups counts the capturing groups, without group 0.
func (re *Regexp) Groups() int { return re.groups }

// Names lists the named groups in the order of their first appearance.
func (re *Regexp) Names() []parse.Name { return re.names }

// Size estimates the bytes that re holds.
func (re *Regexp) Size() int64 { return re.size }
