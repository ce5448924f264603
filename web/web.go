// Package web gives scripts fetch, WebSocket and the http and https modules, on net/http and under the host's control.
//
//	err := web.Enable(loader, web.Config{Transport: web.Allow("api.example.com")})
//
// Scripts reach only what the [Config] grants. [Handler] serves a script's module from a pool.
package web

import (
	"net"
	"net/http"
	"strings"

	"github.com/dop251/goja"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/internal/fault"
	"github.com/cjs/cjs/internal/realm"
	"github.com/cjs/cjs/internal/seam"
	"github.com/cjs/cjs/node"
	"github.com/cjs/cjs/web/internal"
	"github.com/cjs/cjs/web/internal/client"
	"github.com/cjs/cjs/web/internal/fetch"
	"github.com/cjs/cjs/web/internal/server"
	"github.com/cjs/cjs/web/internal/websocket"
	"github.com/cjs/cjs/web/internal/wire"
)

// Config is what scripts are granted. The zero value grants no network, and still gives Request, Response and the like.
type Config struct {
	// Transport makes every request of fetch, http, https and WebSocket. [Allow] returns one that reaches only the hosts it lists.
	Transport http.RoundTripper
	// Listen opens a script's server, as [net.Listen] does.
	Listen func(network, address string) (net.Listener, error)
	Limits Limits
}

// Limits bound what a peer or a script can make one runtime hold. A field that is zero has its default.
type Limits struct {
	// BufferedBody is the most bytes of a body that text, json, formData and the like gather. The default is 256 MiB.
	BufferedBody int64
	// Decompressed is the most bytes that fetch expands an encoded response to. The default is 1 GiB.
	Decompressed int64
	// Redirects is the most that one fetch follows. The default is 20, and a negative number allows none.
	Redirects int
	// Connections is the most requests, WebSockets and connections to a script's servers that are open at once. The default is 1,024.
	Connections int
}

// globals lists, for each script, the exports that are globals of the same name.
var globals = [...]struct{ script, names string }{
	{"fetch/fetch.js", "fetch"},
	{"fetch/request.js", "Request"},
	{"fetch/response.js", "Response"},
	{"fetch/headers.js", "Headers"},
	{"fetch/formdata.js", "FormData"},
	{"navigator/index.js", "Navigator navigator"},
	{"urlpattern/index.js", "URLPattern"},
	{"websocket/index.js", "WebSocket"},
	{"websocket/events.js", "CloseEvent ErrorEvent"},
}

// natives has the Go functions of each folder of scripts.
func natives(folder string) func(*realm.Realm) realm.Bindings {
	return map[string]func(*realm.Realm) realm.Bindings{
		"client":    client.Bindings,
		"fetch":     fetch.Bindings,
		"server":    server.Bindings,
		"websocket": websocket.Bindings,
	}[folder]
}

// Enable adds the package's globals and modules to loader's runtime, each of which loads on first use. Call it after [node.Enable].
// Closing the Process ends every connection.
func Enable(loader *cjs.Loader, config Config) error {
	host, process := seam.Of(loader).Node(), node.From(loader)
	if process == nil {
		return host.Error(fault.New(fault.Error, "ERR_INVALID_STATE", "web.Enable needs an event loop").Hinting("Call node.Enable first."))
	}
	listed, _ := config.Transport.(*allowed)
	if listed != nil && listed.malformed != nil {
		return host.Error(fault.New(fault.TypeError, "ERR_INVALID_ARG_VALUE", "%v", listed.malformed))
	}
	r := realm.Of(loader)
	if !r.Add("web", realm.Library{Scripts: internal.Scripts, Natives: natives}) {
		return host.Error(fault.New(fault.Error, "ERR_INVALID_STATE", "web.Enable was already called for this Loader"))
	}
	if listed != nil {
		var leave func()
		config.Transport, leave = listed.join()
		r.OnClose(leave)
	}
	wire.Attach(r, wire.Grants{Transport: config.Transport, Listen: config.Listen, Limits: wire.Limits(config.Limits)})
	for _, group := range globals {
		for name := range strings.FieldsSeq(group.names) {
			err := loader.DefineGlobal(name, func() (goja.Value, error) {
				return r.Require("web:" + group.script).ToObject(r.VM).Get(name), nil
			})
			if err != nil {
				return err
			}
		}
	}
	for name, script := range map[string]string{"http": "web:http/index.js", "https": "web:http/https.js", "tls": "web:http/tls.js"} {
		err := process.Extend(name, func(exports *goja.Object) error {
			_, err := r.Function(r.Require(script))(goja.Undefined(), exports)
			return err
		})
		if err != nil {
			return err
		}
	}
	return process.Extend("url", func(exports *goja.Object) error {
		r.DefineLazily(exports, "URLPattern", true, func() goja.Value { return r.Require("web:urlpattern/index.js").ToObject(r.VM).Get("URLPattern") })
		return nil
	})
}
