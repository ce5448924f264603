// Package direct is the transport behind web.Allow and cjs run --allow-net. It uses no proxy, and adds no header.
package direct

import (
	"context"
	"net"
	"net/http"
	"time"
)

// ConnectTimeout is that of Node's fetch.
const ConnectTimeout = 10 * time.Second

// A Dial opens a connection, as [net.Dialer.DialContext] does.
type Dial func(ctx context.Context, network, address string) (net.Conn, error)

// A Transport gives a request that closes its connection a new one, as an Agent without keepAlive does.
type Transport struct{ keeping, closing *http.Transport }

// New returns a Transport whose connections all come from dial.
func New(dial Dial) *Transport {
	keeping := &http.Transport{
		DialContext: watching(dial), DisableCompression: true, TLSHandshakeTimeout: ConnectTimeout,
		MaxIdleConns: 256, MaxIdleConnsPerHost: 256, IdleConnTimeout: 30 * time.Second, MaxResponseHeaderBytes: 1 << 20,
	}
	closing := keeping.Clone()
	closing.DisableKeepAlives = true
	return &Transport{keeping, closing}
}

// RoundTrip implements [http.RoundTripper].
func (t *Transport) RoundTrip(request *http.Request) (*http.Response, error) {
	transport := t.keeping
	if request.Close {
		transport = t.closing
	}
	if request.Body != nil && request.GetBody == nil {
		return upload(transport, request)
	}
	return transport.RoundTrip(request)
}

// CloseIdleConnections also ends the dials that no request waits for.
func (t *Transport) CloseIdleConnections() {
	t.keeping.CloseIdleConnections()
	t.closing.CloseIdleConnections()
}
