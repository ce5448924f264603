// Package websocket is the Go side of the WebSocket class.
package websocket

import (
	"bytes"
	"context"
	"errors"

	"github.com/coder/websocket"
	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/realm"
	"github.com/cjs/cjs/web/internal/wire"
)

// Bindings returns connect(url, protocols, headers, opened, received, ended), where ended gets an error, or null, a code and a reason.
func Bindings(r *realm.Realm) realm.Bindings {
	return realm.Bindings{"connect": func(call goja.FunctionCall) goja.Value { return connect(r, call) }}
}

// A client is one connection, as the event loop sees it.
type client struct {
	realm   *realm.Realm
	post    func(task func() error) bool
	outbox  *outbox
	release func() // nil unless it keeps the loop alive
	ended   bool
}

func connect(r *realm.Realm, call goja.FunctionCall) goja.Value {
	network := wire.Of(r)
	c := &client{realm: r, post: r.Loop.BindPost(), outbox: newOutbox()}
	s := &socket{
		url: call.Argument(0).String(), header: wire.ParseHeaders(r, call.Argument(2)),
		link: link{transport: network}, limit: network.Limits.BufferedBody, outbox: c.outbox,
	}
	r.Check(r.VM.ExportTo(call.Argument(1), &s.protocols))
	for name, value := range map[string]string{"User-Agent": "node", "Accept": "*/*", "Cache-Control": "no-cache", "Pragma": "no-cache"} {
		if s.header[name] == nil {
			s.header.Set(name, value)
		}
	}
	opened, received, ended := r.Function(call.Argument(3)), r.Function(call.Argument(4)), r.Function(call.Argument(5))
	ctx, cancel := wire.RequestContext(r)
	s.opened = func(protocol, extensions string) {
		c.post(func() error { return notify(opened, wire.Latin1(r, protocol), wire.Latin1(r, extensions)) })
	}
	s.received = func(kind websocket.MessageType, payload []byte) { c.deliver(ctx, received, kind, payload) }

	c.reference(true)
	free, err := network.Acquire()
	go func() {
		defer cancel()
		if err == nil {
			err = s.run(ctx)
			free()
		}
		c.post(func() error { return c.end(ended, err) })
	}()

	handle := r.VM.NewObject()
	r.Check(handle.Set("send", c.send))
	r.Check(handle.Set("close", c.close))
	r.Check(handle.Set("reference", c.reference))
	r.Check(handle.Set("abort", cancel))
	return handle
}

func notify(listener goja.Callable, arguments ...goja.Value) error {
	_, err := listener(goja.Undefined(), arguments...)
	return err
}

func (c *client) reference(referenced bool) {
	switch {
	case referenced && c.release == nil && !c.ended:
		c.release = c.realm.Loop.Hold()
	case !referenced && c.release != nil:
		c.release()
		c.release = nil
	}
}

// deliver waits, off the loop, until the script gets the message.
func (c *client) deliver(ctx context.Context, received goja.Callable, kind websocket.MessageType, payload []byte) {
	taken := make(chan struct{})
	c.post(func() error {
		close(taken)
		if kind == websocket.MessageText {
			return notify(received, c.realm.VM.ToValue(string(payload)))
		}
		return notify(received, c.realm.ArrayBuffer(payload))
	})
	select {
	case <-taken:
	case <-ctx.Done():
	}
}

func (c *client) end(ended goja.Callable, err error) error {
	c.ended = true
	c.reference(false)
	if clean, ok := errors.AsType[websocket.CloseError](err); ok {
		return notify(ended, goja.Null(), c.realm.VM.ToValue(int(clean.Code)), c.realm.VM.ToValue(clean.Reason))
	}
	return notify(ended, wire.Error(c.realm, err))
}

// send queues a string or a copy of bytes, and returns its size.
func (c *client) send(call goja.FunctionCall) goja.Value {
	data, sent := call.Argument(0), c.realm.Function(call.Argument(1))
	message := frame{kind: websocket.MessageBinary, sent: func() { c.post(func() error { return notify(sent) }) }}
	if goja.IsString(data) {
		message.kind, message.payload = websocket.MessageText, []byte(data.String())
	} else {
		message.payload = bytes.Clone(c.realm.Bytes(data))
	}
	c.outbox.add(message)
	return c.realm.VM.ToValue(len(message.payload))
}

func (c *client) close(status int, reason string) {
	c.outbox.add(frame{status: websocket.StatusCode(status), payload: []byte(reason)})
}
