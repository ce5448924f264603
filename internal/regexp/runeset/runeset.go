// Package runeset holds sets of characters as sorted ranges.
package runeset

import (
	"slices"
	"sort"
)

// Range is the characters from Lo to Hi, inclusive.
type Range struct{ Lo, Hi rune }

// Set is sorted, and its ranges neither overlap nor touch. No operation changes its operands,
// though its result may be one of them.
type Set []Range

// New makes a Set of ranges that may overlap and be in any order. It takes over the slice.
func New(ranges ...Range) Set {
	sort.Sort(byStart(ranges))
	set := Set(ranges[:0])
	for _, r := range ranges {
		set = set.extend(r)
	}
	return slices.Clip(set)
}

// extend adds a range that starts no earlier than the last one does.
func (s Set) extend(r Range) Set {
	if last := len(s) - 1; last >= 0 && r.Lo <= s[last].Hi+1 {
		s[last].Hi = max(s[last].Hi, r.Hi)
		return s
	}
	return append(s, r)
}

// Contains reports whether r is in the set.
func (s Set) Contains(r rune) bool {
	lo, hi := 0, len(s)
	for lo < hi {
		switch mid := int(uint(lo+hi) >> 1); {
		case r < s[mid].Lo:
			hi = mid
		case r > s[mid].Hi:
			lo = mid + 1
		default:
			return true
		}
	}
	return false
}

// Union returns the characters that are in either set.
func (s Set) Union(other Set) Set {
	if len(s) == 0 {
		return other
	}
	if len(other) == 0 {
		return s
	}
	union := make(Set, 0, len(s)+len(other))
	for len(s) > 0 || len(other) > 0 {
		if len(s) == 0 || len(other) > 0 && other[0].Lo < s[0].Lo {
			s, other = other, s
		}
		union, s = union.extend(s[0]), s[1:]
	}
	return slices.Clip(union)
}

// Intersect returns the characters that are in both sets.
func (s Set) Intersect(other Set) Set {
	var both Set
	for len(s) > 0 && len(other) > 0 {
		if lo, hi := max(s[0].Lo, other[0].Lo), min(s[0].Hi, other[0].Hi); lo <= hi {
			both = append(both, Range{lo, hi})
		}
		if s[0].Hi < other[0].Hi {
			s = s[1:]
		} else {
			other = other[1:]
		}
	}
	return both
}

// Subtract returns the characters that are not in other.
func (s Set) Subtract(other Set) Set {
	if len(s) == 0 || len(other) == 0 {
		return s
	}
	return s.Intersect(other.Complement(s[len(s)-1].Hi))
}

// Complement returns the characters from 0 to last that are not in the set.
func (s Set) Complement(last rune) Set {
	gaps := make(Set, 0, len(s)+1)
	var next rune
	for _, r := range s {
		if r.Lo > last {
			break
		}
		if r.Lo > next {
			gaps = append(gaps, Range{next, r.Lo - 1})
		}
		next = r.Hi + 1
	}
	if next <= last {
		gaps = append(gaps, Range{next, last})
	}
	return gaps
}

// byStart is for package sort, since each use of slices.SortFunc adds 30 kB to a binary.
type byStart []Range

func (s byStart) Len() int           { return len(s) }
func (s byStart) Less(i, j int) bool { return s[i].Lo < s[j].Lo }
func (s byStart) Swap(i, j int)      { s[i], s[j] = s[j], s[i] }
