package bench

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"
	"time"

	"github.com/spf13/afero"

	"github.com/cjs/cjs"
	"github.com/cjs/cjs/node"
	"github.com/cjs/cjs/pool"
	"github.com/cjs/cjs/web"
)

// 100 requests at once on two runtimes, each of which waits 300 ms upstream, over one such request.
func BenchmarkRatioWaitingRequests(b *testing.B) {
	upstream := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		time.Sleep(300 * time.Millisecond)
		must(io.WriteString(w, "slow"))
	}))
	defer upstream.Close()
	files := afero.NewMemMapFs()
	writeFile(files, "/app.js", "exports.fetch = async () => new Response(await (await fetch(process.env.UPSTREAM)).text())")
	runtimes := pool.New(cjs.NewRegistry(files), pool.Config{Size: 2, Prepare: func(_ context.Context, loader *cjs.Loader) error {
		must(node.Enable(loader, node.Config{Env: []string{"UPSTREAM=" + upstream.URL}}))
		return web.Enable(loader, web.Config{Transport: upstream.Client().Transport})
	}})
	defer runtimes.Close()
	handler := web.Handler(runtimes, "/app.js")
	atOnce := func(requests int) func() time.Duration {
		return func() time.Duration {
			var all sync.WaitGroup
			start := time.Now()
			for range requests {
				all.Go(func() {
					response := httptest.NewRecorder()
					if handler.ServeHTTP(response, httptest.NewRequest(http.MethodGet, "/", nil)); response.Body.String() != "slow" {
						b.Errorf("got %d %q", response.Code, response.Body)
					}
				})
			}
			all.Wait()
			return time.Since(start)
		}
	}
	reportRatio(b, atOnce(100), atOnce(1))
}
