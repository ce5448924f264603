package wire

import (
	"bytes"
	"net/http"
	"sync"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/internal/fault"
	"github.com/cjs/cjs/internal/realm"
)

// A Destination is where a Sink's body goes. Write and End are called in order, off the loop, and not after one has failed.
// Its owner makes them return when the Process is closed.
type Destination interface {
	// Write sends and flushes chunk, which may be empty.
	Write(chunk []byte) error
	// End sends the last chunk and the trailers, which may both be empty.
	End(chunk []byte, trailers http.Header) error
	// Abort is called on the loop, perhaps during a Write or after End. It must not wait.
	Abort()
}

// A sink writes on a goroutine that lasts only while there is something to write.
type sink struct {
	mu      sync.Mutex
	queue   []write
	writing bool
	failure error
}

type write struct {
	send func() error
	done func(error)
}

// NewSink returns the Sink of types.js.
func NewSink(r *realm.Realm, to Destination) goja.Value {
	object, s, ended := r.VM.NewObject(), &sink{}, false
	enqueue := func(function goja.Value, send func() error) {
		if ended {
			send = func() error { return fault.New(fault.Error, "ERR_STREAM_WRITE_AFTER_END", "write after end") }
		}
		s.add(write{send, completion(r, function)})
	}
	Method(r, object, "write", func(call goja.FunctionCall) {
		chunk := copyOf(r, call.Argument(0))
		enqueue(call.Argument(1), func() error { return to.Write(chunk) })
	})
	Method(r, object, "end", func(call goja.FunctionCall) {
		chunk, trailers := copyOf(r, call.Argument(0)), ParseHeaders(r, call.Argument(1))
		enqueue(call.Argument(2), func() error { return to.End(chunk, trailers) })
		ended = true
	})
	Method(r, object, "abort", func(goja.FunctionCall) {
		s.mu.Lock()
		s.failure = fault.New(fault.Error, "ERR_STREAM_DESTROYED", "Cannot call write after a stream was destroyed")
		s.mu.Unlock()
		to.Abort()
	})
	return object
}

func copyOf(r *realm.Realm, chunk goja.Value) []byte {
	if ecma.IsNullish(chunk) {
		return nil
	}
	return bytes.Clone(r.Bytes(chunk))
}

// completion keeps the loop alive until the function that it returns is called, whether or not the script gave a callback.
func completion(r *realm.Realm, function goja.Value) func(error) {
	if ecma.IsNullish(function) {
		release := r.Loop.Hold()
		return func(error) { release() }
	}
	done := Expect(r, function)
	return func(err error) { done.Post(func() []goja.Value { return []goja.Value{Error(r, err)} }) }
}

func (s *sink) add(w write) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.queue = append(s.queue, w); !s.writing {
		s.writing = true
		go s.drain()
	}
}

func (s *sink) drain() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for len(s.queue) > 0 {
		next, err := s.queue[0], s.failure
		s.queue[0], s.queue = write{}, s.queue[1:]
		if err == nil {
			s.mu.Unlock()
			err = next.attempt()
			if s.mu.Lock(); err != nil {
				s.failure = err
			}
		}
		next.done(err)
	}
	s.writing = false
}

func (w write) attempt() (err error) {
	defer Recover(&err, "A body's Write")
	return w.send()
}
