// Package fileurl converts between paths and file: URLs as Node does.
package fileurl

import (
	"fmt"
	"net/url"
	"path"
	"strings"
	"unicode/utf8"

	"github.com/cjs/cjs/internal/fault"
)

// FromPath returns the URL of an absolute path.
func FromPath(name string) string {
	var b strings.Builder
	b.WriteString("file://")
	for _, c := range []byte(name) {
		if c <= ' ' || c >= 0x7f || strings.IndexByte("\"#%<>?[\\]^`{|}~", c) >= 0 {
			fmt.Fprintf(&b, "%%%02X", c)
		} else {
			b.WriteByte(c)
		}
	}
	return b.String()
}

// Scheme returns the scheme of an absolute URL in lower case, or "" for anything else.
func Scheme(text string) string {
	scheme, _, ok := strings.Cut(text, ":")
	if !ok || scheme == "" {
		return ""
	}
	for i, c := range []byte(scheme) {
		letter := 'a' <= c|0x20 && c|0x20 <= 'z'
		if !letter && (i == 0 || !strings.ContainsRune("0123456789+-.", rune(c))) {
			return ""
		}
	}
	return strings.ToLower(scheme)
}

// ToPath returns the path of a file: URL, and its query and fragment as written.
func ToPath(href string) (name, suffix string, err error) {
	if Scheme(href) != "file" {
		return "", "", fault.New(fault.TypeError, "ERR_INVALID_URL_SCHEME", "The URL must be of scheme file")
	}
	return Resolve("/", href[len("file:"):])
}

// Resolve reads a URL reference against a directory. The path keeps a trailing slash.
func Resolve(dir, reference string) (name, suffix string, err error) {
	reference = StripLineBreaks(strings.TrimRightFunc(reference, func(r rune) bool { return r <= ' ' }))
	if i := strings.IndexAny(reference, "?#"); i >= 0 {
		reference, suffix = reference[:i], reference[i:]
	}
	reference = strings.ReplaceAll(reference, `\`, "/")
	if authority, ok := strings.CutPrefix(reference, "//"); ok {
		host, rest, _ := strings.Cut(authority, "/")
		if host != "" && !strings.EqualFold(host, "localhost") {
			return "", "", fault.New(fault.TypeError, "ERR_INVALID_FILE_URL_HOST", `File URL host must be "localhost" or empty`)
		}
		reference = "/" + rest
	}
	if lower := strings.ToLower(reference); strings.Contains(lower, "%2f") || strings.Contains(lower, "%5c") {
		return "", "", fault.New(fault.TypeError, fault.CodeInvalidSpecifier,
			`Invalid module "%s" must not include encoded "/" or "\" characters`, reference)
	}
	decoded, err := url.PathUnescape(reference)
	if err != nil || !utf8.ValidString(decoded) {
		return "", "", fault.New(fault.URIError, "", "URI malformed: %s", reference)
	}
	if path.IsAbs(decoded) {
		dir = "/"
	}
	name = path.Join(dir, decoded)
	if last := decoded[strings.LastIndexByte(decoded, '/')+1:]; name != "/" && (last == "" || last == "." || last == "..") {
		name += "/"
	}
	return name, suffix, nil
}

// StripLineBreaks removes the characters that a URL parser skips.
func StripLineBreaks(reference string) string {
	return strings.Map(func(r rune) rune {
		if r == '\t' || r == '\n' || r == '\r' {
			return -1
		}
		return r
	}, reference)
}
