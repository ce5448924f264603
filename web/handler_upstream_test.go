package web_test

import (
	"bytes"
	"compress/gzip"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/node"
	"github.com/cjs/cjs/pool"
	"github.com/cjs/cjs/web"
)

func granting(config web.Config) func(context.Context, *cjs.Loader) error {
	return func(_ context.Context, loader *cjs.Loader) error {
		if _, err := node.Enable(loader, node.Config{}); err != nil {
			return err
		}
		return web.Enable(loader, config)
	}
}

// newUpstream answers "hello", compressed at /gzip, and counts its connections.
func newUpstream(t *testing.T) (url string, accepted *atomic.Int64) {
	t.Helper()
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	_, _ = io.WriteString(packer, "hello")
	_ = packer.Close()
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/gzip" {
			_, _ = io.WriteString(w, "hello")
			return
		}
		w.Header().Set("Content-Encoding", "gzip")
		_, _ = w.Write(packed.Bytes())
	}))
	accepted = new(atomic.Int64)
	server.Config.ConnState = func(_ net.Conn, state http.ConnState) {
		if state == http.StateNew {
			accepted.Add(1)
		}
	}
	server.Start()
	t.Cleanup(server.Close)
	return server.URL, accepted
}

func TestHandlerLabelsAForwardedBodyTruly(t *testing.T) {
	upstream, _ := newUpstream(t)
	for expression, want := range map[string]string{
		"res":                                 "200 hello",
		"res.clone()":                         "200 hello",
		"new Response(res.body, res)":         "200 hello",
		"new Response(res.clone().body, res)": "200 hello",
		"new Response(res.body, { headers: Object.fromEntries(res.headers) })":               "200 hello",
		"new Response(res.body.pipeThrough(new TransformStream()), new Response(null, res))": "200 hello",
		"new Response(await res.text() + ' again', res)":                                     "200 hello again",
		"new Response(null, res)": "200 ",
		`((again) => (again.headers.set('content-encoding', 'gzip'), again))(
			new Response(res.body.pipeThrough(new CompressionStream('gzip')), res))`: "200 hello",
	} {
		t.Run(expression, func(t *testing.T) {
			s := newSite(t, fmt.Sprintf("exports.fetch = async ({ url }) => { const res = await fetch(%q + new URL(url).pathname); return %s }", upstream, expression),
				pool.Config{Size: 1, Prepare: granting(web.Config{Transport: web.Allow("localhost")})})
			s.expect(s.get("/plain"), want)
			s.expect(s.get("/gzip"), want)
		})
	}
}

func TestHandlerKeepsAForwardedLengthThatIsTrue(t *testing.T) {
	upstream, _ := newUpstream(t)
	s := newSite(t, fmt.Sprintf("exports.fetch = ({ method }) => fetch(%q, { method }).then((res) => new Response(res.body, res))", upstream),
		pool.Config{Size: 1, Prepare: granting(web.Config{Transport: web.Allow("localhost")})})
	for _, method := range []string{http.MethodGet, http.MethodHead} {
		response := httptest.NewRecorder()
		s.handler.ServeHTTP(response, httptest.NewRequest(method, "/", nil))
		if got := response.Header().Get("Content-Length"); got != "5" {
			t.Errorf("%s has the length %q", method, got)
		}
	}
}

func TestFreshRuntimesShareConnectionsAndLeaveNoGoroutine(t *testing.T) {
	upstream, accepted := newUpstream(t)
	before := runtime.NumGoroutine()
	s := newSite(t, fmt.Sprintf("exports.fetch = async () => new Response(await (await fetch(%q)).text())", upstream),
		pool.Config{Size: 2, Fresh: true, Prepare: granting(web.Config{Transport: web.Allow("localhost")})})
	const requests = 8
	for range requests {
		if err := s.pool.Warm(t.Context()); err != nil {
			t.Fatal(err)
		}
		s.expect(s.get("/"), "200 hello")
	}
	if got := accepted.Load(); got > requests/2 {
		t.Errorf("%d requests took %d connections", requests, got)
	}
	s.pool.Close()
	s.server.Close()
	for began := time.Now(); runtime.NumGoroutine() > before; time.Sleep(time.Millisecond) {
		if time.Since(began) > 20*time.Second {
			t.Fatalf("%d goroutines are left", runtime.NumGoroutine()-before)
		}
	}
}

func TestBufferedBodyLimit(t *testing.T) {
	s := newSite(t, "exports.fetch = (request) => request.text().catch((error) => error.message).then((text) => new Response(text))",
		pool.Config{Size: 1, Prepare: granting(web.Config{Limits: web.Limits{BufferedBody: 4}})})
	for body, want := range map[string]string{"four": "four", "five!": "4 bytes that web.Limits.BufferedBody allows"} {
		response := httptest.NewRecorder()
		s.handler.ServeHTTP(response, httptest.NewRequest(http.MethodPost, "/", strings.NewReader(body)))
		if got := response.Body.String(); !strings.Contains(got, want) {
			t.Errorf("got %q, want %q in it", got, want)
		}
	}
}
