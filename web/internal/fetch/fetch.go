// Package fetch has the Go functions behind fetch, Request, Response, Headers and FormData.
package fetch

import (
	"strings"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/realm"
	"github.com/cjs/cjs/web/internal/wire"
)

type binder struct{ *realm.Realm }

// Bindings returns what the folder's scripts get from "./native".
func Bindings(r *realm.Realm) realm.Bindings {
	b := binder{r}
	return realm.Bindings{
		"lowerToken":     b.lowerToken,
		"headerValue":    b.headerValue,
		"isPlainTarget":  b.isPlainTarget,
		"wellFormed":     b.wellFormed,
		"percentDecode":  b.percentDecode,
		"parseMultipart": b.parseMultipart,
		"bodyLimit":      func(goja.FunctionCall) goja.Value { return r.VM.ToValue(wire.Of(r).Limits.BufferedBody) },
		"redirectLimit":  func(goja.FunctionCall) goja.Value { return r.VM.ToValue(wire.Of(r).Limits.Redirects) },
	}
}

// lowerToken(text) returns an HTTP token in lower case, or null if it is none.
func (b binder) lowerToken(call goja.FunctionCall) goja.Value {
	text := call.Argument(0).String()
	if text == "" || !isMadeOf(text, "!#$%&'*+-.^_`|~") {
		return goja.Null()
	}
	return b.VM.ToValue(strings.ToLower(text))
}

// headerValue(text) trims a header's value, or returns null if no header can hold it.
func (b binder) headerValue(call goja.FunctionCall) goja.Value {
	text := strings.Trim(call.Argument(0).String(), " \t\r\n")
	if strings.ContainsFunc(text, func(c rune) bool { return c == 0 || c == '\r' || c == '\n' || c > 0xff }) {
		return goja.Null()
	}
	return b.VM.ToValue(text)
}

// isPlainTarget(target) reports whether a request's target is a path that parsing as a URL would leave as it is.
func (b binder) isPlainTarget(call goja.FunctionCall) goja.Value {
	target := call.Argument(0).String()
	hasDots := strings.Contains(target, "/.") || strings.Contains(target, "/%2")
	return b.VM.ToValue(strings.HasPrefix(target, "/") && !hasDots && isMadeOf(target, "/-._~!$&()*+,;=:@?%"))
}

// wellFormed(text) replaces lone surrogates, as a trip through UTF-8 does.
func (b binder) wellFormed(call goja.FunctionCall) goja.Value {
	return b.VM.ToValue(call.Argument(0).String())
}

// percentDecode(text) returns an ArrayBuffer. A malformed escape stays as it is, which net/url would refuse.
func (b binder) percentDecode(call goja.FunctionCall) goja.Value {
	return b.ArrayBuffer(percentDecode(call.Argument(0).String()))
}

func percentDecode(text string) []byte {
	digit := func(c byte) int { return strings.IndexByte("0123456789abcdef0123456789ABCDEF", c) }
	decoded := make([]byte, 0, len(text))
	for i := 0; i < len(text); i++ {
		c := text[i]
		if c == '%' && i+2 < len(text) {
			if high, low := digit(text[i+1]), digit(text[i+2]); high >= 0 && low >= 0 {
				c = byte(high&15<<4 | low&15)
				i += 2
			}
		}
		decoded = append(decoded, c)
	}
	return decoded
}

// isMadeOf reports whether text has only ASCII letters, digits and the given marks.
func isMadeOf(text, marks string) bool {
	for i := range len(text) {
		c := text[i]
		isAlphanumeric := 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9'
		if !isAlphanumeric && strings.IndexByte(marks, c) < 0 {
			return false
		}
	}
	return true
}
