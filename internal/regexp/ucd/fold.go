// Package ucd holds the Unicode data that regular expressions need.
package ucd

// Canonicalize is the specification's operation of that name.
func Canonicalize(r rune, unicode bool) rune { return r }
