package web

import (
	"log"
	"net/http"
	"time"

	"github.com/cjs/cjs/pool"
	"github.com/cjs/cjs/web/internal/handler"
)

// Handler serves the module that request names. It exports, directly or as its default, either fetch(request),
// which returns a Response, or a (req, res) listener such as an express app. The pool's Prepare must call [Enable].
//
// Many requests are in flight on one runtime, each with its own async context, unless the pool is Fresh.
// A client that leaves aborts its request.signal. A throw is a 500 that shows nothing, and is reported.
// The values of a request's context reach the Go functions that it calls.
func Handler(p *pool.Pool, request string, options ...HandlerOption) http.Handler {
	config := handler.Config{Pool: p, Module: request, LongestTurn: 10 * time.Second, Report: logError}
	for _, option := range options {
		option.apply(&config)
	}
	return &handler.Handler{Config: config}
}

// A HandlerOption changes a default of [Handler].
type HandlerOption interface{ apply(*handler.Config) }

type handlerOption func(*handler.Config)

func (o handlerOption) apply(config *handler.Config) { o(config) }

// WithErrorReport has report told of each throw, uncaught error and failure to get a runtime, in place of [log.Print].
// The request is nil if the error belongs to none, and may have been answered already.
// report is called from any goroutine, and holds up a runtime while it runs. Nil reports nothing.
func WithErrorReport(report func(r *http.Request, err error)) HandlerOption {
	if report == nil {
		report = func(*http.Request, error) {}
	}
	return handlerOption(func(config *handler.Config) { config.Report = report })
}

// WithLongestTurn limits how long one callback and its promise jobs may run. The default is 10 s, and zero is no limit.
// Past it the runtime is replaced: the request at fault gets a 500, and those beside it a 503.
// The error that is reported is a [context.DeadlineExceeded].
func WithLongestTurn(limit time.Duration) HandlerOption {
	return handlerOption(func(config *handler.Config) { config.LongestTurn = limit })
}

func logError(r *http.Request, err error) {
	text := err.Error()
	if detailed, ok := err.(interface{ Detail() string }); ok {
		text = detailed.Detail()
	}
	if r == nil {
		log.Printf("web.Handler: %s", text)
		return
	}
	log.Printf("web.Handler: %s %q: %s", r.Method, r.URL.Path, text)
}
