package web_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/spf13/afero"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/bind"
	"github.com/cjs/cjs/esm"
	"github.com/cjs/cjs/node"
	"github.com/cjs/cjs/pool"
	"github.com/cjs/cjs/web"
)

// A site is /app.js behind web.Handler on the loopback. Its scripts can require('host').
type site struct {
	*testing.T
	files    afero.Fs
	registry *cjs.Registry
	pool     *pool.Pool
	handler  http.Handler
	server   *httptest.Server

	told    chan string   // by host.tell
	gate    chan struct{} // host.wait waits until open is called
	open    func()
	reports chan string
}

type userKey struct{}

// userEcho is a transport that answers with the user of its request's context.
type userEcho struct{}

func (userEcho) RoundTrip(r *http.Request) (*http.Response, error) {
	response := httptest.NewRecorder()
	_, _ = fmt.Fprint(response, r.Context().Value(userKey{}))
	return response.Result(), nil
}

func newSite(t *testing.T, source string, config pool.Config, options ...web.HandlerOption) *site {
	t.Helper()
	s := &site{T: t, files: afero.NewMemMapFs(), told: make(chan string, 1000), gate: make(chan struct{}), reports: make(chan string, 1000)}
	s.open = sync.OnceFunc(func() { close(s.gate) })
	s.registry = cjs.NewRegistry(s.files, esm.Support(), cjs.WithModule("host", bind.Module(map[string]any{
		"tell": func(text string) { s.told <- text },
		"user": func(ctx context.Context) string { return fmt.Sprint(ctx.Value(userKey{})) },
		"wait": bind.Async(func() { s.told <- "waiting"; <-s.gate }),
	})))
	s.edit(source)
	if config.Prepare == nil {
		config.Prepare = func(_ context.Context, loader *cjs.Loader) error {
			if _, err := node.Enable(loader, node.Config{}); err != nil {
				return err
			}
			return web.Enable(loader, web.Config{Transport: userEcho{}})
		}
	}
	s.pool = pool.New(s.registry, config)
	s.handler = web.Handler(s.pool, "/app.js", append(options, web.WithErrorReport(func(r *http.Request, err error) {
		path := "none"
		if r != nil {
			path = r.URL.Path
		}
		s.reports <- path + " " + err.Error()
	}))...)
	s.server = httptest.NewServer(s.handler)
	t.Cleanup(func() { s.open(); s.pool.Close(); s.server.Close() })
	return s
}

func (s *site) edit(source string) {
	if err := afero.WriteFile(s.files, "/app.js", []byte(source), 0o600); err != nil {
		s.Fatal(err)
	}
	s.registry.Invalidate("/app.js")
}

// start makes a request, and sends its status and body, or its failure.
func (s *site) start(ctx context.Context, path string) <-chan string {
	answer := make(chan string, 1)
	go func() {
		request, _ := http.NewRequestWithContext(ctx, http.MethodGet, s.server.URL+path, nil)
		response, err := s.server.Client().Do(request)
		if err != nil {
			answer <- "failed"
			return
		}
		defer func() { _ = response.Body.Close() }()
		if body, err := io.ReadAll(response.Body); err != nil {
			answer <- "broken off"
		} else {
			answer <- fmt.Sprint(response.StatusCode, " ", strings.TrimSpace(string(body)))
		}
	}()
	return answer
}

func (s *site) get(path string) <-chan string { return s.start(s.Context(), path) }

// park makes a request, and returns once it has reached host.wait.
func (s *site) park(path string) <-chan string {
	s.Helper()
	answer := s.get(path)
	s.expect(s.told, "waiting")
	return answer
}

func (s *site) next(from <-chan string) string {
	s.Helper()
	select {
	case got := <-from:
		return got
	case <-time.After(20 * time.Second):
		s.Fatal("nothing came")
		return ""
	}
}

func (s *site) expect(from <-chan string, want string) {
	s.Helper()
	if got := s.next(from); got != want {
		s.Fatalf("got %q, want %q; %d reports", got, want, len(s.reports))
	}
}

func (s *site) expectReport(path, part string) {
	s.Helper()
	if got := s.next(s.reports); !strings.HasPrefix(got, path+" ") || !strings.Contains(got, part) {
		s.Fatalf("got the report %q, want %q for %s", got, part, path)
	}
}

// expectIdle waits until every runtime is back in the pool.
func (s *site) expectIdle(prepared int64) {
	s.Helper()
	for began := time.Now(); s.pool.Stats().InUse > 0 && time.Since(began) < 20*time.Second; {
		time.Sleep(time.Millisecond)
	}
	if stats := s.pool.Stats(); stats.InUse > 0 || stats.Prepared != prepared {
		s.Fatalf("got %+v and %v, want %d prepared and none in use", stats, s.pool.Retired(), prepared)
	}
}

