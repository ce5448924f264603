package web_test

import (
	"io"
	"net/http"
	"runtime"
	"sync"
	"testing"

	"github.com/cjs/cjs/internal/casetest"
	"github.com/cjs/cjs/pool"
)

// gauge is an endless body, which notes the largest live heap while it is read.
// Garbage would not do as a measure: the collector lets it grow with what other tests have left.
type gauge struct{ read, next, step, peak int64 }

func (g *gauge) Read(p []byte) (int, error) {
	if g.read += int64(len(p)); g.read >= g.next {
		g.next, g.peak = g.read+g.step, max(g.peak, settledHeap())
	}
	return len(p), nil
}

func settledHeap() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // empties the pools
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

func TestHandlerStreamsALargeBody(t *testing.T) {
	casetest.SkipIfShort(t)
	for name, source := range map[string]string{
		"fetch":    "exports.fetch = (request) => new Response(request.body.pipeThrough(new TransformStream()))",
		"listener": "module.exports = (req, res) => req.pipe(res)",
	} {
		t.Run(name, func(t *testing.T) {
			s, size := newSite(t, source, pool.Config{Size: 1}), int64(casetest.Rounds(1<<30))
			before, body := settledHeap(), &gauge{step: size / 8}
			response, err := s.server.Client().Post(s.server.URL, "application/octet-stream", io.LimitReader(body, size))
			if err != nil {
				t.Fatal(err)
			}
			defer func() { _ = response.Body.Close() }()
			if echoed, err := io.Copy(io.Discard, response.Body); echoed != size || err != nil {
				t.Fatalf("got %d of %d bytes back, and %v", echoed, size, err)
			}
			t.Logf("the live heap peaked at %d MB, from %d MB", body.peak>>20, before>>20)
			if grown := body.peak - before; grown > 25<<20 {
				t.Errorf("the heap grew by %d MB", grown>>20)
			}
		})
	}
}

func TestHandlerLeaksNothing(t *testing.T) {
	casetest.SkipIfShort(t)
	s := newSite(t, routes("async signal({ signal }) { signal.onabort = () => {}; await new Promise(setImmediate); return 'ok' }"), pool.Config{Size: 2})
	if err := s.pool.Warm(t.Context()); err != nil {
		t.Fatal(err)
	}
	const clients = 4
	s.server.Client().Transport.(*http.Transport).MaxIdleConnsPerHost = clients
	serve := func(requests int) (heap int64, goroutines int) {
		var all sync.WaitGroup
		for range clients {
			all.Go(func() {
				for range requests / clients {
					if got := <-s.get("/signal"); got != "200 ok" {
						t.Errorf("got %q", got)
						return
					}
				}
			})
		}
		all.Wait()
		s.expectIdle(2)
		return settledHeap(), runtime.NumGoroutine()
	}
	requests := 4000
	if casetest.Long {
		requests = 100_000
	}
	heap, goroutines := serve(400)
	laterHeap, laterGoroutines := serve(requests)
	t.Logf("over %d requests the heap grew by %d kB, and goroutines by %d", requests, (laterHeap-heap)>>10, laterGoroutines-goroutines)
	if laterHeap-heap > 500<<10 || laterGoroutines-goroutines > 3*clients {
		t.Error("that is a leak")
	}
}

func TestALastingSignalKeepsOnlyFollowersThatMatter(t *testing.T) {
	s := newSite(t, `const lasting = new AbortController(), follow = () => new Request('http://a.test', { signal: lasting.signal }).signal;
		let heard = 0, late = follow();
		const held = follow(), idle = new WeakRef(follow());
		follow().onabort = () => heard++;
		`+routes(`
			crowd() { for (let i = 0; i < 200; i++) follow(); return 'ok' },
			listen() { late.addEventListener('abort', () => heard++); late = null; return 'ok' },
			abort() { const kept = idle.deref() !== undefined; lasting.abort(); return [kept, held.aborted, heard].join() },`), pool.Config{Size: 1})
	for _, path := range []string{"/crowd", "/listen", "/crowd"} {
		s.expect(s.get(path), "200 ok")
		settledHeap()
	}
	s.expect(s.get("/abort"), "200 false,true,2")
}

func TestALastingSignalForgetsBodiesThatWereNeverRead(t *testing.T) {
	s := newSite(t, "const { signal } = new AbortController();"+routes(`
		ignore: () => fetch('http://a.test', { signal }).then(({ status }) => status),
		count: () => require('events').getEventListeners(signal, 'abort').length,`), pool.Config{Size: 1})
	for range 10 {
		s.expect(s.get("/ignore"), "200 200")
	}
	for rounds, left := 0, ""; left != "200 0" && left != "200 1"; rounds++ { // the runtime's stack may still have the last
		if settledHeap(); rounds == 50 {
			t.Fatalf("got %q listeners", left)
		}
		left = s.next(s.get("/count"))
	}
}
