package server

import (
	"bytes"
	"maps"
	"net"
	"net/http"
	"strconv"
	"sync"
	"sync/atomic"
	"syscall"

	"github.com/dop251/goja"
	"golang.org/x/net/http/httpguts"

	"github.com/cjs/cjs/internal/ecma"
	"github.com/cjs/cjs/internal/fault"
	"github.com/cjs/cjs/internal/realm"
	"github.com/cjs/cjs/web/internal/wire"
)

// An exchange is what scripts know as an Exchange. It queues their steps for net/http's goroutine.
type exchange struct {
	realm   *realm.Realm
	request *http.Request
	target  string
	out     *response
	body    *requestBody // nil if there is none
	wake    chan struct{}
	// trailerNames is read before the body, whose end changes request.Trailer.
	trailerNames string
	lingers      atomic.Bool

	// The event loop's own.
	headers, source goja.Value
	reason          *string
	begun           bool

	mu           sync.Mutex
	steps        []step
	closed, left bool
	onLeave      []*callback
}

var errGone = &net.OpError{Op: "write", Err: syscall.EPIPE}

func (e *exchange) queue(s step) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.closed {
		fail([]step{s})
		return
	}
	e.steps = append(e.steps, s)
	select {
	case e.wake <- struct{}{}:
	default:
	}
}

func (e *exchange) take() []step {
	e.mu.Lock()
	defer e.mu.Unlock()
	steps := e.steps
	e.steps = nil
	return steps
}

func fail(steps []step) {
	for _, s := range steps {
		s.settle(errGone)
	}
}

// close tells the script of the outcome, and fails the steps that were not taken.
func (e *exchange) close(outcome Outcome, untaken []step) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.closed, e.left = true, outcome != Complete; e.left {
		for _, listener := range e.onLeave {
			listener.settle(nil)
		}
	}
	fail(untaken)
	fail(e.steps)
	e.steps, e.onLeave = nil, nil
}

func (e *exchange) value() goja.Value { return e.realm.VM.NewDynamicObject(e) }

// Get makes each property as it is read, since most requests need few of them.
func (e *exchange) Get(key string) goja.Value {
	vm, request := e.realm.VM, e.request
	switch key {
	case "method":
		return vm.ToValue(request.Method)
	case "target":
		return wire.Latin1(e.realm, e.target)
	case "version":
		return vm.ToValue(strconv.Itoa(request.ProtoMajor) + "." + strconv.Itoa(request.ProtoMinor))
	case "secure":
		return vm.ToValue(request.TLS != nil)
	case "headers":
		if e.headers == nil {
			e.headers = e.rawHeaders()
		}
		return e.headers
	case "body":
		if e.body == nil {
			return goja.Null()
		}
		if e.source == nil {
			// net/http sees a client go only once the body is read. But to read is to tell one that asks to continue.
			newSource := wire.NewEagerSource
			if request.Header["Expect"] != nil {
				newSource = wire.NewSource
			}
			e.source = newSource(e.realm, e.body, func() http.Header { return request.Trailer })
		}
		return e.source
	case "connection":
		return vm.ToValue(e.connection)
	case "inform":
		return e.method(e.inform)
	case "send":
		return e.method(e.send)
	case "begin":
		return vm.ToValue(e.begin)
	case "abort":
		return e.method(e.abort)
	case "linger":
		return e.method(func(goja.FunctionCall) { e.lingers.Store(true) })
	case "reword":
		return e.method(e.reword)
	case "onLeave":
		return e.method(e.listen)
	}
	return nil
}

func (e *exchange) Has(key string) bool       { return e.Get(key) != nil }
func (*exchange) Set(string, goja.Value) bool { return false }
func (*exchange) Delete(string) bool          { return false }
func (*exchange) Keys() []string              { return nil }

func (e *exchange) method(body func(goja.FunctionCall)) goja.Value {
	return e.realm.VM.ToValue(func(call goja.FunctionCall) goja.Value {
		body(call)
		return goja.Undefined()
	})
}

func (e *exchange) rawHeaders() goja.Value {
	request := e.request
	header := make(http.Header, len(request.Header)+2)
	maps.Copy(header, request.Header)
	// net/http takes these out.
	if request.Host != "" {
		header["Host"] = []string{request.Host}
	}
	if len(request.TransferEncoding) > 0 {
		header["Transfer-Encoding"] = request.TransferEncoding
	}
	if e.trailerNames != "" {
		header["Trailer"] = []string{e.trailerNames}
	}
	return wire.Headers(e.realm, header)
}

