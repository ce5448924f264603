package url

import (
	"encoding/hex"
	"iter"
	"strings"

	"golang.org/x/text/encoding/unicode"
)

// net/url keeps other characters than Node does, and refuses a stray "%".

func encodeField(text string) string {
	return strings.ReplaceAll(percentEncode(text, "*-._ "), " ", "+")
}

func encodePath(path string) string { return percentEncode(path, "!$&'()*+,-./:;=@_") }

// percentEncode keeps ASCII letters, digits and the given punctuation.
func percentEncode(text, punctuation string) string {
	const digits = "0123456789ABCDEF"
	encoded := make([]byte, 0, len(text))
	for _, b := range []byte(text) {
		if 'a' <= b && b <= 'z' || 'A' <= b && b <= 'Z' || '0' <= b && b <= '9' || strings.IndexByte(punctuation, b) >= 0 {
			encoded = append(encoded, b)
		} else {
			encoded = append(encoded, '%', digits[b>>4], digits[b&15])
		}
	}
	return string(encoded)
}

// formFields yields the names and values of application/x-www-form-urlencoded text.
func formFields(form string) iter.Seq2[string, string] {
	return func(yield func(name, value string) bool) {
		for field := range strings.SplitSeq(strings.ReplaceAll(form, "+", " "), "&") {
			name, value, _ := strings.Cut(field, "=")
			if field != "" && !yield(percentDecode(name), percentDecode(value)) {
				return
			}
		}
	}
}

func percentDecode(text string) string {
	if !strings.Contains(text, "%") {
		return text
	}
	decoded := make([]byte, 0, len(text))
	for i := 0; i < len(text); i++ {
		if text[i] == '%' && i+2 < len(text) {
			if longer, err := hex.AppendDecode(decoded, []byte(text[i+1:i+3])); err == nil {
				decoded, i = longer, i+2
				continue
			}
		}
		decoded = append(decoded, text[i])
	}
	valid, _ := unicode.UTF8.NewDecoder().Bytes(decoded) // it replaces bad bytes and cannot fail
	return string(valid)
}
