// Package rpc carries calls both ways over a pair of streams. Neither end trusts the other.
package rpc

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"sync"
	"sync/atomic"
)

// A Conn is one end of a connection. It is safe for concurrent use.
type Conn struct {
	r   io.Reader
	w   io.Writer
	mux *Mux

	life context.Context
	end  context.CancelCauseFunc

	reading      chan struct{} // the turn to read
	readerWanted chan struct{}
	lively       atomic.Bool // a direct message was read of late

	lastID  atomic.Uint64
	writing chan struct{} // a lock that a select can give up on
	slots   chan struct{} // one for each of our requests in flight
	idle    chan func()   // reaches a goroutine that has finished a handler
	inbox   chan func()   // reaches Attend

	mu           sync.Mutex
	attended     bool
	awaited      map[uint64]awaited
	serving      map[uint64]context.CancelCauseFunc
	servingBytes int
}

// New returns a Conn that answers from mux, which may be nil. Nothing is read until Serve.
func New(r io.Reader, w io.Writer, mux *Mux) *Conn {
	if mux == nil {
		mux = new(Mux)
	}
	life, end := context.WithCancelCause(context.Background())
	c := &Conn{
		r: bufio.NewReaderSize(r, 16<<10), w: w, mux: mux, life: life, end: end,
		reading:      make(chan struct{}, 1),
		readerWanted: make(chan struct{}, 1),
		inbox:        make(chan func(), 1),
		writing:      make(chan struct{}, 1),
		slots:        make(chan struct{}, MaxInFlight),
		idle:         make(chan func()),
		awaited:      map[uint64]awaited{},
		serving:      map[uint64]context.CancelCauseFunc{},
	}
	context.AfterFunc(life, c.cancelAll)
	return c
}

// read handles one message, and reports whether it was for CallDirect or Attend. It needs the turn.
func (c *Conn) read() (direct bool) {
	m, err := readMessage(c.r)
	if err == nil {
		direct, err = c.dispatch(m)
	}
	if err != nil {
		c.end(err)
	}
	return direct
}

// dispatch never blocks, or two ends that both write could wait for each other.
func (c *Conn) dispatch(m message) (direct bool, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch m.Kind {
	case kindRequest:
		return c.accept(m)
	case kindCancel, kindTimeout:
		if cancel := c.serving[m.ID]; cancel != nil && m.Kind == kindTimeout {
			cancel(context.DeadlineExceeded)
		} else if cancel != nil {
			cancel(nil)
		}
		return false, nil
	case kindReply, kindFailure:
		call, known := c.awaited[m.ID]
		if !known {
			return false, fmt.Errorf("%w: a reply to no request", ErrProtocol)
		}
		delete(c.awaited, m.ID)
		<-c.slots
		call.replies <- m
		return call.direct, nil
	default:
		return false, fmt.Errorf("%w: unknown kind %d", ErrProtocol, m.Kind)
	}
}

// acquire takes a place in a semaphore, unless c has ended.
func (c *Conn) acquire(ctx context.Context, semaphore chan struct{}) error {
	if err := c.Err(); err != nil {
		return err
	}
	select {
	case semaphore <- struct{}{}: // cheaper than the full select
		return nil
	default:
	}
	select {
	case semaphore <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	case <-c.life.Done():
		return c.failure()
	}
}

// Err returns nil until the connection has ended.
func (c *Conn) Err() error {
	if c.life.Err() == nil {
		return nil
	}
	return c.failure()
}

// failure says why c ended. It does not wrap io.EOF, which a caller could take for a file's.
func (c *Conn) failure() error {
	if cause := context.Cause(c.life); errors.Is(cause, ErrProtocol) {
		return cause
	}
	return ErrClosed
}

// writeAndUnlock needs c.writing held.
func (c *Conn) writeAndUnlock(frame []byte) {
	if _, err := c.w.Write(frame); err != nil {
		c.end(ErrClosed)
	}
	<-c.writing
}
