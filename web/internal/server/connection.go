package server

import (
	"context"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/web/internal/wire"
)

type connectionKey struct{}

// A connection is one that a script's server accepted.
type connection struct {
	// open ends, and the socket is closed, when the script drops it or the Process is closed.
	open    context.Context
	end     func()
	release func()
	socket  *rewordingConn
	// receive is the script's, and is nil if it refused the connection. It is the event loop's own.
	receive goja.Callable

	mu              sync.Mutex
	active, dropped bool
}

func (l *listener) accept(ctx context.Context, socket net.Conn) context.Context {
	r, c := l.target.realm, &connection{socket: socket.(*rewordingConn)}
	c.open, c.end = context.WithCancel(l.network.Open)
	context.AfterFunc(c.open, func() { _ = socket.Close() })
	local, remote := socket.LocalAddr(), socket.RemoteAddr()
	uncount, err := l.network.Acquire()
	if err != nil {
		// Not by way of the loop, which may be busy.
		_ = socket.Close()
		uncount = func() {}
	}
	unhold := r.Loop.Hold()
	c.release = func() {
		uncount()
		unhold()
	}
	l.connections.Store(socket, c)
	l.target.post(func() error {
		if l.closed.Load() {
			c.end()
			return nil
		}
		object := r.VM.NewObject()
		r.Check(object.Set("addresses", func(goja.FunctionCall) goja.Value { return wire.Connection(r, local, remote) }))
		wire.Method(r, object, "drop", func(goja.FunctionCall) { c.drop() })
		receive, thrown := l.onConnection(goja.Undefined(), object, r.VM.ToValue(err != nil))
		if thrown == nil {
			c.receive, _ = goja.AssertFunction(receive)
		}
		if c.receive == nil {
			c.end()
		}
		return thrown
	})
	return context.WithValue(ctx, connectionKey{}, c)
}

func (l *listener) track(socket net.Conn, state http.ConnState) {
	found, _ := l.connections.Load(socket)
	c := found.(*connection)
	if state == http.StateClosed {
		l.connections.Delete(socket)
		c.end()
		l.target.post(func() error { return c.deliver(goja.Null()) })
		c.release()
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.active = state == http.StateActive; c.dropped || state == http.StateIdle && l.closed.Load() {
		c.end()
	}
}

// deliver gives the script an Exchange, or null once the connection has closed.
func (c *connection) deliver(exchange goja.Value) (err error) {
	if c.receive != nil {
		_, err = c.receive(goja.Undefined(), exchange)
	}
	return err
}

// drop closes the connection, but lets what the script has written go out first.
func (c *connection) drop() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.dropped = true; c.active {
		time.AfterFunc(grace, c.end)
	} else {
		c.end()
	}
}

func (c *connection) closeIfIdle() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.active {
		c.end()
	}
}
