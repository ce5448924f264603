// Package client makes the requests of fetch, http and https, through the host's transport.
package client

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httptrace"
	"net/textproto"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/internal/realm"
	"github.com/cjs/cjs/web/internal/wire"
)

// Bindings has send, which wire/types.js describes.
func Bindings(r *realm.Realm) realm.Bindings {
	return realm.Bindings{"send": func(call goja.FunctionCall) goja.Value {
		return send(r, call.Argument(0).ToObject(r.VM), call.Argument(1))
	}}
}

// A call is one request. Its fields that change are for the loop's goroutine.
type call struct {
	r       *realm.Realm
	network *wire.Network
	done    *wire.Callback
	body    *goja.Object // the response's Source
	aborted bool
}

func send(r *realm.Realm, outgoing *goja.Object, done goja.Value) goja.Value {
	request, upload := newRequest(r, outgoing)
	c := &call{r: r, network: wire.Of(r)}
	trace, decode := c.trace(outgoing), ecma.Get(outgoing, "decode").ToBoolean()
	c.done = wire.Expect(r, done)
	ctx, cancel := wire.RequestContext(r)
	if trace != nil {
		ctx = httptrace.WithClientTrace(ctx, trace)
	}
	release, refusal := c.network.Acquire()
	end := func() {
		if cancel(); refusal == nil {
			release()
		}
	}

	object, sink := r.VM.NewObject(), goja.Null()
	if upload != nil {
		upload.abort = end
		context.AfterFunc(ctx, func() { _ = upload.Close() })
		sink = wire.NewSink(r, upload)
	}
	r.Check(object.Set("body", sink))
	wire.Method(r, object, "abort", func(goja.FunctionCall) {
		c.abort()
		end()
	})
	if refusal != nil {
		end()
		c.fail(refusal)
	} else {
		go c.roundTrip(request.WithContext(ctx), decode, end)
	}
	return object
}

func (c *call) abort() {
	c.aborted = true
	if c.done.Drop(); c.body != nil {
		_, err := c.r.Function(c.body.Get("cancel"))(c.body)
		c.r.Check(err)
	}
}

func (c *call) fail(err error) {
	c.done.Post(func() []goja.Value { return []goja.Value{wire.Error(c.r, err), goja.Null()} })
}

// roundTrip sees to it that end is called once the response is over.
func (c *call) roundTrip(request *http.Request, decode bool, end func()) {
	response, err := c.network.RoundTrip(request)
	if err != nil {
		if end(); errors.Is(err, io.ErrUnexpectedEOF) {
			err = io.EOF // no message had begun
		}
		c.fail(err)
		return
	}
	body := newDownload(request.Context(), response.Body, end)
	if !hasBody(request, response) {
		_ = body.Close()
		c.done.Post(func() []goja.Value { return []goja.Value{goja.Null(), incoming(c.r, response, nil, goja.Null())} })
		return
	}
	if limit := c.network.Limits.Decompressed; response.Uncompressed {
		body.Reader = &bounded{ctx: request.Context(), from: body.Reader, limit: limit}
	} else if decode {
		body.Reader = decoded(request.Context(), body.Reader, response.Header["Content-Encoding"], limit)
	}
	announced := trailerNames(response)
	c.done.Post(func() []goja.Value {
		c.body = wire.NewEagerSource(c.r, body, func() http.Header { return response.Trailer }).ToObject(c.r.VM)
		return []goja.Value{goja.Null(), incoming(c.r, response, announced, c.body)}
	})
}

// trace returns nil if the script listens for nothing.
func (c *call) trace(outgoing *goja.Object) (trace *httptrace.ClientTrace) {
	onInformation, onConnection := c.listener(outgoing, "onInformation"), c.listener(outgoing, "onConnection")
	if onInformation == nil && onConnection == nil {
		return nil
	}
	trace = &httptrace.ClientTrace{}
	if onInformation != nil {
		left := mostInformation
		trace.Got1xxResponse = func(status int, header textproto.MIMEHeader) error {
			if left--; left < 0 {
				return errors.New("the server sent too many 1xx responses")
			}
			onInformation(func() []goja.Value {
				return []goja.Value{c.r.VM.ToValue(status), wire.Headers(c.r, http.Header(header))}
			})
			return nil
		}
	}
	if onConnection != nil {
		trace.GotConn = func(got httptrace.GotConnInfo) {
			local, remote := got.Conn.LocalAddr(), got.Conn.RemoteAddr()
			onConnection(func() []goja.Value {
				connection := wire.Connection(c.r, local, remote)
				c.r.Check(connection.Set("reused", got.Reused))
				return []goja.Value{connection}
			})
		}
	}
	return trace
}

// mostInformation bounds the 1xx responses to one request, which net/http leaves to whoever listens for them.
const mostInformation = 1000

// listener returns a way for any goroutine to call one of outgoing's functions, or nil if there is none.
func (c *call) listener(outgoing *goja.Object, name string) func(arguments func() []goja.Value) {
	function, ok := goja.AssertFunction(ecma.Get(outgoing, name))
	if !ok {
		return nil
	}
	post := c.r.Loop.BindPost()
	return func(arguments func() []goja.Value) {
		post(func() (err error) {
			if !c.aborted {
				_, err = function(goja.Undefined(), arguments()...)
			}
			return err
		})
	}
}
