package server

import (
	"errors"
	"io"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

// mostDiscarded is how much of an unread request is worth reading to keep the connection.
const mostDiscarded = 4 << 20

// A requestBody keeps a script's reads from outlasting the handler, which net/http forbids.
type requestBody struct {
	source  io.Reader
	reading sync.Mutex
	closed  atomic.Bool
	whole   atomic.Bool
	over    chan struct{} // closed once the script will read no more
	once    sync.Once
	// continued is closed once the script's 100 Continue is written. A read before that would send another.
	continued atomic.Pointer[chan struct{}]
}

func (b *requestBody) Read(p []byte) (int, error) {
	if written := b.continued.Load(); written != nil {
		<-*written
	}
	b.reading.Lock()
	defer b.reading.Unlock()
	if b.whole.Load() {
		return 0, io.EOF
	}
	if b.closed.Load() {
		return 0, io.ErrUnexpectedEOF
	}
	n, err := b.source.Read(p)
	if err != nil {
		b.whole.Store(errors.Is(err, io.EOF))
		_ = b.Close()
	}
	return n, err
}

func (b *requestBody) Close() error {
	b.once.Do(func() { close(b.over) })
	return nil
}

// release takes the body from the script. If the rest does not come within patience, the connection serves no further request.
func (b *requestBody) release(out *response, patience time.Duration) {
	b.closed.Store(true)
	if b.whole.Load() || out.control.SetReadDeadline(time.Now().Add(patience)) != nil {
		return
	}
	b.reading.Lock()
	defer b.reading.Unlock()
	// Before a response has begun, a read could send 100 Continue.
	if patience > 0 {
		if _, err := io.CopyN(io.Discard, b.source, mostDiscarded); errors.Is(err, io.EOF) {
			_ = out.control.SetReadDeadline(time.Time{})
			return
		}
	}
	closeAfterReply(out.w)
}

// closeAfterReply overruns a MaxBytesReader, which is net/http's only way to ask for this once the head is sent.
func closeAfterReply(w http.ResponseWriter) {
	for {
		wrapper, ok := w.(interface{ Unwrap() http.ResponseWriter })
		if !ok {
			break
		}
		w = wrapper.Unwrap()
	}
	_, _ = io.Copy(io.Discard, http.MaxBytesReader(w, io.NopCloser(strings.NewReader(".")), 0))
}
