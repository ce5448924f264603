// Package jsoncheck says where a JSON text goes wrong. The engine's own parser
// gives no position, and its recursion has no limit.
package jsoncheck

import (
	"encoding/json"
	"errors"
	"io"
	"strings"

	"github.com/cjs/cjs/internal/fault"
)

// MaxDepth is the deepest nesting that encoding/json reads.
const MaxDepth = 10_000

// Check returns nil if text is one JSON value nested at most maxDepth deep.
// For a syntax error, the message holds only the reason.
func Check(filename, text string, maxDepth int) *fault.Fault {
	if offset, ok := deeperThan(text, maxDepth); ok {
		return fault.Limit(filename, "JSON is nested deeper than", "JSONDepth", int64(maxDepth)).At(fault.PlaceOf(filename, text, offset))
	}
	if json.Valid([]byte(text)) {
		return nil
	}
	err := json.Unmarshal([]byte(text), new(json.RawMessage))
	offset := len(text)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok && !endsEarly(text) {
		offset = int(syntax.Offset) - 1
	}
	failure := fault.New(fault.SyntaxError, "", "%v", err).At(fault.PlaceOf(filename, text, offset))
	before, after := strings.TrimSpace(text[:offset]), text[offset:]
	switch {
	case strings.HasPrefix(after, "//"), strings.HasPrefix(after, "/*"):
		return failure.Hinting("JSON has no comments.")
	case strings.HasSuffix(before, ",") && (strings.HasPrefix(after, "}") || strings.HasPrefix(after, "]")):
		return failure.Hinting("JSON allows no comma after the last item.")
	}
	return failure
}

// endsEarly reports whether all that is wrong with text is that it stops. Unmarshal blames the last byte
// for that, where a Decoder has an error of its own.
func endsEarly(text string) bool {
	err := json.NewDecoder(strings.NewReader(text)).Decode(new(json.RawMessage))
	return errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF)
}

func deeperThan(text string, limit int) (offset int, ok bool) {
	for i, depth := 0, 0; i < len(text); i++ {
		switch text[i] {
		case '"':
			i = StringEnd(text, i) - 1
		case '[', '{':
			if depth++; depth > limit {
				return i, true
			}
		case ']', '}':
			depth--
		}
	}
	return 0, false
}

// StringEnd returns the offset after the string literal that opens at start.
func StringEnd(text string, start int) int {
	for i := start + 1; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '"':
			return i + 1
		}
	}
	return len(text)
}