const failed, unavailable = "500 Internal Server Error", "503 Service Unavailable"

// routes makes a module of an object's members, which has /wait and /ok too.
func routes(members string) string {
	return `const host = require('host'), never = new Promise(() => {});
		const routes = { ok: () => 'ok', wait: () => host.wait().then(() => 'waited'), ` + members + ` };
		exports.fetch = async (request) => new Response(await routes[new URL(request.url).pathname.slice(1)](request));`
}

func TestHandlerFindsTheExport(t *testing.T) {
	for name, source := range map[string]string{
		"fetch":            "exports.fetch = () => new Response('hi')",
		"method":           "module.exports = { text: 'hi', fetch() { return new Response(this.text) } }",
		"named":            "export const fetch = () => new Response('hi')",
		"default":          "export default { fetch: () => new Response('hi') }",
		"awaiting":         "await new Promise((r) => setTimeout(r)); export default { fetch: () => new Response('hi') }",
		"listener":         "module.exports = (req, res) => res.end('hi')",
		"default listener": "export default (req, res) => { res.write('h'); setTimeout(() => res.end('i')) }",
	} {
		t.Run(name, func(t *testing.T) {
			s := newSite(t, source, pool.Config{Size: 1})
			s.expect(s.get("/"), "200 hi")
			s.expect(s.get("/"), "200 hi")
			s.expectIdle(1)
		})
	}
}

func TestHandlerSaysWhyItCannotServe(t *testing.T) {
	nodeOnly := func(_ context.Context, loader *cjs.Loader) error {
		_, err := node.Enable(loader, node.Config{})
		return err
	}
	for name, test := range map[string]struct {
		source, want string
		prepare      func(context.Context, *cjs.Loader) error
	}{
		"no export": {"exports.a = 1", "exports neither a fetch function", nil},
		"throws":    {"throw new Error('secret')", "secret", nil},
		"no web":    {"", "needs web.Enable", nodeOnly},
		"no node":   {"", "needs web.Enable", func(context.Context, *cjs.Loader) error { return nil }},
		"prepare":   {"", "secret", func(context.Context, *cjs.Loader) error { return errors.New("secret") }},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSite(t, test.source, pool.Config{Prepare: test.prepare})
			s.expect(s.get("/"), failed)
			s.expectReport("/", test.want)
		})
	}
}

func TestHandlerSpreadsRequestsWithTheirContexts(t *testing.T) {
	s := newSite(t, `const host = require('host'), storage = new (require('async_hooks').AsyncLocalStorage)();
		exports.fetch = async (request) => {
			const before = storage.getStore();
			storage.enterWith(new URL(request.url).pathname);
			await host.wait();
			return new Response(before + ' ' + storage.getStore());
		}`, pool.Config{Size: 2})
	var answers [100]<-chan string
	for i := range answers {
		answers[i] = s.get(fmt.Sprint("/", i))
	}
	for range answers {
		s.expect(s.told, "waiting")
	}
	s.open()
	for i, answer := range answers {
		s.expect(answer, fmt.Sprint("200 undefined /", i))
	}
	s.expectIdle(2)
}

func TestHandlerRoutesOutputAndValues(t *testing.T) {
	s := newSite(t, routes(`async who() {
		console.log(host.user());
		await host.wait();
		await new Promise((resolve) => setTimeout(() => resolve(console.log(host.user()))));
		return (await fetch('http://upstream.test/')).text();
	}`), pool.Config{Size: 1})
	var requests sync.WaitGroup
	for _, user := range []string{"ada", "bob"} {
		requests.Go(func() {
			var log strings.Builder
			ctx, response := node.WithOutput(context.WithValue(t.Context(), userKey{}, user), &log, nil), httptest.NewRecorder()
			s.handler.ServeHTTP(response, httptest.NewRequestWithContext(ctx, http.MethodGet, "/who", nil))
			if got := log.String() + response.Body.String(); got != user+"\n"+user+"\n"+user {
				t.Errorf("%s got %q", user, got)
			}
		})
		s.expect(s.told, "waiting")
	}
	s.open()
	requests.Wait()
}

func TestHandlerAbortsWhenTheClientLeaves(t *testing.T) {
	s := newSite(t, routes(`stay({ signal }) { signal.onabort = () => host.tell('aborted'); host.tell('here'); return never }`), pool.Config{Size: 1})
	ctx, leave := context.WithCancel(t.Context())
	s.start(ctx, "/stay")
	s.expect(s.told, "here")
	leave()
	s.expect(s.told, "aborted")
	s.expect(s.get("/ok"), "200 ok")
	s.expectIdle(1)
}

