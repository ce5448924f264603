package remotehttp

import (
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"golang.org/x/net/http/httpguts"
)

// check refuses what the host's transport, which may check nothing, could take for another request.
func (h *requestHead) check() error {
	switch {
	case !httpguts.ValidHeaderFieldName(h.Method) || len(h.Method) > maxHead:
		return fmt.Errorf("invalid method %.64q", h.Method)
	case !httpguts.ValidHostHeader(h.Host) && !isName(h.Host) || len(h.Host) > maxHead:
		return fmt.Errorf("invalid Host header %.64q", h.Host)
	case h.Length < -1, len(h.Body) > maxChunk, h.Streamed && len(h.Body) > 0, !h.Streamed && h.Length > 0 && h.Length != int64(len(h.Body)):
		return errors.New("invalid length of the body")
	}
	return errors.Join(checkURL(h.Location.url()), checkHeader(h.Header), checkHeader(h.Trailer))
}

// isName reports whether a URL with this host is read back with the same one.
func isName(host string) bool {
	parsed, err := url.Parse((&url.URL{Scheme: "http", Host: host}).String())
	return err == nil && parsed.Host == host && parsed.Hostname() != ""
}

func checkURL(u *url.URL) error {
	switch {
	case len(u.Host)+len(u.Opaque)+len(u.Path)+len(u.RawPath)+len(u.RawQuery)+len(u.User.String()) > maxHead:
		return fmt.Errorf("the URL is over the limit of %d bytes", maxHead)
	case u.Scheme != "http" && u.Scheme != "https":
		return fmt.Errorf("unsupported protocol scheme %.64q", u.Scheme)
	case !isName(u.Host):
		return fmt.Errorf("invalid host %.64q", u.Host)
	case strings.HasPrefix(u.Opaque, "//"), strings.ContainsFunc(u.RequestURI(), func(c rune) bool { return c <= ' ' || c == 0x7f }):
		return fmt.Errorf("invalid request target %.64q", u.RequestURI())
	}
	return nil
}

func checkHeader(header http.Header) error {
	size := 0
	for name, values := range header {
		if !httpguts.ValidHeaderFieldName(name) {
			return fmt.Errorf("invalid header name %.64q", name)
		}
		switch canonical := http.CanonicalHeaderKey(name); canonical {
		case "Host", "Content-Length", "Transfer-Encoding", "Trailer":
			if name != canonical { // net/http would send it beside its own
				return fmt.Errorf("the header %q must be spelled %q", name, canonical)
			}
		}
		size += len(name)
		for _, value := range values {
			if !httpguts.ValidHeaderFieldValue(value) {
				return fmt.Errorf("invalid value of the header %.64q", name)
			}
			size += len(name) + len(value)
		}
		if size > maxHead {
			return fmt.Errorf("the headers are over the limit of %d bytes", maxHead)
		}
	}
	return nil
}
