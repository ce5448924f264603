// Package wire joins net/http's goroutines to a runtime's event loop. types.js has the scripts' side.
package wire

import (
	"cmp"
	"context"
	"net"
	"net/http"

	"github.com/cjs/cjs/internal/ecma"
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
}

// Attach gives a runtime its Network.
func Attach(r *realm.Realm, grants Grants) {
	limits := &grants.Limits
	limits.BufferedBody, limits.Decompressed = cmp.Or(limits.BufferedBody, 256<<20), cmp.Or(limits.Decompressed, 1<<30)
	limits.Redirects, limits.Connections = cmp.Or(limits.Redirects, 20), cmp.Or(limits.Connections, 1024)
	open, end := context.WithCancel(context.Background())
	r.OnClose(end)
	*Of(r) = Network{Grants: grants, Open: open}
}

// Of returns a runtime's Network.
func Of(r *realm.Realm) *Network { return ecma.State[Network](ecma.RealmOf(r.VM)) }
