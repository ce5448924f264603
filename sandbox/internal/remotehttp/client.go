package remotehttp

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptrace"
	"net/textproto"
	"slices"
	"sync"

	"github.com/cjs/cjs/sandbox/internal/rpc"
)

// New returns the transport that conn's other end serves. As with net/http's, the body of a 101 response can be written to.
func New(conn *rpc.Conn) http.RoundTripper { return client{conn} }

type client struct{ conn *rpc.Conn }

// A call is the worker's side of an exchange.
type call struct {
	conn  *rpc.Conn
	id    uint64
	life  context.Context
	close func()
}

func (c client) RoundTrip(request *http.Request) (*http.Response, error) {
	closeBody := sync.OnceFunc(func() {
		if request.Body != nil {
			_ = request.Body.Close()
		}
	})
	head, id, err := c.open(request)
	if err != nil {
		closeBody()
		return nil, err
	}
	life, end := context.WithCancel(request.Context())
	open := &call{conn: c.conn, id: id, life: life, close: sync.OnceFunc(func() {
		end()
		_, _ = rpc.Call[struct{}](context.Background(), c.conn, closeMethod, id)
	})}
	context.AfterFunc(life, func() {
		open.close()
		closeBody()
	})
	if head.Streamed {
		go func() {
			defer closeBody()
			open.upload(request)
		}()
	} else {
		closeBody()
	}
	response, err := open.await(request)
	if err != nil || response.Body == http.NoBody {
		open.close()
	}
	return response, err
}

func (c client) open(request *http.Request) (head requestHead, id uint64, err error) {
	if err := request.Context().Err(); err != nil {
		return head, 0, err
	}
	head = requestHead{
		Method: cmp.Or(request.Method, http.MethodGet), Host: request.Host, Location: locationOf(request.URL),
		Header: request.Header, Trailer: request.Trailer, Length: request.ContentLength, Close: request.Close,
		Chunked: slices.Contains(request.TransferEncoding, "chunked"), Streamed: request.Body != nil && request.Body != http.NoBody,
	}
	if trace := httptrace.ContextClientTrace(request.Context()); trace != nil {
		head.WantsConnection, head.WantsInformation = trace.GotConn != nil, trace.Got1xxResponse != nil
	}
	// A small body that is at hand travels along, so that the transport can send it again on a new connection.
	if head.Streamed && request.GetBody != nil && 0 < head.Length && head.Length <= maxChunk {
		head.Streamed = false
		if head.Body, err = io.ReadAll(io.LimitReader(request.Body, maxChunk+1)); err != nil {
			return head, 0, err
		}
	}
	// A call that was cancelled would lose the number to close.
	answer, err := rpc.Call[opened](context.Background(), c.conn, openMethod, head)
	return head, answer.ID, either(err, answer.Failure)
}

func either(err error, f *failure) error {
	if err == nil && f != nil {
		return f
	}
	return err
}

// upload leaves it to the response to report a failure.
func (c *call) upload(request *http.Request) {
	buffer := make([]byte, maxChunk)
	for {
		n, err := request.Body.Read(buffer)
		part := chunk{ID: c.id, Data: buffer[:n]}
		if err == io.EOF {
			part.End, part.Trailer = true, request.Trailer
		} else {
			part.Failure = failureOf(err)
		}
		answer, callErr := rpc.Call[written](c.life, c.conn, uploadMethod, part)
		if callErr != nil {
			c.close()
		}
		if err != nil || callErr != nil || answer.Failure != nil {
			return
		}
	}
}

func (c *call) await(request *http.Request) (*http.Response, error) {
	trace := httptrace.ContextClientTrace(request.Context())
	for {
		happened, err := rpc.Call[event](c.life, c.conn, nextMethod, c.id)
		switch err = either(err, happened.Failure); {
		case err != nil:
			return nil, cmp.Or(request.Context().Err(), err)
		case happened.Connection != nil:
			trace.GotConn(httptrace.GotConnInfo{Conn: endpoints{connection: happened.Connection}, Reused: happened.Connection.Reused})
		case happened.Information != nil:
			if err := trace.Got1xxResponse(happened.Information.Code, textproto.MIMEHeader(happened.Information.Header)); err != nil {
				return nil, err
			}
		default:
			return c.response(request, happened.Response), nil
		}
	}
}

// endpoints is a connection as a trace may use it: for its addresses alone.
type endpoints struct {
	net.Conn
	*connection
}

func (e endpoints) LocalAddr() net.Addr  { return e.Local }
func (e endpoints) RemoteAddr() net.Addr { return e.Remote }

func (c *call) response(request *http.Request, head *responseHead) *http.Response {
	response := &http.Response{
		StatusCode: head.Code, Status: head.Status, Proto: head.Proto, ProtoMajor: head.Major, ProtoMinor: head.Minor,
		Header: head.Header, Trailer: head.Trailer, ContentLength: head.Length, TransferEncoding: head.TransferEncoding,
		Close: head.Close, Uncompressed: head.Uncompressed, Body: http.NoBody, Request: request,
	}
	if response.Header == nil {
		response.Header = http.Header{}
	}
	if head.Writable {
		response.Body = upgraded{&body{call: c, response: response}}
	} else if head.HasBody {
		response.Body = &body{call: c, response: response}
	}
	return response
}

type body struct {
	*call
	response *http.Response
	unread   []byte
	err      error // that follows unread
}

func (b *body) Read(p []byte) (int, error) {
	for len(b.unread) == 0 && b.err == nil && len(p) > 0 {
		part, err := rpc.Call[chunk](b.life, b.conn, readMethod, b.id)
		if b.unread, b.err = part.Data, b.explain(either(err, part.Failure)); part.End {
			b.response.Trailer, b.err = part.Trailer, io.EOF
		}
		if b.err != nil && b.response.StatusCode != http.StatusSwitchingProtocols {
			b.close()
		}
	}
	n := copy(p, b.unread)
	if b.unread = b.unread[n:]; len(b.unread) > 0 {
		return n, nil
	}
	return n, b.err
}

// explain tells a request that was cancelled from a body that was closed.
func (b *body) explain(err error) error {
	if err == nil || b.life.Err() == nil {
		return err
	}
	return cmp.Or(b.response.Request.Context().Err(), fmt.Errorf("the body is closed: %w", net.ErrClosed))
}

func (b *body) Close() error {
	b.close()
	return nil
}

type upgraded struct{ *body }

func (u upgraded) Write(p []byte) (n int, err error) {
	for data := range slices.Chunk(p, maxChunk) {
		answer, err := rpc.Call[written](u.life, u.conn, writeMethod, chunk{ID: u.id, Data: data})
		if n, err = n+answer.Count, either(err, answer.Failure); err != nil {
			return n, u.explain(err)
		}
	}
	return n, nil
}
