package fileurl

import (
	"encoding/base64"
	"net/url"
	"strings"

	"github.com/cjs/cjs/internal/fault"
)

// DecodeData returns the media type and the content of a data: URL.
func DecodeData(href string) (media string, content []byte, err error) {
	href, _, _ = strings.Cut(href, "#")
	header, body, ok := strings.Cut(href[len("data:"):], ",")
	text, err := url.PathUnescape(body)
	if err != nil {
		text, err = body, nil // a stray "%" stands for itself
	}
	if content = []byte(text); strings.HasSuffix(header, ";base64") {
		content, err = base64.RawStdEncoding.DecodeString(strings.TrimRight(text, "="))
	}
	if !ok || err != nil {
		return "", nil, fault.New(fault.TypeError, "ERR_INVALID_URL", "Invalid URL: %.80s", href)
	}
	media, _, _ = strings.Cut(strings.ToLower(header), ";")
	return strings.TrimSpace(media), content, nil
}
