// Package parse reads JavaScript's regular expressions.
package parse

// Error is V8's reason for refusing a pattern.
type Error string

func (e Error) Error() string { return string(e) }

// Parse reads a pattern.
func Parse(pattern []uint16, flags Flags) (*Tree, error) { return nil, Error("Not written yet") }

// Check gives the verdict of Parse.
func Check(pattern []uint16, flags Flags) error { return nil }
