package direct

import (
	"context"
	"crypto/tls"
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/httptrace"
)

// A watchedConn tells when net/http has given up on it.
type watchedConn struct {
	net.Conn
	open context.Context
	end  func()
}

func watching(dial Dial) Dial {
	return func(ctx context.Context, network, address string) (net.Conn, error) {
		conn, err := dial(ctx, network, address)
		if err != nil {
			return nil, err
		}
		open, end := context.WithCancel(context.Background())
		return &watchedConn{conn, open, end}, nil
	}
}

func (c *watchedConn) Close() error {
	c.end()
	return c.Conn.Close()
}

// upload makes a request whose body is a stream, and closes that if the connection ends while it is sent.
// net/http would keep the failure to itself until the stream's next chunk, which may never come.
func upload(transport *http.Transport, request *http.Request) (*http.Response, error) {
	var (
		conn   *watchedConn
		forget = func() bool { return false }
	)
	response, err := transport.RoundTrip(request.WithContext(httptrace.WithClientTrace(request.Context(), &httptrace.ClientTrace{
		GotConn: func(got httptrace.GotConnInfo) {
			if secure, ok := got.Conn.(*tls.Conn); ok {
				got.Conn = secure.NetConn()
			}
			conn = got.Conn.(*watchedConn)
		},
		WroteHeaders: func() { forget = context.AfterFunc(conn.open, func() { _ = request.Body.Close() }) },
		WroteRequest: func(httptrace.WroteRequestInfo) { forget() },
	})))
	if errors.Is(err, io.ErrClosedPipe) && conn != nil && conn.open.Err() != nil {
		err = io.EOF
	}
	return response, err
}
