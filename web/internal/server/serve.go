// Package server hands the requests of net/http's servers to scripts.
package server

import (
	"context"
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/dop251/goja"

	"github.com/cjs/cjs/internal/realm"
	"github.com/cjs/cjs/web/internal/wire"
)

// grace is how long an exchange that is over waits for the client, to take what was written or to send the rest of its request.
const grace = 250 * time.Millisecond

const (
	// longestLinger is how long a script may go on reading a request that it has answered.
	longestLinger = time.Minute
	// promptWrite is the most bytes that a socket is likely to take without waiting.
	promptWrite = 64 << 10
)

// An Outcome is how an exchange ended.
type Outcome int

const (
	// Complete means that the script's whole response was written.
	Complete Outcome = iota
	// Left means that the client went first. As with Broken, the caller should panic.
	Left
	// Unanswered means that the script was given up on with nothing written, so the caller can still respond.
	Unanswered
	// Broken means that the response stopped part way, or was aborted. The caller must panic with [http.ErrAbortHandler].
	Broken
)

// A Target is a runtime that takes requests. Any goroutine may use it.
type Target struct {
	realm *realm.Realm
	open  context.Context
	post  func(func() error) bool
	// isOwn is set for a script's own server, which has no handlers in front, and whose clients may be on the same loop.
	isOwn bool
}

// NewTarget must be called on the goroutine of r, after web.Enable.
func NewTarget(r *realm.Realm) *Target {
	return &Target{realm: r, open: wire.Of(r).Open, post: r.Loop.Post}
}

// Serve has the event loop call deliver with the request as an Exchange, and writes what the script answers.
// It gives up when ctx ends or the runtime is closed. It keeps the loop alive until it returns, and leaves w alone after that.
func (t *Target) Serve(ctx context.Context, w http.ResponseWriter, request *http.Request, deliver func(exchange goja.Value) error) Outcome {
	defer t.realm.Loop.Hold()()
	out := &response{w: w, control: http.NewResponseController(w), isHead: request.Method == http.MethodHead}
	if t.isOwn {
		out.socket = request.Context().Value(connectionKey{}).(*connection).socket
	}
	e := &exchange{realm: t.realm, request: request, target: t.lineTarget(request), out: out, wake: make(chan struct{}, 1)}
	if request.Body != nil && request.Body != http.NoBody {
		// HTTP/2 has no such switch, being full duplex always.
		_ = out.control.EnableFullDuplex()
		e.trailerNames = strings.Join(slices.Sorted(maps.Keys(request.Trailer)), ", ")
		e.body = &requestBody{source: request.Body, over: make(chan struct{})}
	}
	outcome, untaken := Unanswered, []step(nil)
	if t.post(func() error { return deliver(e.value()) }) {
		outcome, untaken = t.respond(ctx, e)
	}
	out.retire()
	e.close(outcome, untaken)
	if e.body != nil {
		patience := time.Duration(0)
		if outcome == Complete {
			patience = grace
			if e.lingers.Load() {
				t.linger(ctx, e)
			}
		}
		e.body.release(out, patience)
	}
	return outcome
}

// respond takes the script's steps until there is an outcome.
func (t *Target) respond(ctx context.Context, e *exchange) (outcome Outcome, untaken []step) {
	for watching := false; ; {
		select {
		case <-e.wake:
		case <-e.request.Context().Done():
			return Left, nil
		case <-ctx.Done():
			return e.out.givenUp(), nil
		case <-t.open.Done():
			return e.out.givenUp(), nil
		}
		steps := e.take()
		for i, s := range steps {
			// A write could wait for the client for ever.
			if !watching && s.status >= http.StatusOK {
				watching = true
				interrupt := func() { e.out.limitWrites(grace) }
				defer context.AfterFunc(ctx, interrupt)()
				defer context.AfterFunc(t.open, interrupt)()
			}
			if s.abort {
				return Broken, steps[i:]
			}
			settle := s.settle
			if t.isOwn && s.last && s.done != nil && len(s.chunk) <= promptWrite {
				settle = s.done.reserve()
			}
			if err := e.out.take(s, i == len(steps)-1 || steps[i+1].abort); err != nil {
				settle(err)
				return Broken, steps[i+1:]
			}
			settle(nil)
			if s.last {
				return Complete, steps[i+1:]
			}
		}
	}
}

// linger lets the script read the rest of the request after its response, as it can on Node.
func (t *Target) linger(ctx context.Context, e *exchange) {
	// The end of a chunked response is not sent until the handler returns.
	patience := longestLinger
	if !e.out.sized && !e.out.bodiless {
		patience = grace
	}
	select {
	case <-e.body.over:
	case <-time.After(patience):
	case <-ctx.Done():
	case <-t.open.Done():
	case <-e.request.Context().Done():
	}
}

// lineTarget is the request line's target, unless a handler on the way, such as http.StripPrefix, changed the URL.
func (t *Target) lineTarget(request *http.Request) string {
	path, query, _ := strings.Cut(request.RequestURI, "?")
	if t.isOwn || path != "" && query == request.URL.RawQuery && (path == request.URL.Path || path == request.URL.RawPath) {
		return request.RequestURI
	}
	return request.URL.RequestURI()
}