func (e *exchange) connection(goja.FunctionCall) goja.Value {
	local := ""
	if address, ok := e.request.Context().Value(http.LocalAddrContextKey).(net.Addr); ok {
		local = address.String()
	}
	return describe(e.realm, local, e.request.RemoteAddr)
}

// describe makes a Connection. An end that is not a host and port, as a Unix socket's is not, is left out.
func describe(r *realm.Realm, local, remote string) goja.Value {
	connection := r.VM.NewObject()
	for _, end := range [...]struct{ name, address string }{{"local", local}, {"remote", remote}} {
		if host, port, err := net.SplitHostPort(end.address); err == nil {
			number, _ := strconv.Atoi(port)
			r.Check(connection.Set(end.name+"Address", host))
			r.Check(connection.Set(end.name+"Port", number))
		}
	}
	return connection
}

// head reads a status and headers, which net/http would panic at or pass over if they were bad.
func (e *exchange) head(call goja.FunctionCall, least, most int64) step {
	status := call.Argument(0).ToInteger()
	if status < least || status > most {
		e.realm.Throw(fault.RangeError, "ERR_HTTP_INVALID_STATUS_CODE", "Invalid status code: %d", status)
	}
	if e.begun {
		e.realm.Throw(fault.Error, "ERR_HTTP_HEADERS_SENT", "Cannot write headers after they are sent to the client")
	}
	return step{status: int(status), header: wire.ParseHeaders(e.realm, call.Argument(1))}
}

func (e *exchange) finalHead(call goja.FunctionCall) step {
	least := int64(http.StatusOK)
	if call.Argument(0).ToInteger() == http.StatusSwitchingProtocols {
		least = http.StatusSwitchingProtocols
	}
	s := e.head(call, least, 999)
	s.reason, e.begun = e.reason, true
	return s
}

func (e *exchange) reword(call goja.FunctionCall) {
	reason, ok := wire.FromLatin1(call.Argument(0).String())
	if !ok || !httpguts.ValidHeaderFieldValue(reason) {
		e.realm.Throw(fault.TypeError, "ERR_INVALID_CHAR", "Invalid character in statusMessage")
	}
	e.reason = &reason
}

func (e *exchange) chunk(v goja.Value) []byte {
	if ecma.IsNullish(v) {
		return nil
	}
	if goja.IsString(v) {
		return []byte(v.String())
	}
	return bytes.Clone(e.realm.Bytes(v))
}

func (e *exchange) inform(call goja.FunctionCall) {
	s := e.head(call, 100, 199)
	if s.status == http.StatusContinue && e.body != nil {
		s.written = make(chan struct{})
		e.body.continued.Store(&s.written)
	}
	e.queue(s)
}

func (e *exchange) send(call goja.FunctionCall) {
	chunk, done := e.chunk(call.Argument(2)), newCallback(e.realm, call.Argument(3))
	s := e.finalHead(call)
	s.chunk, s.done, s.last = chunk, done, true
	e.queue(s)
}

func (e *exchange) begin(call goja.FunctionCall) goja.Value {
	e.queue(e.finalHead(call))
	r := e.realm
	sink := r.VM.NewObject()
	r.Check(sink.Set("write", e.method(func(call goja.FunctionCall) {
		e.queue(step{chunk: e.chunk(call.Argument(0)), done: newCallback(e.realm, call.Argument(1))})
	})))
	r.Check(sink.Set("end", e.method(func(call goja.FunctionCall) {
		e.queue(step{chunk: e.chunk(call.Argument(0)), trailers: wire.ParseHeaders(e.realm, call.Argument(1)), done: newCallback(e.realm, call.Argument(2)), last: true})
	})))
	r.Check(sink.Set("abort", e.method(e.abort)))
	return sink
}

func (e *exchange) abort(goja.FunctionCall) {
	e.queue(step{abort: true})
	e.out.limitWrites(grace)
}

func (e *exchange) listen(call goja.FunctionCall) {
	e.realm.Function(call.Argument(0))
	listener := newCallback(e.realm, call.Argument(0))
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.left {
		listener.settle(nil)
	} else if !e.closed {
		e.onLeave = append(e.onLeave, listener)
	}
}
