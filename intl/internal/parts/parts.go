// Package parts is the result that every formatter gives.
package parts

import "strings"

// A Part is an element of what formatToParts returns. Unit and Source are empty where it has none.
type Part struct{ Type, Value, Unit, Source string }

// Literal is the Type of a pattern's own text.
const Literal = "literal"

// Join returns the text of parts.
func Join(parts []Part) string {
	var text strings.Builder
	for _, part := range parts {
		text.WriteString(part.Value)
	}
	return text.String()
}
