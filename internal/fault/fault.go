// Package fault describes failures in Node's terms without needing an engine.
// The root package turns a Fault into a thrown error for scripts and into a
// *cjs.Error for Go.
package fault

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"
)

// Class is the name of the JavaScript error constructor.
type Class string

// The classes that the loader throws.
const (
	Error       Class = "Error"
	TypeError   Class = "TypeError"
	RangeError  Class = "RangeError"
	SyntaxError Class = "SyntaxError"
	URIError    Class = "URIError"
)

// Codes that more than one package raises or tests for.
const (
	CodeLimit            = "ERR_LIMIT_EXCEEDED"
	CodeInvalidConfig    = "ERR_INVALID_PACKAGE_CONFIG"
	CodeInvalidSpecifier = "ERR_INVALID_MODULE_SPECIFIER"
	CodeNotFound         = "MODULE_NOT_FOUND"
	CodeImportNotFound   = "ERR_MODULE_NOT_FOUND"
)

// Fault is one failure. It belongs to the call that made it and is never cached.
type Fault struct {
	Class   Class
	Code    string
	Message string
	Place   Place
	Cause   error

	// Properties are set on the thrown error after its code.
	Properties   []Property
	Request      string
	RequireStack []string
	// ShowsRequireStack marks the one failure for which Node lists that, in the message and as a property.
	ShowsRequireStack bool

	// Hint is asked only if the failure reaches Go: it may have to read folders,
	// and scripts catch most misses.
	Hint func() string

	// Fatal failures cannot be caught by scripts.
	Fatal bool
}

// Property is an extra property of a thrown error.
type Property struct{ Name, Value string }

// New returns a Fault with a formatted message.
func New(class Class, code, format string, args ...any) *Fault {
	return &Fault{Class: class, Code: code, Message: fmt.Sprintf(format, args...)}
}

// Limit reports that a file passes the named field of cjs.Limits.
func Limit(filename, what, field string, limit int64) *Fault {
	f := New(RangeError, CodeLimit, "%s: %s the limit of %d (Limits.%s)", filename, what, limit, field)
	f.Place.File = filename
	return f
}

func (f *Fault) Error() string { return f.Message }
func (f *Fault) Unwrap() error { return f.Cause }

// IsSyntax reports whether err is a Fault of the class SyntaxError.
func IsSyntax(err error) bool {
	failure, ok := errors.AsType[*Fault](err)
	return ok && failure.Class == SyntaxError
}

// At sets the place and returns f.
func (f *Fault) At(place Place) *Fault {
	f.Place = place
	return f
}

// Hinting sets a hint that is already known and returns f.
func (f *Fault) Hinting(hint string) *Fault {
	f.Hint = func() string { return hint }
	return f
}

// Place is a position in a file. Line and Column count from 1, and Column counts characters.
type Place struct {
	File         string
	Line, Column int
	Offset       int    // in bytes
	Excerpt      string // the line, shortened around the column if it is long
	Caret        int    // how many characters of Excerpt precede the column
}

const excerptRadius = 80

// PlaceOf returns the place of a byte offset in source.
func PlaceOf(filename, source string, offset int) Place {
	offset = max(0, min(offset, len(source)))
	start := strings.LastIndexByte(source[:offset], '\n') + 1
	rest, _, _ := strings.Cut(source[offset:], "\n")
	before, after := []rune(source[start:offset]), []rune(strings.TrimSuffix(rest, "\r"))
	place := Place{File: filename, Offset: offset, Line: strings.Count(source[:start], "\n") + 1, Column: len(before) + 1}
	if len(before) > excerptRadius {
		before = append([]rune{'…'}, before[len(before)-excerptRadius:]...)
	}
	if len(after) > excerptRadius {
		after = append(after[:excerptRadius], '…')
	}
	place.Excerpt, place.Caret = string(before)+string(after), len(before)
	return place
}

// PlaceAt returns the place of a line and a byte column, both counted from 1.
// It has no excerpt if source has no such line.
func PlaceAt(filename, source string, line, column int) Place {
	offset, number := 0, 1
	for text := range strings.Lines(source) {
		if number == line {
			at := max(0, min(column-1, len(strings.TrimRight(text, "\r\n"))))
			for at > 0 && at < len(text) && !utf8.RuneStart(text[at]) {
				at--
			}
			return PlaceOf(filename, source, offset+at)
		}
		offset += len(text)
		number++
	}
	return Place{File: filename, Line: line, Column: column}
}

// Underlined returns the excerpt with a caret on the next line, or "" without an excerpt.
func Underlined(excerpt string, caret int) string {
	if strings.TrimSpace(excerpt) == "" {
		return ""
	}
	var indent strings.Builder
	for i, r := range []rune(excerpt) {
		if i >= caret {
			break
		}
		if r != '\t' {
			r = ' '
		}
		indent.WriteRune(r)
	}
	return excerpt + "\n" + indent.String() + "^"
}
