package client

import (
	"bufio"
	"compress/flate"
	"compress/gzip"
	"compress/zlib"
	"context"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/zstd"

	"github.com/cjs/cjs/internal/fault"
)

// mostCodings is undici's limit on the codings of one response.
const mostCodings = 5

// A coding is one Content-Encoding, with the code of Node's error for corrupt data.
type coding struct {
	open func(*bufio.Reader) (io.Reader, error)
	code string
}

func codingOf(name string) (coding, bool) {
	switch strings.ToLower(strings.TrimSpace(name)) {
	case "gzip", "x-gzip":
		return coding{openGzip, "Z_DATA_ERROR"}, true
	case "deflate":
		return coding{openDeflate, "Z_DATA_ERROR"}, true
	case "br":
		return coding{func(from *bufio.Reader) (io.Reader, error) { return brotli.NewReader(from), nil }, "ERR__ERROR_FORMAT"}, true
	case "zstd":
		return coding{openZstd, "ZSTD_error_corruption_detected"}, true
	}
	return coding{}, false
}

// tooShortFor reports whether a body ends within the size of a header, and is not the start of one. A library would say
// only that it stops short, and so {} would pass for an empty body.
func tooShortFor(from *bufio.Reader, size int, magic string) bool {
	start, err := from.Peek(size)
	return err != nil && !strings.HasPrefix(magic, string(start[:min(len(start), len(magic))]))
}

func openGzip(from *bufio.Reader) (io.Reader, error) {
	if tooShortFor(from, 10, "\x1f\x8b") {
		return nil, gzip.ErrHeader
	}
	return gzip.NewReader(from)
}

// openDeflate takes the stream with or without zlib's header, as browsers do.
func openDeflate(from *bufio.Reader) (io.Reader, error) {
	if first, err := from.Peek(1); err == nil && first[0]&0x0f == 8 {
		return zlib.NewReader(from)
	}
	return flate.NewReader(from), nil
}

// openZstd starts no goroutine, so there is nothing to close. The window is the largest that libzstd takes by default.
func openZstd(from *bufio.Reader) (io.Reader, error) {
	if tooShortFor(from, 4, "\x28\xb5\x2f\xfd") {
		return nil, zstd.ErrMagicMismatch
	}
	return zstd.NewReader(from, zstd.WithDecoderConcurrency(1), zstd.WithDecoderLowmem(true), zstd.WithDecoderMaxWindow(1<<27))
}

// decoded undoes the codings that the header lists. If it does not know one of them, it undoes none.
func decoded(ctx context.Context, body io.Reader, header []string, limit int64) io.Reader {
	names := strings.Split(strings.Join(header, ","), ",")
	if len(names) > mostCodings {
		return &decoder{err: fault.New(fault.Error, "", "too many content-encodings in response: %d, maximum allowed is %d", len(names), mostCodings)}
	}
	content := body
	for _, name := range slices.Backward(names) {
		coding, known := codingOf(name)
		if !known {
			return body
		}
		content = &bounded{ctx: ctx, from: &decoder{coding: coding, input: watched{from: content}}, limit: limit}
	}
	return content
}

// A decoder opens its coding at the first Read, since that waits for the peer.
type decoder struct {
	coding
	input  watched
	output io.Reader
	err    error
}

func (d *decoder) Read(p []byte) (n int, err error) {
	if d.err != nil {
		return 0, d.err
	}
	if d.output == nil {
		if d.output, err = d.open(bufio.NewReader(&d.input)); err != nil {
			d.err = d.explain(err)
			return 0, d.err
		}
	}
	if n, err = d.output.Read(p); errors.Is(err, gzip.ErrHeader) {
		err = io.EOF // zlib ignores what follows a whole stream
	}
	if err != nil {
		d.err = d.explain(err)
	}
	return n, d.err
}

// explain tells a failed connection from corrupt data. As in Node, a stream that stops short in a whole message just ends.
func (d *decoder) explain(err error) error {
	switch {
	case d.input.err != nil && d.input.err != io.EOF: //nolint:errorlint // only a bare io.EOF is a clean end
		return d.input.err
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return io.EOF
	}
	return &fault.Fault{Class: fault.Error, Code: d.code, Message: err.Error(), Cause: err}
}

// watched remembers how a reader ended.
type watched struct {
	from io.Reader
	err  error
}

func (w *watched) Read(p []byte) (n int, err error) {
	n, w.err = w.from.Read(p)
	return n, w.err
}

// bounded fails once more than limit bytes are read, or ctx ends.
type bounded struct {
	ctx         context.Context
	from        io.Reader
	read, limit int64
}

func (b *bounded) Read(p []byte) (int, error) {
	if err := b.ctx.Err(); err != nil {
		return 0, err
	}
	n, err := b.from.Read(p)
	if b.read += int64(n); b.read > b.limit {
		return 0, fault.New(fault.RangeError, fault.CodeLimit, "The response expands past the limit of %d bytes (web.Limits.Decompressed)", b.limit)
	}
	return n, err
}
