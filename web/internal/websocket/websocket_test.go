package websocket_test

import (
	"context"
	"errors"
	"flag"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/dop251/goja"
	"github.com/spf13/afero"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/node"
	"github.com/cjs/cjs/web"
)

var recorder = flag.String("record", "", "the node that writes testdata/session.out")

type server struct {
	*httptest.Server
	flooded atomic.Int64
}

func serve(t *testing.T) *server {
	s := &server{}
	s.Server = httptest.NewServer(s)
	t.Cleanup(s.Close)
	return s
}

func (s *server) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	options := &websocket.AcceptOptions{Subprotocols: []string{"chat"}}
	switch request.URL.Path {
	case "/missing":
		http.NotFound(w, request)
		return
	case "/redirect":
		http.Redirect(w, request, "/echo", http.StatusFound)
		return
	case "/compressed":
		options.CompressionMode = websocket.CompressionContextTakeover
	}
	conn, err := websocket.Accept(w, request, options)
	if err != nil {
		return
	}
	defer func() { _ = conn.CloseNow() }()
	conn.SetReadLimit(-1)
	ctx := context.Background()
	switch request.URL.Path {
	case "/drop":
		return
	case "/header":
		_ = conn.Write(ctx, websocket.MessageText, []byte(request.Header.Get("X-Name")))
		_ = conn.Close(websocket.StatusGoingAway, "done")
	case "/garbled":
		_ = conn.Write(ctx, websocket.MessageText, []byte{0xff})
	case "/flood":
		go func() {
			for message := make([]byte, 1<<16); conn.Write(ctx, websocket.MessageBinary, message) == nil; {
				s.flooded.Add(int64(len(message)))
			}
		}()
	}
	for {
		kind, payload, err := conn.Read(ctx)
		if err != nil || conn.Write(ctx, kind, payload) != nil {
			return
		}
	}
}

func (s *server) start(t *testing.T, config web.Config, script string) (*cjs.Loader, *node.Process, *strings.Builder) {
	t.Helper()
	files, output := afero.NewMemMapFs(), &strings.Builder{}
	must(t, afero.WriteFile(files, "/main.js", []byte(script), 0o644))
	loader, err := cjs.NewRegistry(files).Enable(goja.New())
	must(t, err)
	process, err := node.Enable(loader, node.Config{Stdout: output, Stderr: output, Env: []string{"SERVER=" + s.URL}})
	must(t, err)
	t.Cleanup(process.Close)
	must(t, web.Enable(loader, config))
	return loader, process, output
}

func (s *server) expect(t *testing.T, config web.Config, script, want string) {
	t.Helper()
	_, process, output := s.start(t, config, script)
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	if _, err := process.Run(ctx, "/main.js"); err != nil || output.String() != want {
		t.Errorf("got %v and\n%s\nwant\n%s", err, output, want)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestSessionsGoAsInNode(t *testing.T) {
	s := serve(t)
	if *recorder != "" {
		command := exec.CommandContext(t.Context(), *recorder, "testdata/session.js")
		command.Env = []string{"SERVER=" + s.URL}
		output, err := command.Output()
		must(t, errors.Join(err, os.WriteFile("testdata/session.out", output, 0o644)))
	}
	script, err := os.ReadFile("testdata/session.js")
	must(t, err)
	want, err := os.ReadFile("testdata/session.out")
	must(t, err)
	s.expect(t, web.Config{Transport: web.Allow("localhost")}, string(script), string(want))
}

func TestRefusalsNameTheirCause(t *testing.T) {
	const prelude = `const open = (path) => Object.assign(new WebSocket(process.env.SERVER + path), {
		onerror: ({ error }) => console.log(/web\.[\w.]+/.exec(error.cause.message)[0]) });`
	s, allow := serve(t), web.Allow("localhost")
	s.expect(t, web.Config{}, prelude+`open('/echo')`, "web.Config.Transport\n")
	s.expect(t, web.Config{Transport: allow, Limits: web.Limits{BufferedBody: 1000}}, prelude+`open('/flood')`, "web.Limits.BufferedBody\n")
	s.expect(t, web.Config{Transport: allow, Limits: web.Limits{Connections: 1}}, prelude+`
		const first = open('/echo');
		first.onopen = () => { open('/echo').onclose = () => first.close() };
		first.onclose = () => { open('/header').onmessage = () => console.log('freed') };`, "web.Limits.Connections\nfreed\n")
}

func TestUnreferencedSocketLetsTheLoopEnd(t *testing.T) {
	serve(t).expect(t, web.Config{Transport: web.Allow("localhost")}, `
		new WebSocket(process.env.SERVER + '/echo').onopen = ({ target }) => { target[Symbol.for('nodejs.unref')](); console.log('open') }`, "open\n")
}

func TestIdleRuntimeHoldsThePeerBackAndCloseLeavesNoGoroutine(t *testing.T) {
	s := serve(t)
	before := runtime.NumGoroutine()
	loader, process, _ := s.start(t, web.Config{Transport: web.Allow("localhost")}, `
		const open = (path) => new Promise((resolve) => { new WebSocket(process.env.SERVER + path).onopen = resolve });
		module.exports = Promise.all([open('/echo'), open('/flood')])`)
	ready, err := loader.Require(t.Context(), "/main.js")
	must(t, err)
	_, err = process.Await(t.Context(), ready)
	must(t, err)
	for last := int64(0); last == 0 || last != s.flooded.Load(); time.Sleep(100 * time.Millisecond) {
		if last = s.flooded.Load(); last > 256<<20 {
			t.Fatalf("the peer sent %d bytes to a runtime that takes none", last)
		}
	}
	process.Close()
	for deadline := time.Now().Add(time.Minute); runtime.NumGoroutine() > before; time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("%d goroutines are left of %d", runtime.NumGoroutine(), before)
		}
	}
}
