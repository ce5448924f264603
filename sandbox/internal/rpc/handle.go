package rpc

import (
	"context"
	"errors"
	"fmt"
	"sync"
)

// A Mux holds handlers by name. The zero value is ready, and handlers may be added at any time.
type Mux struct {
	// BeforeReply, if set before Serve, runs after each handler.
	BeforeReply func()

	handlers sync.Map // of handler
}

// A handler returns the encoded reply to a request.
type handler func(ctx context.Context, request message) ([]byte, error)

// Handle has serve answer the requests of that name, which run concurrently and in no order.
// Its context ends when it returns, the caller cancels or the connection ends.
func Handle[Request, Reply any](mux *Mux, name string, serve func(context.Context, Request) (Reply, error)) {
	mux.handlers.Store(name, handler(func(ctx context.Context, m message) ([]byte, error) {
		request, err := decode[Request](m.body)
		if err != nil {
			return nil, err
		}
		reply, err := serve(ctx, request)
		if err != nil {
			return nil, err
		}
		return encode(header{Kind: kindReply, ID: m.ID}, reply)
	}))
}

func (mux *Mux) serve(ctx context.Context, m message) (frame []byte, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic in %s: %v", m.Name, cause)
		}
	}()
	serve, ok := mux.handlers.Load(m.Name)
	if !ok {
		return nil, fmt.Errorf("nothing serves %.64q", m.Name)
	}
	if mux.BeforeReply != nil {
		defer mux.BeforeReply()
	}
	return serve.(handler)(ctx, m)
}

// A callerContext ends with the error that the caller's has.
type callerContext struct{ context.Context }

func (c callerContext) Err() error {
	err := c.Context.Err()
	if err != nil && errors.Is(context.Cause(c.Context), context.DeadlineExceeded) {
		return context.DeadlineExceeded
	}
	return err
}

// accept starts on a request. It needs c.mu held.
func (c *Conn) accept(m message) (direct bool, err error) {
	if len(c.serving) >= MaxInFlight {
		return false, fmt.Errorf("%w: more than %d requests in flight", ErrProtocol, MaxInFlight)
	}
	if c.serving[m.ID] != nil {
		return false, fmt.Errorf("%w: two requests share a number", ErrProtocol)
	}
	ctx, cancel := context.WithCancelCause(context.Background()) // see cancelAll
	if c.life.Err() != nil {
		cancel(context.Cause(c.life))
	}
	c.serving[m.ID] = cancel
	serve := c.mux.serve
	if c.servingBytes+m.size() > maxBytesInFlight {
		m, serve = message{header: header{ID: m.ID}}, refuse
	}
	c.servingBytes += m.size()
	job := func() {
		defer cancel(nil)
		frame, err := serve(callerContext{ctx}, m)
		c.answer(m, frame, err)
	}
	if c.attended && len(c.serving) == 1 {
		c.inbox <- job // it is empty, or its request would be counted too
		return true, nil
	}
	select {
	case c.idle <- job:
	default:
		go c.work(job)
	}
	return false, nil
}

// cancelAll ends the handlers' contexts once c has ended, which is cheaper than deriving each from c.life.
func (c *Conn) cancelAll() {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, cancel := range c.serving {
		cancel(context.Cause(c.life))
	}
}

// Attend runs on this goroutine each request that comes while no other is in flight, which is faster. It returns when c ends.
func (c *Conn) Attend() {
	c.mu.Lock()
	c.attended = true
	c.mu.Unlock()
	for {
		job, err := receive(c, c.inbox)
		if err != nil {
			return
		}
		job()
	}
}

func (m message) size() int { return len(m.Name) + len(m.body) }

func refuse(context.Context, message) ([]byte, error) {
	return nil, errors.New("too many bytes of requests are in flight")
}

// work stays for further jobs, since growing a new stack costs more than a small call.
func (c *Conn) work(job func()) {
	for {
		job()
		select {
		case job = <-c.idle:
		case <-c.life.Done():
			return
		}
	}
}

func (c *Conn) answer(request message, frame []byte, err error) {
	if err != nil {
		// Text this short always encodes.
		frame, _ = encode(header{Kind: kindFailure, ID: request.ID}, fmt.Sprintf("%.65536s", err.Error()))
	}
	// The request counts until its turn to be written, so a peer that does not read piles up nothing.
	if c.acquire(context.Background(), c.writing) != nil {
		return
	}
	c.mu.Lock()
	delete(c.serving, request.ID)
	c.servingBytes -= request.size()
	c.mu.Unlock()
	c.writeAndUnlock(frame)
}
