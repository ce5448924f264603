// Package list joins the elements of a list as a language does.
package list

import (
	"strings"

	"github.com/cjs/cjs/intl/internal/cldr"
)

// A Format has the patterns of one type and style of list.
type Format struct {
	patterns cldr.ListJoints
	language string
}

// New returns a locale's format. kind is "conjunction", "disjunction" or "unit", and style "long", "short" or "narrow".
func New(records, kind, style string) *Format {
	language, _, _ := strings.Cut(records, "-")
	return &Format{(*cldr.Lists.Get(records))[kind+"-"+style], language}
}

// Joints returns the text before each of count elements, and then that after them all.
// last is the last element, whose sound can change the conjunction.
func (f *Format) Joints(count int, last string) []string {
	joints := make([]string, count+1)
	for i := 1; i < count; i++ {
		pattern := f.patterns.Middle
		switch {
		case count == 2:
			pattern = f.patterns.Pair
		case i == 1:
			pattern = f.patterns.Start
		case i == count-1:
			pattern = f.patterns.End
		}
		if i == count-1 {
			pattern[1] = conjunctionBefore(last, pattern[1], f.language)
		}
		// Each pattern takes all that came before as its first element.
		joints[0] = pattern[0] + joints[0]
		joints[i] += pattern[1]
		joints[i+1] = pattern[2]
	}
	return joints
}
