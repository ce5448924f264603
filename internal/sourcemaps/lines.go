// Package sourcemaps finds where generated code came from.
package sourcemaps

import (
	"slices"
	"unicode/utf16"
	"unicode/utf8"
)

// Lines converts between byte offsets and the positions of source maps,
// whose lines count from 1 and whose columns count UTF-16 units from 0.
type Lines struct {
	text   string
	starts []int
	units  map[int][]int32 // by line, the offset in it of each column; nil for ASCII
}

// NewLines indexes text.
func NewLines(text string) *Lines {
	lines := &Lines{text: text, starts: []int{0}, units: map[int][]int32{}}
	for i, r := range text {
		if r == '\n' || r == '\u2028' || r == '\u2029' || r == '\r' && (i+1 == len(text) || text[i+1] != '\n') {
			lines.starts = append(lines.starts, i+utf8.RuneLen(r))
		}
	}
	return lines
}

func (l *Lines) content(line int) string {
	if line < len(l.starts) {
		return l.text[l.starts[line-1]:l.starts[line]]
	}
	return l.text[l.starts[line-1]:]
}

func (l *Lines) columns(line int) []int32 {
	offsets, known := l.units[line]
	if known {
		return offsets
	}
	if content := l.content(line); utf8.RuneCountInString(content) != len(content) {
		for i, r := range content {
			for range utf16.RuneLen(r) {
				offsets = append(offsets, int32(i))
			}
		}
	}
	l.units[line] = offsets
	return offsets
}

// Position returns the line and column of an offset.
func (l *Lines) Position(offset int) (line, column int) {
	line, _ = slices.BinarySearch(l.starts, max(offset, 0)+1)
	column = offset - l.starts[line-1]
	if offsets := l.columns(line); offsets != nil {
		column, _ = slices.BinarySearch(offsets, int32(column))
	}
	return line, column
}

// Offset returns the offset of a position, or the nearest one that the text has.
func (l *Lines) Offset(line, column int) int {
	line = max(1, min(line, len(l.starts)))
	if offsets := l.columns(line); offsets != nil {
		column = int(offsets[max(0, min(column, len(offsets)-1))])
	}
	return l.starts[line-1] + max(0, min(column, len(l.content(line))))
}

// LineLengths measures each line in UTF-16 units. As in Node, a carriage return is part of its line.
func LineLengths(text string) []int {
	lengths := []int{0}
	for _, r := range text {
		if r == '\n' || r == '\u2028' || r == '\u2029' {
			lengths = append(lengths, 0)
		} else {
			lengths[len(lengths)-1] += utf16.RuneLen(r)
		}
	}
	return lengths
}
