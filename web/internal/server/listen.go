package server

import (
	"crypto/tls"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"strconv"
	"sync"
	"sync/atomic"
	"time"
	"weak"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/internal/fault"
	"github.com/cjs/cjs/internal/realm"
	"github.com/cjs/cjs/web/internal/wire"
)

// Bindings are the Go functions of http's Server.
func Bindings(r *realm.Realm) realm.Bindings {
	return realm.Bindings{
		"credentials": func(goja.FunctionCall) goja.Value { return newCredentials(r) },
		// listen(host, port, ipv6Only, credentials) returns a listener, or { error }.
		"listen": func(call goja.FunctionCall) goja.Value {
			network, address := "tcp", net.JoinHostPort(call.Argument(0).String(), strconv.FormatInt(call.Argument(1).ToInteger(), 10))
			if host := net.ParseIP(call.Argument(0).String()); host.To4() != nil {
				network = "tcp4" // or Go would take 0.0.0.0 for both families
			} else if host != nil && call.Argument(2).ToBoolean() {
				network = "tcp6"
			}
			object := r.VM.NewObject()
			socket, err := open(wire.Of(r), network, address)
			if err != nil {
				r.Check(object.Set("error", wire.Error(r, err)))
				return object
			}
			if secure := credentialsOf(call.Argument(3)); secure != nil {
				socket = tls.NewListener(socket, &tls.Config{GetConfigForClient: secure.current})
			}
			newListener(r, socket).expose(object)
			return object
		},
	}
}

func open(n *wire.Network, network, address string) (socket net.Listener, err error) {
	if n.Listen == nil {
		return nil, fault.New(fault.Error, "ERR_ACCESS_DENIED", "Listening on %s is denied: it is not granted (web.Config.Listen, or --allow-net)", address)
	}
	defer wire.Recover(&err, "web.Config.Listen")
	if socket, err = n.Listen(network, address); socket == nil && err == nil {
		err = errors.New("web.Config.Listen returned neither a listener nor an error")
	}
	return socket, err
}

// A listener is a script's server, from listen until its last connection closes.
type listener struct {
	target  *Target
	network *wire.Network
	socket  net.Listener
	server  http.Server
	// connections maps each net.Conn to its *connection.
	connections sync.Map
	closed      atomic.Bool

	// The event loop's own.
	onConnection goja.Callable
	release      func() // nil while the listener does not keep the loop alive
}

func newListener(r *realm.Realm, socket net.Listener) *listener {
	l := &listener{target: NewTarget(r), network: wire.Of(r), socket: socket}
	l.target.post, l.target.isOwn = r.Loop.BindPost(), true
	l.server = http.Server{
		Handler:                      l,
		ConnContext:                  l.accept,
		ConnState:                    l.track,
		ErrorLog:                     slog.NewLogLogger(slog.DiscardHandler, slog.LevelError),
		DisableGeneralOptionsHandler: true,
	}
	// Closing the Process frees the port at once. The pointer is weak so that closed servers do not pile up.
	pointer := weak.Make(l)
	r.OnClose(func() {
		if l := pointer.Value(); l != nil {
			l.closed.Store(true)
			_ = l.socket.Close()
		}
	})
	return l
}

func (l *listener) expose(object *goja.Object) {
	r := l.target.realm
	r.Check(object.Set("addresses", wire.Connection(r, l.socket.Addr(), nil)))
	wire.Method(r, object, "reference", func(call goja.FunctionCall) { l.reference(call.Argument(0).ToBoolean()) })
	wire.Method(r, object, "serve", l.serve)
	wire.Method(r, object, "close", func(goja.FunctionCall) {
		l.closed.Store(true)
		_ = l.socket.Close()
		l.reference(false)
		// The script may not have heard yet that these are idle.
		for _, c := range l.connections.Range {
			c.(*connection).closeIfIdle()
		}
	})
}

func (l *listener) reference(keepsAlive bool) {
	if keepsAlive && l.release == nil {
		l.release = l.target.realm.Loop.Hold()
	} else if !keepsAlive && l.release != nil {
		l.release()
		l.release = nil
	}
}

// serve(settings, onConnection, onError) starts to accept.
func (l *listener) serve(call goja.FunctionCall) {
	r := l.target.realm
	settings := call.Argument(0).ToObject(r.VM)
	timeout := func(name string) time.Duration {
		if milliseconds := ecma.Get(settings, name).ToInteger(); milliseconds > 0 {
			return time.Duration(min(milliseconds, 1<<40)) * time.Millisecond
		}
		return -1 // zero would stand for ReadTimeout
	}
	l.server.ReadHeaderTimeout, l.server.ReadTimeout, l.server.IdleTimeout = timeout("headersTimeout"), timeout("requestTimeout"), timeout("idleTimeout")
	l.server.MaxHeaderBytes = int(min(ecma.Get(settings, "maxHeaderSize").ToInteger(), 1<<30))
	l.onConnection = r.Function(call.Argument(1))
	onError := newCallback(r, call.Argument(2))
	go func() {
		if err := l.run(); !l.closed.Load() {
			onError.settle(err)
		}
	}()
}

func (l *listener) run() (err error) {
	defer wire.Recover(&err, "The listener")
	return l.server.Serve(rewordingListener{l.socket})
}

func (l *listener) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	c := request.Context().Value(connectionKey{}).(*connection)
	if headSize(request) >= l.server.MaxHeaderBytes { // net/http allows 4 KiB more
		w.Header().Set("Connection", "close")
		w.WriteHeader(http.StatusRequestHeaderFieldsTooLarge)
		return
	}
	if l.target.Serve(c.open, w, request, c.deliver) != Complete {
		panic(http.ErrAbortHandler)
	}
}

// headSize counts what Node does: the target, and the headers' names and values.
func headSize(request *http.Request) int {
	size := len(request.RequestURI) + len("Host") + len(request.Host)
	for name, values := range request.Header {
		for _, value := range values {
			size += len(name) + len(value)
		}
	}
	return size
}
