// Package wire joins net/http's goroutines to a runtime's event loop. types.js has the scripts' side.
package wire

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"net/http"
	"sync"
	"sync/atomic"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/internal/fault"
	"github.com/cjs/cjs/internal/realm"
)

// Grants is web.Config, which documents it.
type Grants struct {
	Transport http.RoundTripper
	Listen    func(network, address string) (net.Listener, error)
	Limits    Limits
}

// Limits is web.Limits.
type Limits struct {
	BufferedBody, Decompressed int64
	Redirects, Connections     int
}

// A Network is what one runtime may reach.
type Network struct {
	Grants
	// Open ends when the Process is closed.
	Open context.Context

	uint8Array  goja.Value
	connections atomic.Int64
	closeIdle   sync.Once
}

// Attach gives a runtime its Network.
func Attach(r *realm.Realm, grants Grants) {
	limits := &grants.Limits
	limits.BufferedBody, limits.Decompressed = cmp.Or(limits.BufferedBody, 256<<20), cmp.Or(limits.Decompressed, 1<<30)
	limits.Redirects, limits.Connections = cmp.Or(limits.Redirects, 20), cmp.Or(limits.Connections, 1024)
	open, end := context.WithCancel(context.Background())
	r.OnClose(end)
	*Of(r) = Network{Grants: grants, Open: open, uint8Array: r.VM.Get("Uint8Array")}
}

// Of returns a runtime's Network.
func Of(r *realm.Realm) *Network { return ecma.State[Network](ecma.RealmOf(r.VM)) }

// Acquire counts a connection against the limit until release is first called. Any goroutine may call either.
func (n *Network) Acquire() (release func(), err error) {
	if n.connections.Add(1) > int64(n.Limits.Connections) {
		n.connections.Add(-1)
		return nil, fault.New(fault.RangeError, fault.CodeLimit, "Open connections are at the limit of %d (web.Limits.Connections)", n.Limits.Connections)
	}
	return sync.OnceFunc(func() { n.connections.Add(-1) }), nil
}

// RequestContext returns a context with the values of the host's call, which lasts until cancel is called or the Process is closed.
func RequestContext(r *realm.Realm) (ctx context.Context, cancel func()) {
	ctx, end := context.WithCancel(context.WithoutCancel(r.Loader.Context()))
	forget := context.AfterFunc(Of(r).Open, end)
	return ctx, func() {
		forget()
		end()
	}
}

// RoundTrip asks the host's transport, if there is one. Whatever that does, it returns an error or a response with a status, a header and a body.
func (n *Network) RoundTrip(request *http.Request) (response *http.Response, err error) {
	if n.Transport == nil {
		return nil, fault.New(fault.Error, "ERR_ACCESS_DENIED",
			"Access to %s is denied: no network is granted (web.Config.Transport, or --allow-net)", request.URL.Host)
	}
	defer Recover(&err, "The transport")
	n.closeIdle.Do(func() {
		if pooling, ok := n.Transport.(interface{ CloseIdleConnections() }); ok {
			context.AfterFunc(n.Open, pooling.CloseIdleConnections)
		}
	})
	if response, err = n.Transport.RoundTrip(request); err != nil {
		return nil, err
	} else if response == nil {
		return nil, fmt.Errorf("the transport (%T) returned neither a response nor an error", n.Transport)
	}
	if response.Header == nil || response.Body == nil {
		whole := *response // a test double may return the same one each time
		if response = &whole; whole.Header == nil {
			whole.Header = http.Header{}
		}
		if whole.Body == nil {
			whole.Body = http.NoBody
		}
	}
	if response.StatusCode < 100 || response.StatusCode > 999 {
		_ = response.Body.Close()
		return nil, fmt.Errorf("the transport (%T) returned the invalid status %d", n.Transport, response.StatusCode)
	}
	return response, nil
}
