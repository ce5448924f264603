package server

import (
	"bytes"
	"net"
	"strconv"
	"sync/atomic"
)

// A rewordingListener's connections can give a status line the script's reason phrase, which net/http has no way to set.
type rewordingListener struct{ net.Listener }

func (l rewordingListener) Accept() (net.Conn, error) {
	socket, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	return &rewordingConn{Conn: socket}, nil
}

type rewordingConn struct {
	net.Conn
	next atomic.Pointer[statusLine]
}

type statusLine struct{ code, reason string }

// reword applies to the next head with this status. All else has been flushed, so that head starts a write.
func (c *rewordingConn) reword(status int, reason string) {
	c.next.Store(&statusLine{" " + strconv.Itoa(status) + " ", reason})
}

func (c *rewordingConn) Write(p []byte) (int, error) {
	const version = len("HTTP/1.1")
	line := c.next.Load()
	if line == nil {
		return c.Conn.Write(p)
	}
	end := bytes.IndexByte(p, '\r')
	if end < version || !bytes.HasPrefix(p[version:], []byte(line.code)) {
		return c.Conn.Write(p)
	}
	c.next.Store(nil)
	if _, err := c.Conn.Write(bytes.Join([][]byte{p[:version], []byte(line.code + line.reason), p[end:]}, nil)); err != nil {
		return 0, err
	}
	return len(p), nil
}

// CloseWrite is how net/http keeps a reset from overtaking its last response.
func (c *rewordingConn) CloseWrite() error {
	if half, ok := c.Conn.(interface{ CloseWrite() error }); ok {
		return half.CloseWrite()
	}
	return nil
}
