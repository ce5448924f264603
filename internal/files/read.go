package files

import (
	"bytes"
	"errors"
	"io"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// The reasons for which Read refuses a file.
var (
	ErrTooLarge   = errors.New("file is too large")
	ErrNotRegular = errors.New("not a regular file")
)

// reader is reused because its buffers would be a fifth of what a cold load allocates.
type reader struct {
	raw     bytes.Buffer
	text    []byte
	decoder transform.Transformer
}

// Read calls use with a regular file of at most limit bytes, as it is stored and as Text gives it.
// The slices are only valid during the call.
func (s *System) Read(name string, limit int64, use func(raw, text []byte)) error {
	// Opening a FIFO would block.
	info, err := s.Fs.Stat(s.Native(name))
	switch {
	case err != nil:
		return pathError("open", name, err)
	case !IsRegular(info):
		return pathError("open", name, ErrNotRegular)
	case info.Size() > limit:
		return pathError("read", name, ErrTooLarge)
	}
	file, err := s.Fs.Open(s.Native(name))
	if err != nil {
		return pathError("open", name, err)
	}
	defer func() { _ = file.Close() }()

	r, ok := s.readers.Get().(*reader)
	if !ok {
		r = &reader{decoder: newDecoder()}
	}
	defer s.readers.Put(r)
	r.raw.Reset()
	r.raw.Grow(int(max(0, info.Size())) + bytes.MinRead)
	if _, err := r.raw.ReadFrom(io.LimitReader(file, max(limit, limit+1))); err != nil {
		return pathError("read", name, err)
	}
	if int64(r.raw.Len()) > limit {
		return pathError("read", name, ErrTooLarge)
	}
	if err := checkWhole(file, info, r.raw.Bytes()); err != nil {
		return pathError("read", name, err)
	}
	r.text, _, _ = transform.Append(r.decoder, slices.Grow(r.text[:0], r.raw.Len()), r.raw.Bytes())
	use(r.raw.Bytes(), r.text)
	return nil
}

// Text decodes UTF-8 as Node does, drops a byte order mark, and reads UTF-16 that has one.
func Text(content []byte) []byte {
	text, _, _ := transform.Bytes(newDecoder(), content)
	return text
}

// newDecoder returns one that replaces what it cannot read, and never fails.
func newDecoder() transform.Transformer {
	return transform.Chain(unicode.BOMOverride(transform.Nop), unicode.UTF8.NewDecoder())
}