func TestHandlerChargesErrorsToTheirRequest(t *testing.T) {
	s := newSite(t, routes(`
		throws() { throw new Error('secret') },
		timer() { setTimeout(() => { throw new Error('secret') }); return never },
		tick() { process.nextTick(() => { throw new Error('secret') }); return never },
		microtask() { queueMicrotask(() => { throw new Error('secret') }); return never },
		rejection() { Promise.reject(new Error('secret')); return never },
		late() { setTimeout(() => { throw new Error('secret') }, 200); return 'ok' },
		midway: () => new ReadableStream({ start(c) { c.enqueue(Buffer.from('a')); setTimeout(() => { throw new Error('secret') }, 200) } }),
	`), pool.Config{Size: 1})
	beside := s.park("/wait")
	for path, want := range map[string]string{
		"/throws": failed, "/timer": failed, "/tick": failed, "/microtask": failed, "/rejection": failed, "/late": "200 ok", "/midway": "broken off",
	} {
		s.expect(s.get(path), want)
		s.expectReport(path, "secret")
	}
	s.open()
	s.expect(beside, "200 waited")
	s.expectIdle(1)
}

func TestHandlerReportsAnErrorOfNoRequest(t *testing.T) {
	s := newSite(t, `let asked; const timer = setInterval(() => { if (asked) { clearInterval(timer); throw new Error('stray') } }, 1);`+
		routes(`ask() { asked = true; return routes.wait() }`), pool.Config{Size: 1})
	answer := s.park("/ask")
	s.expectReport("none", "stray")
	s.open()
	s.expect(answer, "200 waited")
}

func TestHandlerReplacesARuntimeThatCannotGoOn(t *testing.T) {
	for name, test := range map[string]struct{ body, want string }{
		"spin":          {"for (;;);", "WithLongestTurn"},
		"spin in job":   {"await null; for (;;);", "WithLongestTurn"},
		"spin in timer": {"setTimeout(() => { for (;;); }); await never", "WithLongestTurn"},
		"exit":          {"process.exit(3)", "status 3"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newSite(t, routes("async bad() {"+test.body+"}"), pool.Config{Size: 1}, web.WithLongestTurn(time.Second))
			beside := s.park("/wait")
			s.expect(s.get("/bad"), failed)
			s.expect(beside, unavailable)
			s.expectReport("/bad", test.want)
			s.expect(s.get("/ok"), "200 ok")
			s.expectIdle(2)
		})
	}
}

func TestHandlerDrainsOldRuntimes(t *testing.T) {
	for reason, config := range map[pool.Reason]pool.Config{
		pool.Outdated: {Size: 1}, pool.Spent: {Size: 1, MaxUses: 1}, pool.Expired: {Size: 1, MaxAge: time.Nanosecond},
	} {
		t.Run(string(reason), func(t *testing.T) {
			retired := make(chan string, 10)
			config.OnRetire = func(why pool.Reason) { retired <- string(why) }
			source := "let count = 0;" + routes("count: () => String(++count)")
			s := newSite(t, source+"count = 10", config)
			old, want := s.park("/wait"), "200 11"
			if reason == pool.Outdated {
				s.edit(source)
				want = "200 1"
			}
			s.expect(s.get("/count"), want)
			s.expect(s.get("/ok"), "200 ok")
			s.open()
			s.expect(old, "200 waited")
			s.expect(retired, string(reason))
		})
	}
}

func TestHandlerGivesEachRequestAFreshRuntime(t *testing.T) {
	s := newSite(t, "let count = 0;"+routes("count: () => String(++count)"), pool.Config{Size: 2, Fresh: true})
	var answers [8]<-chan string
	for i := range answers {
		answers[i] = s.get("/count")
	}
	for _, answer := range answers {
		s.expect(answer, "200 1")
	}
}

func TestHandlerFinishesWorkAfterTheResponse(t *testing.T) {
	s := newSite(t, routes("later() { setTimeout(() => host.tell('done'), 50); return 'ok' }"), pool.Config{Size: 1})
	s.expect(s.get("/later"), "200 ok")
	s.expect(s.told, "done")
	s.expectIdle(1)
}

func TestHandlerLetsThePoolClose(t *testing.T) {
	s := newSite(t, routes(""), pool.Config{Size: 1})
	stuck := s.park("/wait")
	s.pool.Close()
	s.expect(stuck, unavailable)
	s.expect(s.get("/ok"), unavailable)
	if len(s.reports) > 0 {
		t.Errorf("reported %q", <-s.reports)
	}
}
