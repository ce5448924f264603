package websocket

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"sync"

	"github.com/coder/websocket"
)

const (
	closeOpcode  = 0x88
	longestClose = 127
)

// A link is the transport for one handshake, and then the connection that it gave.
type link struct {
	transport http.RoundTripper
	io.ReadWriteCloser

	mutex sync.Mutex
	tail  []byte // the last bytes read
}

// RoundTrip has the connection close when the request's context ends, which neither net/http nor a closing handshake heeds.
func (l *link) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := l.transport.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	if conn, ok := response.Body.(io.ReadWriteCloser); ok {
		l.ReadWriteCloser, response.Body = conn, l
		context.AfterFunc(request.Context(), func() { _ = conn.Close() })
	}
	return response, nil
}

func (l *link) Read(p []byte) (int, error) {
	n, err := l.ReadWriteCloser.Read(p)
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.tail = append(l.tail, p[max(0, n-longestClose):n]...)
	l.tail = append(l.tail[:0], l.tail[max(0, len(l.tail)-longestClose):]...)
	return n, err
}

// echo returns the peer's last frame if that closes with status, or nil. Conn.Close takes such a frame and drops its reason.
func (l *link) echo(status websocket.StatusCode) error {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if status == websocket.StatusNoStatusRcvd && bytes.HasSuffix(l.tail, []byte{closeOpcode, 0}) {
		return websocket.CloseError{Code: status}
	}
	for i := range l.tail {
		head := []byte{closeOpcode, byte(len(l.tail) - i - 2), byte(status >> 8), byte(status)}
		if reason, ok := bytes.CutPrefix(l.tail[i:], head); ok {
			return websocket.CloseError{Code: status, Reason: string(reason)}
		}
	}
	return nil
}
