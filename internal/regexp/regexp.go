// Package regexp compiles and matches ECMAScript regular expressions.
package regexp

import (
	"errors"

	"github.com/cjs/cjs/internal/regexp/parse"
)

// ErrBacktrackLimit ends a match that has too many choices left to return to.
var ErrBacktrackLimit = errors.New("regular expression needs too much memory to backtrack")

// Regexp is a compiled pattern.
type Regexp struct{}

// Compile ignores the flags g, y and d.
func Compile(pattern []uint16, flags parse.Flags) (*Regexp, error) { return nil, errors.ErrUnsupported }

// Groups counts the capturing groups.
func (re *Regexp) Groups() int { return 0 }

// Names lists the named groups.
func (re *Regexp) Names() []parse.Name { return nil }

// Size estimates the bytes held.
func (re *Regexp) Size() int64 { return 0 }

// Text is a subject.
type Text struct {
	ASCII string
	Units []uint16
}

// Matcher holds buffers.
type Matcher struct{ Poll func() error }

// Match finds the first match.
func (m *Matcher) Match(re *Regexp, subject Text, start int, sticky bool) (captures []int, err error) {
	return nil, errors.ErrUnsupported
}
