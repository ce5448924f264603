// Package runeset holds sets of characters as sorted ranges.
package runeset

// Range is the characters from Lo to Hi, inclusive.
type Range struct{ Lo, Hi rune }

// Set is sorted, and its ranges neither overlap nor touch. No operation changes its operands.
type Set []Range
