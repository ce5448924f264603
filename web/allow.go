package web

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/cjs/cjs/internal/direct"
	"github.com/cjs/cjs/internal/hostlist"
)

// Allow returns a transport that reaches only the hosts that it lists. An entry is one of
//
//	api.example.com    a name or an address, on any port
//	api.example.com:443
//	*.example.com      every name below example.com, with or without a port
//	10.0.0.0/8         the addresses in a range
//	localhost          that name, and the loopback's addresses
//
// A listed name that resolves to a private address is refused unless that address is listed too, and the address
// that was checked is the one that is dialed. Each redirect is checked anew. No proxy is read from the environment.
// Runtimes that share the transport share its idle connections, which are closed with the last of them.
// If an entry is malformed, [Enable] returns an error that says so, and so does every request.
func Allow(hosts ...string) http.RoundTripper {
	return newAllowed(hosts, net.DefaultResolver.LookupNetIP, new(net.Dialer).DialContext)
}

type lookupFunc func(ctx context.Context, network, host string) ([]netip.Addr, error)

type allowed struct {
	list      hostlist.List
	malformed error
	lookup    lookupFunc
	dial      direct.Dial
	transport *direct.Transport
	runtimes  atomic.Int64 // that have joined and not left
}

// headStart is how long an address has to itself before the next is tried too (RFC 8305).
const headStart = 250 * time.Millisecond

func newAllowed(hosts []string, lookup lookupFunc, dial direct.Dial) *allowed {
	a := &allowed{lookup: lookup, dial: dial}
	if a.list, a.malformed = hostlist.Parse(hosts); a.malformed != nil {
		a.malformed = fmt.Errorf("web.Allow: %w", a.malformed)
	}
	a.transport = direct.New(a.connect)
	return a
}

func (a *allowed) RoundTrip(request *http.Request) (*http.Response, error) {
	if a.malformed != nil {
		if request.Body != nil {
			_ = request.Body.Close()
		}
		return nil, a.malformed
	}
	return a.transport.RoundTrip(request)
}

func (a *allowed) CloseIdleConnections() { a.transport.CloseIdleConnections() }

// join returns the transport for one runtime, which cannot close the others' connections. The last to leave closes them.
func (a *allowed) join() (transport http.RoundTripper, leave func()) {
	a.runtimes.Add(1)
	return struct{ http.RoundTripper }{a}, func() {
		if a.runtimes.Add(-1) == 0 {
			a.CloseIdleConnections()
		}
	}
}

// connect is the one way out. The transport reuses a connection only for the host and port that it was made for.
func (a *allowed) connect(ctx context.Context, network, target string) (net.Conn, error) {
	ctx, cancel := context.WithTimeout(ctx, direct.ConnectTimeout)
	defer cancel()
	host, service, err := net.SplitHostPort(target)
	if err != nil {
		return nil, err
	}
	port, err := strconv.ParseUint(service, 10, 16)
	if err != nil {
		return nil, fmt.Errorf("%s has an invalid port", target)
	}
	if err := a.list.Check(host, int(port)); err != nil {
		return nil, err
	}
	if _, err := netip.ParseAddr(host); err == nil {
		return a.dial(ctx, network, target)
	}
	found, err := a.lookup(ctx, "ip", host)
	if err != nil {
		return nil, err
	}
	var checked []string
	for _, address := range found {
		if refusal := a.list.CheckResolved(host, address, int(port)); refusal != nil {
			err = cmp.Or(err, refusal)
		} else {
			checked = append(checked, net.JoinHostPort(address.Unmap().String(), service))
		}
	}
	if len(checked) == 0 {
		return nil, cmp.Or(err, error(&net.DNSError{Err: "no such host", Name: host, IsNotFound: true}))
	}
	return a.dialFirst(ctx, network, checked)
}

// dialFirst returns the first connection that is made, or else the first failure. Cancel ctx afterwards.
func (a *allowed) dialFirst(ctx context.Context, network string, addresses []string) (net.Conn, error) {
	type attempt struct {
		conn net.Conn
		err  error
	}
	attempts, decided := make(chan attempt), make(chan struct{})
	defer close(decided)
	var failure error
	for pending := 0; pending > 0 || len(addresses) > 0; {
		var next <-chan time.Time
		if len(addresses) > 0 {
			go func(address string) {
				conn, err := a.dial(ctx, network, address)
				select {
				case attempts <- attempt{conn, err}:
				case <-decided:
					if err == nil {
						_ = conn.Close()
					}
				}
			}(addresses[0])
			addresses, pending, next = addresses[1:], pending+1, time.After(headStart)
		}
		select {
		case <-next:
		case made := <-attempts:
			if made.err == nil {
				return made.conn, nil
			}
			failure, pending = cmp.Or(failure, made.err), pending-1
		}
	}
	return nil, failure
}
