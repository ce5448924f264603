package client

import (
	"bytes"
	"io"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/dop251/goja"
	"golang.org/x/net/http/httpguts"

	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/internal/fault"
	"github.com/cjs/cjs/internal/realm"
	"github.com/cjs/cjs/web/internal/wire"
)

// newRequest reads an Outgoing. The upload is nil unless the body is a stream.
func newRequest(r *realm.Realm, outgoing *goja.Object) (*http.Request, *upload) {
	request := &http.Request{
		Method: ecma.Get(outgoing, "method").String(), URL: locate(r, outgoing), Header: wire.ParseHeaders(r, ecma.Get(outgoing, "headers")),
		Proto: "HTTP/1.1", ProtoMajor: 1, ProtoMinor: 1,
	}
	if !httpguts.ValidHeaderFieldName(request.Method) {
		r.Throw(fault.TypeError, "ERR_INVALID_HTTP_TOKEN", "Method must be a valid HTTP token [%q]", request.Method)
	}
	// net/http takes these from fields, and not from the header.
	take := func(name string) string {
		defer delete(request.Header, name)
		return request.Header.Get(name)
	}
	if request.Host = take("Host"); request.Host == "" {
		request.Host = request.URL.Host
	}
	if host, err := httpguts.PunycodeHostPort(request.Host); err == nil && !httpguts.ValidHostHeader(host) { // net/http would send an empty one
		r.Throw(fault.TypeError, "ERR_INVALID_CHAR", `Invalid character in header content ["Host"]`)
	}
	length, err := strconv.ParseInt(take("Content-Length"), 10, 64)
	coding, announced := take("Transfer-Encoding"), take("Trailer")
	chunked := strings.EqualFold(coding, "chunked")
	if coding != "" && !chunked && !strings.EqualFold(coding, "identity") {
		r.Throw(fault.Error, "ERR_NOT_SUPPORTED", "The Transfer-Encoding %q is not supported: net/http sends only chunked", coding)
	}
	// net/http writes a length of zero only for these methods, though a signature may cover it. It passes on a name in lower case.
	if err == nil && length == 0 && !chunked && !slices.Contains([]string{http.MethodPost, http.MethodPut, http.MethodPatch}, request.Method) {
		request.Header["content-length"] = []string{"0"}
	}
	request.Close = httpguts.HeaderValuesContainsToken(request.Header["Connection"], "close")
	if _, given := request.Header["User-Agent"]; !given {
		request.Header["User-Agent"] = nil // or net/http adds its own
	}

	body := ecma.Get(outgoing, "body")
	if ecma.IsNullish(body) {
		return request, nil
	}
	if _, whole := body.(*goja.Object); whole {
		if content := bytes.Clone(r.Bytes(body)); len(content) > 0 {
			request.GetBody = func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(content)), nil }
			request.Body, _ = request.GetBody()
			if request.ContentLength = int64(len(content)); chunked {
				request.ContentLength, request.TransferEncoding = -1, []string{"chunked"}
			}
		}
		return request, nil
	}
	stream := &upload{}
	stream.reader, stream.writer = io.Pipe()
	switch {
	case chunked || err != nil || length < 0:
		stream.trailer = http.Header{}
		for name := range strings.FieldsFuncSeq(announced, func(c rune) bool { return !httpguts.IsTokenRune(c) }) {
			stream.trailer[http.CanonicalHeaderKey(name)] = nil
		}
		request.Body, request.ContentLength, request.TransferEncoding, request.Trailer = stream, -1, []string{"chunked"}, stream.trailer
	case length > 0:
		request.Body, request.ContentLength = stream, length
	default:
		_ = stream.Close()
	}
	return request, stream
}

// locate returns a URL whose request line is the script's, byte for byte, where net/url would refuse or escape it.
func locate(r *realm.Realm, outgoing *goja.Object) *url.URL {
	text, _, _ := strings.Cut(ecma.Get(outgoing, "url").String(), "#")
	scheme, rest, _ := strings.Cut(text, "://")
	authority, target := rest, ""
	if i := strings.IndexAny(rest, "/?"); i >= 0 {
		authority, target = rest[:i], rest[i:]
	}
	location, err := url.Parse(scheme + "://" + authority)
	if err != nil || location.Host == "" {
		r.Throw(fault.TypeError, "ERR_INVALID_URL", "Invalid URL: %q", text)
	}
	if !strings.HasPrefix(target, "/") {
		target = "/" + target
	}
	fits := true
	if given := ecma.Get(outgoing, "target"); !ecma.IsNullish(given) {
		target, fits = wire.FromLatin1(given.String())
	}
	if !fits || strings.ContainsFunc(target, func(c rune) bool { return c <= ' ' || c == 0x7f }) {
		r.Throw(fault.TypeError, "ERR_UNESCAPED_CHARACTERS", "Request path contains unescaped characters")
	}
	path, query, asks := strings.Cut(target, "?")
	location.RawPath, location.RawQuery, location.ForceQuery = path, query, asks && query == ""
	if location.Path, err = url.PathUnescape(path); err != nil {
		location.Path = path
	}
	// An Opaque that starts with two slashes would be sent as a whole URL.
	if location.EscapedPath() != path && !strings.HasPrefix(path, "//") {
		location.Opaque = path
	}
	return location
}

// An upload is a request's body to the transport, and a wire.Destination to the script.
type upload struct {
	reader  *io.PipeReader
	writer  *io.PipeWriter
	trailer http.Header // the request's, which only the transport's goroutine may touch
	given   http.Header
	abort   func()
}

func (u *upload) Read(p []byte) (int, error) {
	n, err := u.reader.Read(p)
	if err == io.EOF && u.trailer != nil { //nolint:errorlint // only a bare io.EOF is a clean end
		maps.Copy(u.trailer, u.given)
	}
	return n, err
}

func (u *upload) Close() error { return u.reader.Close() }

func (u *upload) Write(chunk []byte) (err error) {
	if len(chunk) > 0 {
		_, err = u.writer.Write(chunk)
	}
	return err
}

func (u *upload) End(chunk []byte, trailers http.Header) error {
	if err := u.Write(chunk); err != nil {
		return err
	}
	u.given = trailers
	return u.writer.Close()
}

func (u *upload) Abort() {
	u.writer.CloseWithError(io.ErrUnexpectedEOF)
	u.abort()
}
