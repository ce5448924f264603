package client

import (
	"context"
	"fmt"
	"io"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/realm"
	"github.com/cjs/cjs/web/internal/wire"
)

func hasBody(request *http.Request, response *http.Response) bool {
	status := response.StatusCode
	return response.Body != http.NoBody && request.Method != http.MethodHead && status != http.StatusNoContent && status != http.StatusNotModified
}

// trailerNames must be called before the body is read, which changes them.
func trailerNames(response *http.Response) []string {
	return slices.Sorted(maps.Keys(response.Trailer))
}

// incoming returns the Incoming of wire/types.js.
func incoming(r *realm.Realm, response *http.Response, announced []string, body goja.Value) goja.Value {
	header := maps.Clone(response.Header)
	if len(response.TransferEncoding) > 0 {
		header["Transfer-Encoding"] = response.TransferEncoding
	}
	if len(announced) > 0 {
		header.Set("Trailer", strings.Join(announced, ", "))
	}
	if response.Close && response.ProtoAtLeast(1, 1) && header["Connection"] == nil {
		header.Set("Connection", "close")
	}
	text, version := http.StatusText(response.StatusCode), "1.1"
	if response.Status != "" {
		text = strings.TrimPrefix(strings.TrimPrefix(response.Status, strconv.Itoa(response.StatusCode)), " ")
	}
	if response.ProtoMajor > 0 {
		version = fmt.Sprintf("%d.%d", response.ProtoMajor, response.ProtoMinor)
	}
	object := r.VM.NewObject()
	r.Check(object.Set("status", response.StatusCode))
	r.Check(object.Set("statusText", wire.Latin1(r, text)))
	r.Check(object.Set("version", version))
	r.Check(object.Set("headers", wire.Headers(r, header)))
	r.Check(object.Set("body", body))
	return object
}

// A download is a response's body, whose Close ends the request.
type download struct {
	io.Reader
	close func() error
}

// newDownload also closes body when ctx ends, which a transport of the host's may not heed.
func newDownload(ctx context.Context, body io.ReadCloser, end func()) *download {
	closeOnce := sync.OnceValue(func() (err error) {
		defer wire.Recover(&err, "A body's Close")
		end()
		return body.Close()
	})
	forget := context.AfterFunc(ctx, func() { _ = closeOnce() })
	return &download{Reader: body, close: func() error {
		forget()
		return closeOnce()
	}}
}

func (d *download) Close() error { return d.close() }
