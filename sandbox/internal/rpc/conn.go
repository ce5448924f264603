// Package rpc carries calls both ways over a pair of streams. Neither end trusts the other.
package rpc

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"sync"
	"time"
)

// A Conn is one end of a connection. It is safe for concurrent use.
type Conn struct {
	// Grace is how long a cancelled Call still waits for its reply. Set it before any call.
	Grace time.Duration

	r   io.Reader
	w   io.Writer
	mux *Mux

	life context.Context
	end  context.CancelCauseFunc

	writing chan struct{} // a lock that a select can give up on
	slots   chan struct{} // one for each of our requests in flight
	idle    chan func()   // reaches a goroutine that has finished a handler

	mu           sync.Mutex
	lastID       uint64
	awaited      map[uint64]chan message
	serving      map[uint64]context.CancelFunc
	servingBytes int
}

// New returns a Conn that answers from mux, which may be nil. Nothing is read until Serve.
func New(r io.Reader, w io.Writer, mux *Mux) *Conn {
	if mux == nil {
		mux = new(Mux)
	}
	life, end := context.WithCancelCause(context.Background())
	return &Conn{
		r: r, w: w, mux: mux, life: life, end: end,
		writing: make(chan struct{}, 1),
		slots:   make(chan struct{}, MaxInFlight),
		idle:    make(chan func()),
		awaited: map[uint64]chan message{},
		serving: map[uint64]context.CancelFunc{},
	}
}

// Serve reads until the stream ends or a message is garbled, then fails all calls and cancels
// all handlers. It returns nil if the stream ended between messages.
func (c *Conn) Serve() error {
	r := bufio.NewReaderSize(c.r, 16<<10)
	for {
		m, err := readMessage(r)
		if err == nil {
			err = c.dispatch(m)
		}
		if err != nil {
			c.end(err)
			if errors.Is(err, io.EOF) {
				return nil
			}
			return err
		}
	}
}

// dispatch never blocks, or two ends that both write could wait for each other.
func (c *Conn) dispatch(m message) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch m.Kind {
	case kindRequest:
		return c.accept(m)
	case kindCancel:
		if cancel := c.serving[m.ID]; cancel != nil {
			cancel()
		}
	case kindReply, kindFailure:
		replies := c.awaited[m.ID]
		if replies == nil {
			return fmt.Errorf("%w: a reply to no request", ErrProtocol)
		}
		delete(c.awaited, m.ID)
		<-c.slots
		replies <- m
	default:
		return fmt.Errorf("%w: unknown kind %d", ErrProtocol, m.Kind)
	}
	return nil
}

// acquire takes a place in a semaphore.
func (c *Conn) acquire(ctx context.Context, semaphore chan struct{}) error {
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
