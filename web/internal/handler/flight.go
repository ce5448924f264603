package handler

import (
	"cmp"
	"context"
	"errors"
	"io"
	"net/http"
	"sync"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/seam"
	"github.com/cjs/cjs/web/internal/server"
)

// errFailed ends a flight for an error of its own.
var errFailed = errors.New("the request failed")

// A flight is one request.
type flight struct {
	request *http.Request
	verdict chan verdict
	// ctx ends when the client leaves or the script is given up on.
	ctx    context.Context
	cancel context.CancelCauseFunc

	output   *seam.Output // nil unless the request has its own
	printing sync.Mutex
	landed   bool
}

func newFlight(r *http.Request) *flight {
	f := &flight{request: r, verdict: make(chan verdict, 1)}
	f.ctx, f.cancel = context.WithCancelCause(r.Context())
	return f
}

// serve has the worker that admitted f answer it.
func (f *flight) serve(by *worker, w http.ResponseWriter) {
	if own, shared := seam.OutputOf(f.ctx), &by.realm.Config; own != nil {
		f.output = &seam.Output{Stdout: printer{f, own.Stdout, shared.Stdout}, Stderr: printer{f, own.Stderr, shared.Stderr}}
		defer func() {
			f.printing.Lock()
			defer f.printing.Unlock()
			f.landed = true
		}()
	}
	// The request's context may also end for a middleware's deadline, and then the client is still owed a status.
	request := f.request.WithContext(context.WithoutCancel(f.ctx))
	switch by.target.Serve(f.ctx, w, request, func(exchange goja.Value) error { return f.deliver(by, exchange) }) {
	case server.Complete:
	case server.Unanswered:
		if errors.Is(context.Cause(f.ctx), errFailed) {
			refuse(w, http.StatusInternalServerError)
		} else {
			refuse(w, http.StatusServiceUnavailable)
		}
	default:
		// Only a server recovers from this, as httputil.ReverseProxy also reckons.
		if f.ctx.Value(http.ServerContextKey) != nil {
			panic(http.ErrAbortHandler)
		}
	}
}

// deliver calls the module, in a new async context.
func (f *flight) deliver(by *worker, exchange goja.Value) error {
	r, h := by.realm, by.handler
	report := r.VM.ToValue(func(call goja.FunctionCall) goja.Value {
		h.Report(f.request, r.Host.Failure(call.Argument(0)))
		return goja.Undefined()
	})
	return r.Loop.Within(by.frames.frameOf(f), func() error {
		_, err := by.entry(goja.Undefined(), exchange, report)
		return err
	})
}

// A printer writes to a request's log only until ServeHTTP returns, since its owner may then read or reuse it.
type printer struct {
	flight      *flight
	own, shared io.Writer
}

func (p printer) Write(text []byte) (int, error) {
	p.flight.printing.Lock()
	defer p.flight.printing.Unlock()
	if p.flight.landed {
		return p.shared.Write(text)
	}
	return cmp.Or(p.own, p.shared).Write(text)
}
