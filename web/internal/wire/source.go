package wire

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"runtime"
	"sync"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/internal/fault"
	"github.com/cjs/cjs/internal/realm"
)

// Reads start small, as most bodies are, and grow while they come back full.
const (
	smallestRead = 4 << 10
	largestRead  = 64 << 10
)

// A source reads a body on a goroutine that lasts only while there is something to read for.
type source struct {
	open  context.Context
	body  io.Reader
	close func()
	ahead int    // how many bytes to read before a script asks
	spare []byte // belongs to pump

	mu       sync.Mutex
	chunks   [][]byte
	buffered int
	end      error
	pumping  bool
	waiting  func(chunk []byte, end error)
}

// NewSource returns the Source of types.js. It reads only when the script does, and closes body at its end,
// when it is cancelled, and if the Process is closed during a read. trailers may be nil.
func NewSource(r *realm.Realm, body io.ReadCloser, trailers func() http.Header) goja.Value {
	return newSource(r, body).object(r, trailers)
}

// NewEagerSource is NewSource for a body that holds a connection. So that one which the script ignores lets go of it,
// the start is read at once, and the body is closed when the Source is collected.
func NewEagerSource(r *realm.Realm, body io.ReadCloser, trailers func() http.Header) goja.Value {
	s := newSource(r, body)
	s.ahead, s.pumping = largestRead, true
	go s.pump()
	return s.object(r, trailers)
}

func newSource(r *realm.Realm, body io.ReadCloser) *source {
	return &source{open: Of(r).Open, body: body, close: sync.OnceFunc(func() { _ = body.Close() })}
}

// A reader is the loop's side of a source.
type reader struct {
	*source
	pending *Callback
	ended   bool
}

func (s *source) object(r *realm.Realm, trailers func() http.Header) goja.Value {
	object, script := r.VM.NewObject(), &reader{source: s}
	if s.ahead > 0 {
		runtime.AddCleanup(script, (*source).cancel, s)
	}
	Method(r, object, "read", func(call goja.FunctionCall) { script.read(r, call.Argument(0)) })
	Method(r, object, "cancel", func(goja.FunctionCall) {
		script.pending.Drop()
		script.pending = nil
		script.cancel()
	})
	r.Check(object.Set("trailers", func(goja.FunctionCall) goja.Value {
		if trailers == nil || !script.ended {
			return Headers(r, nil)
		}
		return Headers(r, trailers())
	}))
	return object
}

func (script *reader) read(r *realm.Realm, function goja.Value) {
	if script.pending != nil {
		r.Throw(fault.Error, "ERR_INVALID_STATE", "The body is already being read")
	}
	done := Expect(r, function)
	script.pending = done
	script.next(func(chunk []byte, end error) {
		done.Post(func() []goja.Value {
			script.pending = nil
			if end == nil {
				return []goja.Value{goja.Null(), Chunk(r, chunk)}
			}
			if end == io.EOF { //nolint:errorlint // only a bare io.EOF is a clean end
				script.ended = true
				return []goja.Value{goja.Null(), goja.Null()}
			}
			return []goja.Value{Error(r, end), goja.Null()}
		})
	})
}

func (s *source) next(receive func(chunk []byte, end error)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.waiting = receive
	if s.deliver(); !s.pumping && s.wanted() {
		s.pumping = true
		go s.pump()
	}
}

func (s *source) wanted() bool { return s.end == nil && (s.waiting != nil || s.buffered < s.ahead) }

func (s *source) deliver() {
	switch receive := s.waiting; {
	case receive == nil:
	case len(s.chunks) > 0:
		chunk := s.chunks[0]
		s.chunks[0], s.chunks, s.waiting = nil, s.chunks[1:], nil
		s.buffered -= len(chunk)
		receive(chunk, nil)
	case s.end != nil:
		s.waiting = nil
		receive(nil, s.end)
	}
}

func (s *source) pump() {
	defer context.AfterFunc(s.open, s.close)()
	for more := true; more; {
		chunk, err := s.readChunk()
		if err != nil {
			s.close()
		}
		s.mu.Lock()
		if s.end == nil {
			if s.end = err; len(chunk) > 0 {
				s.chunks, s.buffered = append(s.chunks, chunk), s.buffered+len(chunk)
			}
		}
		s.deliver()
		more = s.wanted()
		s.pumping = more
		s.mu.Unlock()
	}
}

func (s *source) readChunk() (chunk []byte, err error) {
	defer Recover(&err, "A body's Read")
	if s.spare == nil {
		s.spare = make([]byte, smallestRead)
	}
	for range 100 { // as bufio does
		n, err := s.body.Read(s.spare)
		if n == len(s.spare) {
			chunk, s.spare = s.spare, make([]byte, min(4*n, largestRead))
			return chunk, err
		}
		if n > 0 || err != nil {
			return bytes.Clone(s.spare[:n]), err
		}
	}
	return nil, io.ErrNoProgress
}

func (s *source) cancel() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.end == nil {
		s.end = context.Canceled
		go s.close() // which may wait for a Read
	}
	s.chunks, s.buffered, s.waiting = nil, 0, nil
}

// Chunk hands memory over to scripts as a Uint8Array.
func Chunk(r *realm.Realm, memory []byte) goja.Value {
	return ecma.RealmOf(r.VM).Construct(Of(r).uint8Array, r.ArrayBuffer(memory))
}
