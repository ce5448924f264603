package remotehttp

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/cjs/cjs/internal/fault"
	"github.com/cjs/cjs/sandbox/internal/rpc"
)

// Serve makes one worker's requests with transport, where nil refuses all. Each has the values of the context
// that call returns. stop ends those that are open.
func Serve(mux *rpc.Mux, transport http.RoundTripper, call func() context.Context) (stop func()) {
	s := newServer(transport, call)
	rpc.Handle(mux, openMethod, s.open)
	rpc.Handle(mux, nextMethod, s.next)
	rpc.Handle(mux, uploadMethod, s.upload)
	rpc.Handle(mux, readMethod, s.read)
	rpc.Handle(mux, writeMethod, s.write)
	rpc.Handle(mux, closeMethod, s.close)
	return s.stop
}

type server struct {
	transport http.RoundTripper
	call      func() context.Context
	life      context.Context
	stop      context.CancelFunc
	// places counts an exchange until the transport has let go of it, which may be after the worker has.
	places chan struct{}

	mutex     sync.Mutex
	exchanges map[uint64]*exchange
	lastID    uint64
}

func newServer(transport http.RoundTripper, call func() context.Context) *server {
	life, stop := context.WithCancel(context.Background())
	return &server{transport: transport, call: call, life: life, stop: stop, places: make(chan struct{}, maxExchanges), exchanges: map[uint64]*exchange{}}
}

func (s *server) open(ctx context.Context, head requestHead) (opened, error) {
	id, err := s.start(ctx, &head)
	return opened{id, failureOf(err)}, nil
}

func (s *server) start(ctx context.Context, head *requestHead) (uint64, error) {
	if err := head.check(); err != nil {
		return 0, err
	} else if s.transport == nil {
		return 0, fault.New(fault.Error, "ERR_ACCESS_DENIED",
			"Access to %s is denied: no network is granted (sandbox.Config.Transport, or --allow-net)", head.Location.Host)
	}
	// The wait is for exchanges that are closed and winding down.
	select {
	case s.places <- struct{}{}:
	case <-s.ifFull():
		return 0, fault.New(fault.RangeError, fault.CodeLimit, "Open requests are at a sandbox's limit of %d", maxExchanges)
	case <-ctx.Done():
		return 0, ctx.Err()
	}
	if s.life.Err() != nil {
		<-s.places
		return 0, net.ErrClosed
	}
	e, request := newExchange(context.WithoutCancel(s.call()), head)
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.lastID++
	s.exchanges[s.lastID] = e
	go func() {
		defer func() { <-s.places }()
		defer context.AfterFunc(s.life, e.end)()
		e.run(s.transport, request)
	}()
	return s.lastID, nil
}

// ifFull fires at once if the worker holds every place, and otherwise when the transport has had time to free one.
func (s *server) ifFull() <-chan time.Time {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if len(s.exchanges) >= maxExchanges {
		return time.After(0)
	}
	return time.After(time.Second)
}

func (s *server) find(id uint64) (*exchange, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if e := s.exchanges[id]; e != nil {
		return e, nil
	}
	return nil, fmt.Errorf("the request is over: %w", net.ErrClosed)
}

func (s *server) next(ctx context.Context, id uint64) (event, error) {
	e, err := s.find(id)
	if err != nil {
		return event{Failure: failureOf(err)}, nil
	}
	select {
	case happened := <-e.events:
		return happened, nil
	case <-e.life.Done():
		return event{Failure: failureOf(e.life.Err())}, nil
	case <-ctx.Done():
		return event{}, ctx.Err()
	}
}

func (s *server) upload(_ context.Context, part chunk) (written, error) {
	e, err := s.find(part.ID)
	if err == nil {
		err = e.upload(part)
	}
	return written{len(part.Data), failureOf(err)}, nil
}

func (s *server) read(_ context.Context, id uint64) (chunk, error) {
	e, err := s.find(id)
	if err != nil {
		return chunk{Failure: failureOf(err)}, nil
	}
	return e.read(), nil
}

func (s *server) write(_ context.Context, part chunk) (answer written, _ error) {
	e, err := s.find(part.ID)
	if err == nil {
		answer.Count, err = e.write(part.Data)
	}
	answer.Failure = failureOf(err)
	return answer, nil
}

func (s *server) close(_ context.Context, id uint64) (struct{}, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if e := s.exchanges[id]; e != nil {
		delete(s.exchanges, id)
		e.end()
	}
	return struct{}{}, nil
}
