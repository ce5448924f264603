package server

import (
	"errors"
	"maps"
	"net/http"
	"strconv"
	"sync"
	"time"
)

// A step is one thing that a script asked to be written.
type step struct {
	status           int // 0 if the step has no head
	header, trailers http.Header
	reason           *string // nil for net/http's own
	chunk            []byte
	last, abort      bool
	done             *callback
	written          chan struct{} // closed when the step is taken or fails, unless nil
}

func (s step) settle(err error) {
	if s.done.settle(err); s.written != nil {
		close(s.written)
	}
}

// A response is the side of an exchange that net/http's goroutine has.
type response struct {
	w                http.ResponseWriter
	socket           *rewordingConn // nil under the host's server
	control          *http.ResponseController
	begun, sized     bool
	isHead, bodiless bool

	mu      sync.Mutex
	retired bool
}

// take writes a step. The first of a run of steps can leave flushing to the final one.
func (o *response) take(s step, final bool) error {
	if s.status != 0 {
		if o.head(s); !o.begun {
			return nil
		}
	}
	if len(s.chunk) > 0 && !o.bodiless {
		if _, err := o.w.Write(s.chunk); err != nil {
			return err
		}
	}
	for name, values := range s.trailers {
		o.w.Header()[http.TrailerPrefix+name] = values
	}
	if !final && !s.last && s.done == nil {
		return nil
	}
	if err := o.control.Flush(); err != nil && !errors.Is(err, http.ErrNotSupported) {
		return err
	}
	return nil
}

func (o *response) head(s step) {
	header := o.w.Header()
	if s.status < http.StatusOK && s.status != http.StatusSwitchingProtocols {
		before := maps.Clone(header)
		maps.Copy(header, s.header)
		o.w.WriteHeader(s.status)
		clear(header)
		maps.Copy(header, before)
		return
	}
	maps.Copy(header, s.header)
	if _, given := header["Content-Type"]; !given {
		header["Content-Type"] = nil // or net/http would guess one
	}
	if date := header["Date"]; len(date) == 1 && date[0] == "" {
		header["Date"] = nil
	}
	o.begun = true
	o.bodiless = s.status < http.StatusOK || s.status == http.StatusNoContent || s.status == http.StatusNotModified
	_, o.sized = header["Content-Length"]
	if s.last && !o.sized && !o.bodiless && header["Transfer-Encoding"] == nil && (!o.isHead || len(s.chunk) > 0) {
		header["Content-Length"], o.sized = []string{strconv.Itoa(len(s.chunk))}, true
	}
	if s.reason != nil && o.socket != nil {
		o.socket.reword(s.status, *s.reason)
	}
	o.w.WriteHeader(s.status)
}

func (o *response) givenUp() Outcome {
	if o.begun {
		return Broken
	}
	return Unanswered
}

// limitWrites fails a write that waits longer for the client. Any goroutine may call it.
func (o *response) limitWrites(patience time.Duration) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if !o.retired {
		_ = o.control.SetWriteDeadline(time.Now().Add(patience))
	}
}

func (o *response) retire() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.retired = true
}
