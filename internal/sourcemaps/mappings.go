package sourcemaps

import (
	"cmp"
	"slices"
	"sort"
	"strings"
)

// None is the index of a source or a name that a Segment does not have.
const None = -1

// Segment ties a generated position to an original one. Everything counts from 0.
type Segment struct {
	Line, Column                 int
	Section                      int // whose lists Source and Name index
	Source, Name                 int
	OriginalLine, OriginalColumn int
	Mapped                       bool // or else it has only a generated position
}

// Section is the "mappings" of a map, or of one part of an index map, and the position where that starts.
type Section struct {
	Mappings     string
	Line, Column int
}

// Segments are in the order of their generated positions.
type Segments []Segment

// Decode is as forgiving as Node's SourceMap: what is no digit counts as 0.
func Decode(sections []Section) (all Segments) {
	for i, section := range sections {
		at, name := Segment{Section: i, Line: section.Line, Column: section.Column}, 0
		for rest := section.Mappings; rest != ""; {
			if isSeparator(rest[0]) {
				if rest[0] == ';' {
					at.Line, at.Column = at.Line+1, 0
				}
				rest = rest[1:]
				continue
			}
			// As in Node, only a separator ends a segment early, so the very last one inherits what it leaves out.
			continues := func() bool { return rest == "" || !isSeparator(rest[0]) }
			at.Column += takeNumber(&rest)
			if at.Name, at.Mapped = None, continues(); at.Mapped {
				at.Source += takeNumber(&rest)
				at.OriginalLine += takeNumber(&rest)
				if at.OriginalColumn += takeNumber(&rest); continues() {
					name += takeNumber(&rest)
					at.Name = name
				}
			}
			all = append(all, at)
		}
	}
	slices.SortStableFunc(all, func(a, b Segment) int { return cmp.Or(a.Line-b.Line, a.Column-b.Column) })
	return all
}

func isSeparator(c byte) bool { return c == ',' || c == ';' }

// takeNumber removes one base64 VLQ from the front of text.
func takeNumber(text *string) int {
	const digits, more = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/", 32
	var bits uint32
	for shift, digit := 0, more; digit&more != 0 && *text != ""; shift += 5 {
		digit, *text = max(0, strings.IndexByte(digits, (*text)[0])), (*text)[1:]
		bits |= uint32(digit&^more) << shift
	}
	if bits&1 != 0 {
		return -int(bits >> 1)
	}
	return int(bits >> 1)
}

// Find returns the last segment at or before a position, on whichever line. Scripts ask with any number, such as Infinity.
func (s Segments) Find(line, column float64) (Segment, bool) {
	after := sort.Search(len(s), func(i int) bool {
		return line < float64(s[i].Line) || line == float64(s[i].Line) && column < float64(s[i].Column)
	})
	if after == 0 {
		return Segment{}, false
	}
	return s[after-1], true
}
